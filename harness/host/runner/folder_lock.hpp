#pragma once

#include "base/files.hpp"

namespace clgl::runner {

// Keeps other clgl processes from writing to an output folder. The system lets go of it when the process dies.
class FolderLock {
 public:
  // Makes the folder. Throws a UserError if another process has it.
  explicit FolderLock(const fs::path& folder);
  FolderLock(const FolderLock&) = delete;
  FolderLock& operator=(const FolderLock&) = delete;
  ~FolderLock();

 private:
  int descriptor_;
};

}  // namespace clgl::runner
