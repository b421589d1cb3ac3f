// Writes the Trace Event format.

#include <fmt/core.h>

#include "exports/writer.hpp"
#include "recording/row.hpp"
#include "report/json.hpp"

namespace oclze::exports {
namespace {

using report::Json;
using report::to_line;

/// The format counts microseconds. As text they keep every nanosecond.
std::string microseconds(std::uint64_t ns) { return fmt::format("{}.{:03}", ns / 1000, ns % 1000); }

std::string at(Track track, std::uint64_t ns) {
  return fmt::format(R"("pid":{},"tid":{},"ts":{})", track.process, track.id, microseconds(ns));
}

class JsonWriter final : public Writer {
 public:
  explicit JsonWriter(std::ostream& out) : out_(out) {
    out_ << R"({"version":1,"displayTimeUnit":"ns","traceEvents":[)";
  }

  void add_process(std::size_t id, const std::string& title,
                   const trace::Process* /*process*/) override {
    add(R"("ph":"M","name":"process_name","pid":{},"args":{{"name":{}}})", id, to_line(title));
  }

  void add_track(Track track, const std::string& name) override {
    add(R"("ph":"M","name":"thread_name","pid":{},"tid":{},"args":{{"name":{}}})", track.process,
        track.id, to_line(name));
  }

  CommandWriter writer_for(const Subject& subject) override {
    Json arguments;
    for (const auto& [name, value] : subject.arguments)
      arguments[name] = std::visit([](const auto& any) { return Json(any); }, value);
    const std::string start =
        fmt::format(R"("name":{},"cat":"{}","args":{{)", to_line(subject.label),
                    recording::to_string(subject.site->activity));
    return [this, start, end = to_line(arguments).substr(1)](const Placed& command) {
      std::string members = start;
      if (command.bytes) members += fmt::format(R"("bytes":{},)", *command.bytes);
      if (command.range != nullptr)
        members += fmt::format(R"("range":{},)", to_line(*command.range));
      add_command(members + end, command);
    };
  }

  void add_range(Track track, std::uint32_t /*thread*/, const trace::NamedRange& range) override {
    add(R"("ph":"X","name":{},"cat":"range",{},"dur":{})", to_line(range.name),
        at(track, range.start_ns), microseconds(range.end_ns - range.start_ns));
  }

  void add_failures(Track track, const recording::FailedCalls& calls) override {
    Json arguments{{"status", calls.status}, {"count", calls.count}};
    if (!calls.kernel.empty()) arguments["kernel"] = calls.kernel;
    if (!calls.message.empty()) arguments["message"] = calls.message;
    add(R"("ph":"i","s":"t","name":{},"cat":"{}","args":{},{})", to_line(calls.call),
        calls.is_probe ? "probe" : "error", to_line(arguments), at(track, calls.first_ns));
  }

  void add_memory(std::size_t process, std::uint64_t at_ns, std::uint64_t bytes) override {
    add(R"("ph":"C","name":"device memory","cat":"memory","pid":{},"ts":{},"args":{{"bytes":{}}})",
        process, microseconds(at_ns), bytes);
  }

  void add_sample(std::size_t process, const trace::CounterTrack& counter, std::uint64_t at_ns,
                  double value) override {
    add(R"("ph":"C","name":{},"cat":"monitor","pid":{},"ts":{},"args":{{{}:{}}})",
        to_line(counter.name), process, microseconds(at_ns), to_line(counter.unit), value);
  }

  Result<void> finish() override {
    out_ << "\n]}\n";
    return {};
  }

 private:
  template <class... Args>
  void add(fmt::format_string<Args...> members, Args&&... args) {
    out_ << std::exchange(separator_, ",\n{") << fmt::format(members, std::forward<Args>(args)...)
         << '}';
  }

  void add_command(const std::string& members, const Placed& command) {
    const std::string call = at(command.thread, command.times.queued_ns);
    if (!command.slice) return add(R"("ph":"i","s":"t",{},{})", members, call);
    const auto& [track, start_ns, end_ns] = *command.slice;
    const std::string place = at(track, start_ns);
    add(R"("ph":"X",{},{},"dur":{})", members, place, microseconds(end_ns - start_ns));
    if (!command.has_call) return;
    // A flow must start in a slice, and calls have slices of their own only if they were timed.
    add(R"("ph":"X","name":"enqueue","cat":"enqueue",{},"dur":0.001)", call);
    add(R"("ph":"s","name":"launch","cat":"flow","id":{},{})", ++flows_, call);
    add(R"("ph":"f","bp":"e","name":"launch","cat":"flow","id":{},{})", flows_, place);
  }

  std::ostream& out_;
  const char* separator_ = "\n{";
  std::uint64_t flows_ = 0;
};

}  // namespace

std::unique_ptr<Writer> json_writer(std::ostream& out) { return std::make_unique<JsonWriter>(out); }

}  // namespace oclze::exports
