#include "runner/folder_lock.hpp"

#include <fmt/format.h>
#include <uv.h>

#include <cerrno>
#include <cstdio>

#include "base/error.hpp"

#ifndef _WIN32
#include <sys/file.h>
#endif

namespace clgl::runner {
namespace {

void close_lock_file(int descriptor) {
  uv_fs_t request;
  uv_fs_close(nullptr, &request, descriptor, nullptr);
  uv_fs_req_cleanup(&request);
}

// A descriptor that workers do not inherit, or a libuv error: UV_EBUSY if the file is taken.
int open_exclusively(const fs::path& file) {
  int flags = UV_FS_O_RDWR | UV_FS_O_CREAT;
#ifdef _WIN32
  flags |= UV_FS_O_EXLOCK;
#endif
  uv_fs_t request;
  const int descriptor = uv_fs_open(nullptr, &request, file.string().c_str(), flags, 0666, nullptr);
  uv_fs_req_cleanup(&request);
#ifndef _WIN32
  if (descriptor >= 0 && flock(descriptor, LOCK_EX | LOCK_NB) != 0) {
    if (errno == EWOULDBLOCK) {
      close_lock_file(descriptor);
      return UV_EBUSY;
    }
    // Some network file systems have no locks.
    std::fprintf(stderr, "%s: cannot be locked, so see that no other run uses its folder\n", file.c_str());
  }
#endif
  return descriptor;
}

int lock_folder(const fs::path& folder) {
  make_folder(folder);
  const int descriptor = open_exclusively(folder / ".lock");
  if (descriptor == UV_EBUSY) {
    throw UserError(
        fmt::format("{}: another clgl is writing to this folder; wait for it, or give another --out", folder.string()));
  }
  if (descriptor < 0) throw UserError(fmt::format("{}: cannot write: {}", folder.string(), uv_strerror(descriptor)));
  return descriptor;
}

}  // namespace

FolderLock::FolderLock(const fs::path& folder) : descriptor_(lock_folder(folder)) {}

FolderLock::~FolderLock() { close_lock_file(descriptor_); }

}  // namespace clgl::runner
