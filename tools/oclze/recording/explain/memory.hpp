#pragma once

#include <functional>
#include <optional>
#include <unordered_map>

#include "recording/name_table.hpp"
#include "recording/origins.hpp"
#include "recording/time_order.hpp"
#include "recording/walk.hpp"

namespace oclze::recording {

/// The objects of one size, from one function, that were never released.
struct Unreleased {
  std::string call;
  std::uint64_t bytes_each = 0;
  bool on_device = false;
  std::uint64_t count = 0;
  std::uint64_t first_ns = 0;
};

struct MemoryLevel {
  std::uint64_t at_ns = 0;
  std::uint64_t bytes = 0;
};

/// The device memory that all processes asked for.
struct MemoryUse {
  std::uint64_t peak_bytes = 0;
  std::uint64_t peak_at_ns = 0;
  /// What each process still had at its end, or has now.
  std::uint64_t live_bytes = 0;
  std::uint64_t allocations = 0;
  /// Each level holds until the next. It is the most within a five-hundredth of the run.
  std::vector<MemoryLevel> course;
  /// The largest come first. They include the host's memory from the driver.
  std::vector<Unreleased> unreleased;
};

/// Follows allocations and releases in the order of time, which is not that of the files.
class MemoryTracker final : public Listener {
 public:
  /// Takes a process's position in the recording, and its new amount of device memory.
  using ChangeSink = std::function<void(std::size_t process, MemoryLevel)>;

  explicit MemoryTracker(const Origins& origins) : origins_(origins) {}

  void begin_process(const trace::Process& process) override;
  void on_event(std::uint32_t thread, const trace::Event& event) override;
  void end_process() override;

  /// Gives nothing if the recording lacks some of the allocations or releases.
  std::optional<MemoryUse> finish(std::uint64_t elapsed_ns) &&;
  /// Gives each change in the order of time instead, or none if some are lacking.
  void replay(const ChangeSink& on_change) &&;

 private:
  struct Change {
    enum class Kind : std::uint8_t { made, released, process_ended };

    std::uint64_t at_ns;
    std::uint64_t id;
    std::uint64_t bytes;
    std::uint32_t process;
    std::uint32_t call;
    Kind kind;
    bool on_device;

    std::pair<std::uint64_t, Kind> order() const { return {at_ns, kind}; }
  };

  /// The objects that each process has, by their ids.
  using LiveObjects = std::vector<std::unordered_map<std::uint64_t, Change>>;

  LiveObjects follow(const ChangeSink& on_change);
  std::vector<Unreleased> grouped(const LiveObjects& live) const;

  const Origins& origins_;
  NameTable calls_;
  TimeOrder<Change> changes_;
  std::uint32_t processes_ = 0;
  std::uint64_t allocations_ = 0;
  bool is_whole_ = true;

  const trace::Process* process_ = nullptr;
  Origin origin_;
  /// The latest time at which the process is known to have lived.
  std::uint64_t alive_ns_ = 0;
};

}  // namespace oclze::recording
