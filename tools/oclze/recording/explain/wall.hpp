#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <vector>

namespace oclze::recording {

/// Each instant of a run goes to the first of these that was going on.
enum class Part : std::uint8_t { kernels, transfers, building, driver, oclze, host };
inline constexpr std::array<std::string_view, 6> part_names{"kernels", "transfers", "building",
                                                            "driver",  "oclze",     "host"};

struct PartTimes {
  std::array<std::uint64_t, part_names.size()> ns{};

  std::uint64_t& operator[](Part part) { return ns.at(static_cast<std::size_t>(part)); }
  std::uint64_t operator[](Part part) const { return ns.at(static_cast<std::size_t>(part)); }
};

/// A stretch in which no device ran a command.
struct Gap {
  std::uint64_t start_ns = 0;
  std::uint64_t ns = 0;
  PartTimes parts;
  /// The call that took most of it, if any was timed.
  std::string call;
  std::uint64_t call_ns = 0;
  /// The commands on either side. A name is empty at an end of the run.
  std::string after;
  std::string before;
};

struct CallTime {
  std::string name;
  std::uint64_t ns = 0;
};

/// Where the elapsed time went.
struct Wall {
  std::uint64_t elapsed_ns = 0;
  /// The parts sum to the elapsed time.
  PartTimes parts;
  /// So much of each part comes from samples.
  PartTimes estimated;
  /// The start of the host's part, until the drivers were loaded in the program's first call.
  std::uint64_t startup_ns = 0;
  /// The timed calls in the driver's part, with the most expensive first.
  std::vector<CallTime> driver_calls;
  /// The longest come first. There are none unless every command has a time.
  std::vector<Gap> gaps;
  /// Says what the parts lack.
  std::vector<std::string> caveats;
};

}  // namespace oclze::recording
