#pragma once

#include <functional>
#include <memory>
#include <ostream>
#include <variant>

#include "recording/explain/failures.hpp"
#include "recording/variant.hpp"

namespace oclze::exports {

/// A line of the timeline. Processes are numbered from 1, since their real ids repeat between
/// hosts.
struct Track {
  std::size_t process = 0;
  /// A host thread's own id, or one above all of those.
  std::uint64_t id = 0;

  auto operator<=>(const Track&) const = default;
};

/// What the commands of one site have in common.
struct Subject {
  std::size_t process;
  const trace::Site* site;
  /// The demangled name, and that with the variant's label.
  std::string name;
  std::string label;
  /// Null unless it is a kernel.
  const recording::Variant* variant;
  std::string device;
  /// Numbers the queue within its process. It is 0 for the host's work, and for a tile.
  std::size_t queue;
  /// What a viewer shows for each command.
  std::vector<std::pair<std::string, std::variant<std::string, std::uint64_t>>> arguments;
};

/// A command, with times that count from the recording's start.
struct Placed {
  struct Slice {
    Track track;
    std::uint64_t start_ns;
    std::uint64_t end_ns;
  };

  Track thread;
  Timestamps times;
  /// Empty if the command has no time. It is cut where it would overlap another on its track.
  std::optional<Slice> slice;
  /// Says to draw the call on the thread, and an arrow from it to the slice.
  bool has_call = false;
  std::optional<std::uint64_t> bytes;
  /// Null, or the name of the innermost range.
  const std::string* range = nullptr;
};

/// One format. Each process comes before its tracks, and each named track before its slices.
class Writer {
 public:
  using CommandWriter = std::function<void(const Placed&)>;

  virtual ~Writer() = default;

  /// `process` is null for the devices of a host.
  virtual void add_process(std::size_t id, const std::string& title,
                           const trace::Process* process) = 0;
  virtual void add_track(Track track, const std::string& name) = 0;
  virtual CommandWriter writer_for(const Subject& subject) = 0;
  virtual void add_range(Track track, std::uint32_t thread, const trace::NamedRange& range) = 0;
  virtual void add_failures(Track track, const recording::FailedCalls& calls) = 0;
  virtual void add_memory(std::size_t process, std::uint64_t at_ns, std::uint64_t bytes) = 0;
  virtual void add_sample(std::size_t process, const trace::CounterTrack& counter,
                          std::uint64_t at_ns, double value) = 0;
  virtual Result<void> finish() = 0;
};

std::unique_ptr<Writer> json_writer(std::ostream& out);
std::unique_ptr<Writer> perfetto_writer(std::ostream& out);
/// The file must be empty.
std::unique_ptr<Writer> sqlite_writer(const fs::path& file);

}  // namespace oclze::exports
