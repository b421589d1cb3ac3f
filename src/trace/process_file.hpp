#pragma once

#include <atomic>
#include <memory>
#include <mutex>
#include <optional>

#include "base/files.hpp"
#include "trace/format.hpp"
#include "trace/kept_file.hpp"

namespace oclze::trace {

/// Part of a file, in memory. It is unmapped when the last owner lets go.
using Mapping = std::shared_ptr<std::byte>;

/// Null on failure.
Mapping map_file(int descriptor, std::size_t offset, std::size_t size, bool writable);

/// One process's file in a recording. Thread-safe.
class ProcessFile {
 public:
  /// `now_ns` is the present on the clock that the records will use.
  static Result<std::unique_ptr<ProcessFile>> create(const fs::path& folder, std::uint64_t now_ns);

  /// Gives a file without room, whose dropped records are counted in this one's header. It serves a
  /// forked child that cannot create a file of its own.
  std::unique_ptr<ProcessFile> for_counting_only() const;

  /// Gives the recording's folder under its present name.
  fs::path folder() const { return file_ ? file_->present_path().parent_path() : fs::path(); }

  /// A new chunk for this thread, with its disk space reserved so that writing to it cannot raise
  /// SIGBUS. Null if there is no room, or the disk's reserve would be touched.
  Mapping add_chunk();

  void count_dropped() {
    std::atomic_ref(header().dropped).fetch_add(1, std::memory_order_relaxed);
  }

 private:
  FileHeader& header() { return *reinterpret_cast<FileHeader*>(header_.get()); }

  Mapping header_;
  std::optional<KeptFile> file_;
  std::mutex mutex_;
};

}  // namespace oclze::trace
