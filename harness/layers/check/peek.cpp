#include "check/peek.hpp"

#if defined(_WIN32)
#include <windows.h>
#elif defined(__APPLE__)
#include <mach/mach.h>
#else
#include <sys/uio.h>
#include <unistd.h>
#endif

namespace clgl::checks {

bool peek_bytes(std::intptr_t address, void* bytes, std::size_t count) {
#if defined(_WIN32)
  return ReadProcessMemory(GetCurrentProcess(), reinterpret_cast<void*>(address), bytes, count, nullptr);
#elif defined(__APPLE__)
  vm_size_t copied = 0;
  return vm_read_overwrite(mach_task_self(), address, count, reinterpret_cast<vm_address_t>(bytes), &copied) ==
         KERN_SUCCESS;
#else
  const iovec to{bytes, count};
  const iovec from{reinterpret_cast<void*>(address), count};
  return process_vm_readv(getpid(), &to, 1, &from, 1, 0) == static_cast<ssize_t>(count);
#endif
}

}  // namespace clgl::checks
