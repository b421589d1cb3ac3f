#include "layers/common/calls.hpp"

#include <algorithm>

#include "base/text.hpp"

namespace oclze::recorder {
namespace {

std::string first_error_in(std::string_view log) {
  constexpr std::size_t longest = 500;
  const auto lines = split(log, "\r\n");
  auto found = std::ranges::find_if(
      lines, [](const std::string& line) { return contains(to_lower(line), "error:"); });
  if (found == lines.end()) found = lines.begin();
  if (found == lines.end()) return "";
  std::string error(trim(*found));
  // A line that ends in a colon only announces the next.
  if (error.ends_with(':') && found + 1 != lines.end()) error.append(" ").append(trim(found[1]));
  return error.substr(0, longest);
}

}  // namespace

bool begin_call(std::size_t function) noexcept {
  ThreadLocals& locals = thread_locals();
  if (locals.timed_call.start_ns == 0 && !Busy::is_on() && !paused()) {
    locals.timed_call = {.function = function, .start_ns = host_time_ns()};
    if (locals.state != nullptr) locals.state->calls.mark_start(locals.timed_call.start_ns);
    return true;
  }
  if (locals.state != nullptr) locals.state->calls.postpone(function);
  if (paused() && !Busy::is_on())
    shielded([] { this_thread().writer.tallies().add_omission(trace::Omission::Kind::commands); });
  return false;
}

void end_call(std::size_t function, const char* name, trace::CallKind kind) noexcept {
  const TimedCall timed = std::exchange(thread_locals().timed_call, {});
  if (timed.start_ns == 0) return;  // This is the child of a fork within the call.
  // The calls that are not timed do not pay for these readings.
  const auto without = [](std::uint64_t ns, std::uint64_t readings) {
    return ns - std::min(ns, readings * clock_cost_ns());
  };
  const std::uint64_t driver_ns = host_time_ns() - timed.start_ns - timed.own_ns;
  shielded([&] {
    ThreadState& thread = this_thread();
    thread.calls.add(function,
                     {kind, name, timed.start_ns, without(driver_ns, timed.own_parts + 1),
                      without(timed.own_ns, timed.own_parts)},
                     thread.writer);
  });
}

void add_failure(std::string_view call, std::string_view status, std::string_view kernel,
                 std::string_view log) {
  const std::string message = first_error_in(log);
  this_thread().writer.tallies().count_failure({call, status, kernel, message, host_time_ns()});
}

}  // namespace oclze::recorder
