#pragma once

#include <cstdint>
#include <string_view>
#include <tuple>
#include <variant>

/// What a process records beside its commands. Times are on the recording's clock, and texts are
/// views that last only for the call that is given the event.
///
/// `fields` lists what is stored. Fields may be added at its end, and types at the end of `Event`.
namespace oclze::trace {

enum class CallKind : std::uint8_t {
  /// A call that programs make very often. Only some of these are timed.
  frequent,
  /// A call that can take long, such as a transfer or a build.
  slow,
  /// A call that makes or frees memory.
  memory,
  /// A call that does nothing but wait for the device.
  wait,
};

/// One call that was timed. The layer's own part of it follows the driver's.
struct Call {
  CallKind kind{};
  std::string_view name;
  std::uint64_t start_ns = 0;
  std::uint64_t driver_ns = 0;
  std::uint64_t own_ns = 0;

  auto fields() { return std::tie(kind, name, start_ns, driver_ns, own_ns); }
};

/// Estimates the time of a thread's other calls, over a stretch of time.
struct CallSums {
  std::uint64_t start_ns = 0;
  std::uint64_t end_ns = 0;
  /// The part of the stretch that the thread spent outside the calls that have events.
  std::uint64_t open_ns = 0;
  std::uint64_t driver_ns = 0;
  std::uint64_t own_ns = 0;

  auto fields() { return std::tie(start_ns, end_ns, open_ns, driver_ns, own_ns); }
};

/// The calls of one function that failed alike.
struct Failure {
  std::string_view call;
  std::string_view status;
  std::string_view kernel;
  /// The compiler's first error, for a build.
  std::string_view message;
  std::uint64_t first_ns = 0;
  /// The count changes in place, and so is stored apart.
  std::uint64_t count = 0;

  auto fields() { return std::tie(call, status, kernel, message, first_ns); }
};

/// Memory that the program has made, or has let go of if `call` is empty.
struct Allocation {
  bool on_device = false;
  std::string_view call;
  std::uint64_t at_ns = 0;
  /// A process never uses an id again.
  std::uint64_t id = 0;
  std::uint64_t bytes = 0;

  auto fields() { return std::tie(on_device, call, at_ns, id, bytes); }
};

/// A named stretch of a thread's work. A writer stores its start with the name, and then its end.
struct NamedRange {
  std::string_view name;
  std::uint64_t start_ns = 0;
  std::uint64_t end_ns = 0;
  /// A reader sets this if a range of the same name encloses this one. It is not stored.
  bool is_within_namesake = false;

  auto fields() { return std::tie(name, start_ns, end_ns); }
};

/// Says what a build that succeeded was given.
struct Built {
  std::uint64_t start_ns = 0;
  std::uint64_t end_ns = 0;
  /// These are the `code` and the `hash` of its Input.
  std::uint64_t code = 0;
  std::uint64_t input = 0;
  /// Hashes the handles of its devices.
  std::uint64_t devices = 0;

  auto fields() { return std::tie(start_ns, end_ns, code, input, devices); }
};

/// A line of the call log: a call with its arguments, or else what the last open call returned.
struct LogLine {
  bool is_result = false;
  std::string_view text;
  std::uint64_t at_ns = 0;

  auto fields() { return std::tie(is_result, text, at_ns); }
};

/// A hardware metric's value over one launch.
struct Metric {
  std::string_view kernel;
  std::string_view name;
  std::string_view units;
  /// The hash of the kernel's Input, or 0.
  std::uint64_t input = 0;
  /// The bits of a double.
  std::uint64_t value = 0;

  auto fields() { return std::tie(kernel, name, units, input, value); }
};

/// Says that the recording leaves something out.
struct Omission {
  enum class Kind : std::uint8_t { commands, events };
  Kind kind{};

  auto fields() { return std::tie(kind); }
};

/// Says what became of a change that the user asked the layers to make.
struct Change {
  enum class State : std::uint8_t { asked, applied, left_out, failed };

  State state{};
  /// Describes a change that is asked for, or gives the reason why it is not made.
  std::string_view text;
  /// The name or the glob of the kernel that it is asked for, if it is for one.
  std::string_view kernel;
  std::uint64_t id = 0;
  /// Is 1 if the run has failed unless the change is made.
  std::uint64_t is_required = 0;

  auto fields() { return std::tie(state, text, id, kernel, is_required); }
};

using Event = std::variant<Call, CallSums, Failure, Allocation, NamedRange, Built, LogLine, Metric,
                           Omission, Change>;

}  // namespace oclze::trace
