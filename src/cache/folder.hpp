#pragma once

#include <oclze/cache.hpp>

#include "base/files.hpp"
#include "cache/entry.hpp"

namespace oclze::cache {

/// The files of one cache. Any number of processes may use it at once.
class Folder {
 public:
  /// Refuses a folder in which another user could plant a binary. It need not exist yet.
  static Result<Folder> at(fs::path path, std::uint64_t max_bytes);

  /// Makes it, and those above it, for this user alone.
  Result<void> create() const;

  /// Empty if there is no sound entry. Counts as a use of it.
  std::optional<Entry> read(std::string_view key) const;

  /// Replaces any entry of this key in one step, and evicts others to keep to the size.
  Result<void> write(std::string_view key, const Entry& entry) const;

  fs::path lock_path(std::string_view key) const;

  CacheUsage usage() const;
  Result<CacheUsage> clear() const;

 private:
  Folder(fs::path path, std::uint64_t max_bytes) : path_(std::move(path)), max_bytes_(max_bytes) {}

  fs::path entry_path(std::string_view key) const;
  void evict(const fs::path& kept) const;

  fs::path path_;
  std::uint64_t max_bytes_;
};

}  // namespace oclze::cache
