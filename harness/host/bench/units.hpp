#pragma once

#include <cstdint>
#include <string>

namespace clgl::bench {

// "432 us", "1.25 ms": three digits.
std::string time_text(double seconds);

// "256 KiB".
std::string bytes_text(std::uint64_t bytes);

// "1024x1024": the square of RGBA8 texels that has so many bytes.
std::string frame_text(std::uint64_t bytes);

// "0.98", "12.4", "0.0031".
std::string ratio_text(double ratio);

}  // namespace clgl::bench
