#pragma once

#include <cstddef>
#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

#include <oclze/bytes.hpp>
#include <oclze/result.hpp>

namespace oclze {

namespace fs = std::filesystem;

/// Reads a regular file, and refuses one larger than `limit` bytes.
Result<std::string> read_file(const fs::path& path, std::size_t limit);

/// Writes a file that does not exist yet. Write inside a Staging, so that nobody sees half of it.
Result<void> write_new_file(const fs::path& path, ByteView contents, unsigned mode = 0666);

/// Makes a file appear whole. False if that name is taken: nothing is ever replaced.
Result<bool> publish_file(const fs::path& path, ByteView contents);

Result<void> make_directories(const fs::path& path);

/// A folder's entries, sorted. Empty if it cannot be read.
std::vector<fs::path> list_folder(const fs::path& folder);

/// Gives the same, but a folder that this user may not read is an error.
Result<std::vector<fs::path>> list_unless_denied(const fs::path& folder);

/// Turns any text into one harmless path component of at most 120 bytes. Short identifiers stay as
/// they are; other names get a hash, so that different names stay different.
std::string safe_file_name(std::string_view name);

/// Writing past `ulimit -f` raises SIGXFSZ, which would kill the host.
bool exceeds_file_size_limit(std::size_t size);

bool is_staging_name(const fs::path& path);

/// A hidden name in a folder, for a file or folder that is still being written. Whatever is left
/// under it is removed on destruction.
class Staging {
 public:
  explicit Staging(const fs::path& folder);
  Staging(const Staging&) = delete;
  Staging& operator=(const Staging&) = delete;
  ~Staging();

  const fs::path& path() const { return path_; }

  /// Gives the finished work its real name in one step. False if that name is taken: nothing is
  /// ever replaced.
  Result<bool> publish(const fs::path& target) const;

 private:
  fs::path path_;
};

}  // namespace oclze
