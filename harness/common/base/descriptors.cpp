#include "base/descriptors.hpp"

#ifndef _WIN32
#include <fcntl.h>
#include <unistd.h>
#endif

namespace clgl {

#ifdef _WIN32

// libuv works with handles there, which have neither fixed numbers nor a low limit.
void open_standard_streams() {}
std::size_t free_descriptors(std::size_t enough) { return enough; }

#else

void open_standard_streams() {
  for (int descriptor = STDIN_FILENO; descriptor <= STDERR_FILENO; ++descriptor) {
    if (fcntl(descriptor, F_GETFD) < 0) open("/dev/null", O_RDWR);  // it takes the lowest free number
  }
}

std::size_t free_descriptors(std::size_t enough) {
  const long limit = sysconf(_SC_OPEN_MAX);
  if (limit < 0) return enough;
  std::size_t count = 0;
  for (int descriptor = 0; descriptor < limit && count < enough; ++descriptor)
    count += fcntl(descriptor, F_GETFD) < 0 ? 1 : 0;
  return count;
}

#endif

}  // namespace clgl
