#pragma once

#include <map>
#include <mutex>
#include <tuple>
#include <vector>

#include "trace/stream.hpp"

namespace oclze::trace {

/// Counts a process's failed calls, and its commands once there is no room for a record of each.
/// Its size grows only with the number of their names. Thread-safe.
class Tallies {
 public:
  explicit Tallies(ProcessFile& file) : file_(file), stream_(file, Purpose::counts) {}

  /// Gives the word that counts the commands of this name and device. If there is no room even for
  /// that, it gives the count of dropped records. The word lives as long as this object.
  GuardedWord& count_for(const Site& site);

  /// Only the first failure of a call, status and kernel has its message and its time stored.
  void count_failure(const Failure& failure);

  /// Gives a word for one thread, to hold the microsecond at which its present call began. It is
  /// null if there is no room, and lives as long as this object.
  GuardedWord* new_call_mark();

  void add_note(std::string_view text);
  /// Each kind is stored once.
  void add_omission(Omission::Kind kind);

 private:
  using Name =
      std::tuple<Activity, Api, Direction, std::string, std::string, DevicePlace, std::uint64_t>;

  ProcessFile& file_;
  std::mutex mutex_;
  Stream stream_;
  std::map<Name, std::pair<GuardedWord*, Loan<Chunk>>> counts_;
  std::map<std::uint64_t, std::pair<GuardedWord*, Loan<Chunk>>> failures_;
  std::vector<Loan<Chunk>> chunks_of_marks_;
  std::array<std::atomic<bool>, 2> has_omission_{};
};

}  // namespace oclze::trace
