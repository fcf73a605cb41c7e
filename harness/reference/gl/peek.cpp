#include "reference/gl/peek.hpp"

#ifdef _WIN32
#include <windows.h>
#else
#include <sys/uio.h>
#include <unistd.h>
#endif

namespace clgl::reference {

bool peek_bytes(std::intptr_t address, void* bytes, std::size_t count) {
#ifdef _WIN32
  return ReadProcessMemory(GetCurrentProcess(), reinterpret_cast<void*>(address), bytes, count, nullptr);
#else
  const iovec to{bytes, count};
  const iovec from{reinterpret_cast<void*>(address), count};
  return process_vm_readv(getpid(), &to, 1, &from, 1, 0) == static_cast<ssize_t>(count);
#endif
}

}  // namespace clgl::reference
