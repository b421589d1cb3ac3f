#pragma once

#include <atomic>
#include <memory>
#include <mutex>
#include <optional>
#include <vector>

#include "trace/chunk.hpp"
#include "trace/kept_file.hpp"
#include "trace/ledger.hpp"

namespace oclze::trace {

/// `now_ns` is the present on the clock that the records will use.
ProcessIdentity identify_this_process(std::uint64_t now_ns);
std::uint64_t checksum_of(const ProcessIdentity& identity);

struct NewFile {
  Descriptor descriptor;
  fs::path path;
};

/// Creates a process's file with only its header. The file stays locked for as long as it is open
/// or mapped, which shows readers that its process is running.
Result<NewFile> create_process_file(const fs::path& folder, const ProcessIdentity& identity,
                                    const Ledger& ledger);

/// One process's file in a recording. Thread-safe.
class ProcessFile {
 public:
  /// Without a file, it has no room, and its dropped records are counted in the ledger.
  ProcessFile(Ledger ledger, std::optional<NewFile> file);

  /// Gives the recording's folder under its present name, or nothing if there is no file.
  std::optional<fs::path> folder() const;

  std::uint32_t new_stream() { return ++streams_; }
  /// Gives a new chunk for this thread, or null if there is no room.
  std::shared_ptr<Chunk> add_chunk(std::size_t size, std::uint32_t stream, Purpose purpose);

  GuardedWord& dropped() { return header_ ? header().dropped : ledger_.file().dropped; }

  /// Notes that the process is exiting, and seals all that can no longer change.
  void exiting(int exit_code, std::uint64_t now_ns = 0);

 private:
  FileHeader& header() { return *reinterpret_cast<FileHeader*>(header_.get()); }

  Ledger ledger_;
  Mapping header_;
  std::optional<KeptFile> file_;
  std::atomic<std::uint32_t> streams_ = 0;
  std::mutex mutex_;
  std::uint64_t size_ = block_size;
  std::vector<std::weak_ptr<Chunk>> chunks_;
};

}  // namespace oclze::trace
