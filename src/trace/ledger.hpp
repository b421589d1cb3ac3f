#pragma once

#include <algorithm>
#include <optional>

#include "trace/format.hpp"
#include "trace/mapping.hpp"

namespace oclze::trace {

inline constexpr std::array<char, 8> ledger_magic{'o', 'c', 'l', 'z', 'e', 'l', 'd', 'g'};
inline constexpr const char* ledger_extension = ".ledger";
inline constexpr std::uint64_t least_max_size = 64 << 10;

/// The bytes of a ledger's file.
struct LedgerFile {
  std::array<char, 8> magic;
  /// The MPI rank plus 1, or 0.
  GuardedWord rank;
  GuardedWord limit;
  GuardedWord used;
  /// Counts the records of processes that have no file.
  GuardedWord dropped;
  /// The process that `oclze run` started, and how it ended, as in a FileHeader.
  GuardedWord program_pid;
  GuardedWord program_ending;
  /// When that process was started and when it ended, in microseconds on the records' clock, or 0.
  GuardedWord program_started_us;
  GuardedWord program_ended_us;
};

/// Gives the space that a recording must leave free for the program. That is as much as the
/// recording has taken, up to 1 GiB, and at least 64 MiB or a quarter of a smaller disk.
constexpr std::uint64_t disk_reserve(std::uint64_t disk_bytes, std::uint64_t taken_bytes) {
  constexpr std::uint64_t mib = 1 << 20;
  return std::clamp(taken_bytes, std::min(64 * mib, disk_bytes / 4), 1024 * mib);
}

/// Records stop a little before each limit, which leaves room to count the commands after them.
enum class Purpose { records, counts };

/// Gives the part of a limit that this purpose may fill.
constexpr std::uint64_t share_of(std::uint64_t limit, Purpose purpose) {
  if (purpose == Purpose::counts) return limit;
  return limit - std::min<std::uint64_t>(limit / 4, 8 << 20);
}

/// The account that the processes of one host and rank share. Thread-safe.
class Ledger {
 public:
  /// Opens the file of this process's host and rank. The first to do so creates it, with that
  /// rank's part of the size limit that the environment gives.
  static Result<Descriptor> open_file_in(const fs::path& folder);
  static Result<Ledger> map(const Descriptor& file);
  static Result<Ledger> open(const fs::path& folder);

  /// Books bytes that are about to be written to the file system that holds `place`. Gives false if
  /// they would pass the size limit or touch the disk's reserve.
  bool take(std::uint64_t bytes, Purpose purpose, const Descriptor& place) const;
  void give_back(std::uint64_t bytes) const { file().used.subtract(bytes); }

  LedgerFile& file() const { return *reinterpret_cast<LedgerFile*>(mapping_.get()); }

 private:
  explicit Ledger(Mapping mapping) : mapping_(std::move(mapping)) {}

  Mapping mapping_;
};

}  // namespace oclze::trace
