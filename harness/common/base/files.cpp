#include "base/files.hpp"

#include <fmt/format.h>
#include <uv.h>

#include <fstream>

#include "base/error.hpp"

namespace clgl {
namespace {

// One blocking libuv file call.
struct FileRequest : uv_fs_t {
  FileRequest() : uv_fs_t{} {}
  ~FileRequest() { uv_fs_req_cleanup(this); }
  uv_fs_t* get() { return this; }
};

[[noreturn]] void refuse_file(const fs::path& path, std::string_view cause) {
  throw UserError(fmt::format("{}: {}", path.string(), cause));
}

int written_or_throw(int status, const fs::path& path) {
  if (status < 0) refuse_file(path, fmt::format("cannot write: {}", uv_strerror(status)));
  return status;
}

// As far as the system allows: a user who cannot give a file away may still be in its group.
void copy_owner_and_mode(const fs::path& from, const fs::path& to) {
  FileRequest old;
  if (uv_fs_stat(nullptr, old.get(), from.string().c_str(), nullptr) < 0) return;
  const auto give_to = [&](uv_uid_t owner) {
    const auto group = static_cast<uv_gid_t>(old.statbuf.st_gid);
    return uv_fs_chown(nullptr, FileRequest().get(), to.string().c_str(), owner, group, nullptr) == 0;
  };
  constexpr auto same_owner = static_cast<uv_uid_t>(-1);
  if (!give_to(static_cast<uv_uid_t>(old.statbuf.st_uid))) give_to(same_owner);
  std::error_code ignored;
  fs::permissions(to, fs::status(from, ignored).permissions(), ignored);
}

}  // namespace

fs::path utf8_path(std::string_view text) { return std::u8string(text.begin(), text.end()); }

std::string read_file(const fs::path& path, std::uintmax_t limit) {
  std::error_code has_no_size;
  const auto size = fs::file_size(path, has_no_size);
  if (!has_no_size && size > limit) refuse_file(path, fmt::format("has {} bytes, and the limit is {}", size, limit));
  // A pipe shows its length only by ending.
  std::string content;
  std::string block(1 << 16, '\0');
  std::ifstream file(path, std::ios::binary);
  while (file) {
    file.read(block.data(), std::ssize(block));
    content.append(block, 0, static_cast<std::size_t>(file.gcount()));
    if (content.size() > limit) refuse_file(path, fmt::format("is longer than the limit of {} bytes", limit));
  }
  if (!file.eof()) refuse_file(path, "cannot read: " + std::generic_category().message(errno));
  return content;
}

void write_file(const fs::path& path, std::string_view content) {
  const fs::path draft = fs::path(path) += fmt::format(".{}.tmp", uv_os_getpid());
  std::error_code ignored;
  try {
    fs::remove(draft, ignored);
    {
      AppendFile file(draft);
      if (fs::is_regular_file(path, ignored)) copy_owner_and_mode(path, draft);
      file.append(content);
      file.sync();
    }
    written_or_throw(uv_fs_rename(nullptr, FileRequest().get(), draft.string().c_str(), path.string().c_str(), nullptr),
                     path);
  } catch (const UserError&) {
    fs::remove(draft, ignored);
    throw;
  }
}

void make_folder(const fs::path& path) {
  std::error_code error;
  if (!path.empty()) fs::create_directories(path, error);
  if (error) refuse_file(path, "cannot make the folder: " + error.message());
}

AppendFile::AppendFile(fs::path path) : path_(std::move(path)) {
  make_folder(path_.parent_path());
  const int flags = UV_FS_O_WRONLY | UV_FS_O_CREAT | UV_FS_O_APPEND;
  descriptor_ =
      written_or_throw(uv_fs_open(nullptr, FileRequest().get(), path_.string().c_str(), flags, 0666, nullptr), path_);
}

AppendFile::~AppendFile() { uv_fs_close(nullptr, FileRequest().get(), descriptor_, nullptr); }

void AppendFile::append(std::string_view text) {
  while (!text.empty()) {
    const uv_buf_t buffer = uv_buf_init(const_cast<char*>(text.data()), static_cast<unsigned>(text.size()));
    text.remove_prefix(
        written_or_throw(uv_fs_write(nullptr, FileRequest().get(), descriptor_, &buffer, 1, -1, nullptr), path_));
  }
}

void AppendFile::sync() {
  written_or_throw(uv_fs_fdatasync(nullptr, FileRequest().get(), descriptor_, nullptr), path_);
}

ScratchFolder::ScratchFolder() {
  std::error_code error;
  const fs::path pattern = fs::temp_directory_path(error) / "clgl-XXXXXX";
  if (error) refuse_file("the temporary folder (TMPDIR)", error.message());
  FileRequest request;
  written_or_throw(uv_fs_mkdtemp(nullptr, request.get(), pattern.string().c_str(), nullptr), pattern);
  path_ = utf8_path(request.path);
}

ScratchFolder::~ScratchFolder() {
  std::error_code ignored;
  fs::remove_all(path_, ignored);
}

}  // namespace clgl
