#include "worker/pipes.hpp"

#include <fcntl.h>

#include <algorithm>
#include <cerrno>

#ifdef _WIN32
#include <io.h>
#include <windows.h>
#else
#include <unistd.h>
#endif

#include "protocol/protocol.hpp"

namespace clgl::worker {
namespace {

int command_pipe = 0;
int event_pipe = protocol::event_descriptor;

#ifdef _WIN32

constexpr const char* null_device = "NUL";

int private_copy(int descriptor) {
  const int copy = _dup(descriptor);
  if (copy < 0) return copy;
  _setmode(copy, _O_BINARY);
  SetHandleInformation(reinterpret_cast<HANDLE>(_get_osfhandle(copy)), HANDLE_FLAG_INHERIT, 0);
  return copy;
}

#else

constexpr const char* null_device = "/dev/null";

int private_copy(int descriptor) {
  constexpr long far_away = 1000;
  const long limit = sysconf(_SC_OPEN_MAX);
  const long lowest = limit < 0 ? far_away : std::min(far_away, limit - 2);
  const int copy = fcntl(descriptor, F_DUPFD_CLOEXEC, static_cast<int>(lowest));
  return copy >= 0 ? copy : fcntl(descriptor, F_DUPFD_CLOEXEC, 0);
}

#endif

// The old number stays taken, so that stray bytes do not land in the next file that is opened.
void hide(int& descriptor) {
  const int copy = private_copy(descriptor);
  if (copy < 0) return;
  if (const int nothing = open(null_device, O_RDWR); nothing >= 0) {
    dup2(nothing, descriptor);
    close(nothing);
  }
  descriptor = copy;
}

}  // namespace

void hide_pipes() {
  hide(command_pipe);
  hide(event_pipe);
}

std::ptrdiff_t read_commands(std::span<char> into) {
  for (;;) {
    const auto count = read(command_pipe, into.data(), static_cast<unsigned>(into.size()));
    if (count >= 0 || errno != EINTR) return count;
  }
}

bool write_events(std::string_view text) { return write_all(event_pipe, text); }

bool write_all(int descriptor, std::string_view text) {
  while (!text.empty()) {
    const auto written = write(descriptor, text.data(), static_cast<unsigned>(text.size()));
    if (written < 0 && errno != EINTR) return false;
    if (written > 0) text.remove_prefix(written);
  }
  return true;
}

}  // namespace clgl::worker
