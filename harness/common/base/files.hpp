#pragma once

#include <cstdint>
#include <filesystem>
#include <string>
#include <string_view>

namespace clgl {

namespace fs = std::filesystem;

// For text that may not be ASCII. MinGW's own conversion does not take it for UTF-8, although string() gives that.
fs::path utf8_path(std::string_view text);

// Each of these throws a UserError that names the file and the cause.

// A file longer than `limit` bytes is refused unread.
std::string read_file(const fs::path& path, std::uintmax_t limit);

// Makes the folders on the way. Whatever goes wrong, `path` holds the old content or the new, whole.
void write_file(const fs::path& path, std::string_view content);

void make_folder(const fs::path& path);

// A file that is only added to.
class AppendFile {
 public:
  explicit AppendFile(fs::path path);
  AppendFile(const AppendFile&) = delete;
  AppendFile& operator=(const AppendFile&) = delete;
  ~AppendFile();

  void append(std::string_view text);
  // Returns once all that was appended would survive a power cut.
  void sync();

 private:
  fs::path path_;
  int descriptor_;
};

// A new folder under the system's temporary one, removed with all in it.
class ScratchFolder {
 public:
  ScratchFolder();
  ScratchFolder(const ScratchFolder&) = delete;
  ScratchFolder& operator=(const ScratchFolder&) = delete;
  ~ScratchFolder();

  const fs::path& path() const { return path_; }

 private:
  fs::path path_;
};

}  // namespace clgl
