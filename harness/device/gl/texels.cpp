#include "gl/texels.hpp"

#include <fmt/ranges.h>

#include <CL/cl_half.h>

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstring>

#include "notes/notes.hpp"

namespace clgl {
namespace {

static_assert(std::endian::native == std::endian::little, "channels are copied from the low bytes of a word");

double largest_unsigned(const Format& format) {
  return static_cast<double>((std::uint64_t{1} << (8 * format.channel_bytes)) - 1);
}
double largest_signed(const Format& format) { return (largest_unsigned(format) - 1) / 2; }

std::int32_t sign_extended(std::uint32_t bits, const Format& format) {
  const int unused = 32 - 8 * format.channel_bytes;
  return static_cast<std::int32_t>(bits << unused) >> unused;
}

// A copy of a size that the compiler knows is one instruction, and a video frame has millions of channels.
void copy_channel(void* to, const void* from, const Format& format) {
  switch (format.channel_bytes) {
    case 1: std::memcpy(to, from, 1); break;
    case 2: std::memcpy(to, from, 2); break;
    default: std::memcpy(to, from, 4);
  }
}

double linear_from_srgb(double c) { return c <= 0.04045 ? c / 12.92 : std::pow((c + 0.055) / 1.055, 2.4); }
double srgb_from_linear(double c) { return c <= 0.0031308 ? c * 12.92 : 1.055 * std::pow(c, 1 / 2.4) - 0.055; }

}  // namespace

std::uint32_t Texels::bits(std::size_t texel, int channel) const {
  std::uint32_t word = 0;
  copy_channel(&word, &bytes_[(texel * format_->channels + channel) * format_->channel_bytes], *format_);
  return word;
}

void Texels::set_bits(std::size_t texel, int channel, std::uint32_t bits) {
  copy_channel(&bytes_[(texel * format_->channels + channel) * format_->channel_bytes], &bits, *format_);
}

double Texels::value(std::size_t texel, int channel) const {
  if (channel >= format_->channels) return channel == 3 ? 1 : 0;
  const std::uint32_t stored = bits(texel, channel);
  switch (format_->encoding) {
    case Encoding::unorm: return stored / largest_unsigned(*format_);
    case Encoding::snorm: return std::max(-1.0, sign_extended(stored, *format_) / largest_signed(*format_));
    case Encoding::srgb: return channel == 3 ? stored / 255.0 : linear_from_srgb(stored / 255.0);
    case Encoding::floating:
      return format_->channel_bytes == 2 ? cl_half_to_float(static_cast<cl_half>(stored))
                                         : std::bit_cast<float>(stored);
    case Encoding::signed_integer: return sign_extended(stored, *format_);
    case Encoding::unsigned_integer: break;
  }
  return stored;
}

void Texels::set_value(std::size_t texel, int channel, double value) {
  const auto rounded = [](double number) { return static_cast<std::uint32_t>(std::llround(number)); };
  const auto stored = [&]() -> std::uint32_t {
    switch (format_->encoding) {
      case Encoding::unorm: return rounded(std::clamp(value, 0.0, 1.0) * largest_unsigned(*format_));
      case Encoding::snorm: return rounded(std::clamp(value, -1.0, 1.0) * largest_signed(*format_));
      case Encoding::srgb: return rounded(std::clamp(channel == 3 ? value : srgb_from_linear(value), 0.0, 1.0) * 255);
      case Encoding::floating:
        return format_->channel_bytes == 2 ? cl_half_from_double(value, CL_HALF_RTE)
                                           : std::bit_cast<std::uint32_t>(static_cast<float>(value));
      default: return rounded(value);
    }
  };
  set_bits(texel, channel, stored());
}

cl::Colour Texels::colour(std::size_t texel) const {
  cl::Colour result{};
  for (int channel = 0; channel < 4; ++channel) {
    if (format_->is_integer()) {
      result.as_uint.s[channel] = static_cast<cl_uint>(static_cast<std::int64_t>(value(texel, channel)));
    } else {
      result.as_float.s[channel] = static_cast<float>(value(texel, channel));
    }
  }
  return result;
}

Texels Texels::part(const cl::Box& box) const {
  const auto& [origin, region] = box;
  Texels result(*format_, {region[0], region[1], region[2]});
  const std::size_t size = format_->texel_bytes();
  for (std::size_t z = 0; z < region[2]; ++z) {
    for (std::size_t y = 0; y < region[1]; ++y) {
      std::copy_n(&bytes_[index(origin[0], origin[1] + y, origin[2] + z) * size], region[0] * size,
                  &result.bytes_[result.index(0, y, z) * size]);
    }
  }
  notes::made_data(result.bytes_, {bytes_}, "part($0, {}, {}, {}, (Box){{{}, {}}})", size, extent_.width,
                   extent_.height, fmt::join(origin, ", "), fmt::join(region, ", "));
  return result;
}

void Texels::paste(const Texels& source, const std::array<std::size_t, 3>& origin) {
  const Bytes before = notes::listener != nullptr ? bytes_ : Bytes();
  const std::size_t size = format_->texel_bytes();
  for (std::size_t z = 0; z < source.extent_.depth; ++z) {
    for (std::size_t y = 0; y < source.extent_.height; ++y) {
      std::copy_n(&source.bytes_[source.index(0, y, z) * size], source.extent_.width * size,
                  &bytes_[index(origin[0], origin[1] + y, origin[2] + z) * size]);
    }
  }
  notes::made_data(bytes_, {before, source.bytes_}, "pasted($0, {}, {}, {}, (Box){{{}, {}, {}, {}}}, $1)", size,
                   extent_.width, extent_.height, fmt::join(origin, ", "), source.extent_.width, source.extent_.height,
                   source.extent_.depth);
}

Texels Texels::with_red_and_blue_swapped() const {
  Texels swapped = *this;
  for (std::size_t texel = 0; texel < extent_.count(); ++texel) {
    swapped.set_bits(texel, 0, bits(texel, 2));
    swapped.set_bits(texel, 2, bits(texel, 0));
  }
  notes::made_data(swapped.bytes_, {bytes_}, "red_and_blue_swapped($0)");
  return swapped;
}

}  // namespace clgl
