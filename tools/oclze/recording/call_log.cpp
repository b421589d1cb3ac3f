#include "recording/call_log.hpp"

#include <array>
#include <map>

#include "recording/origins.hpp"
#include "recording/time_order.hpp"

namespace oclze::recording {
namespace {

class CallLog final : public Listener {
 public:
  explicit CallLog(const trace::Recording& recording) : origins_(origins_of(recording.processes)) {}

  void begin_process(const trace::Process& process) override { process_ = &process; }

  void on_event(std::uint32_t thread, const trace::Event& event) override {
    const auto* line = std::get_if<trace::LogLine>(&event);
    if (line == nullptr) return;
    const std::uint64_t at_ns = origins_.at(process_->host).until(line->at_ns);
    std::vector<OpenCall>& open = open_calls_[thread];
    if (!line->is_result) {
      open.push_back({at_ns, std::string(line->text)});
    } else if (!open.empty()) {
      add(thread, open.back(), line->text, std::max(at_ns, open.back().start_ns));
      open.pop_back();
    }
  }

  void end_process() override {
    for (const auto& [thread, open] : std::exchange(open_calls_, {})) {
      for (const OpenCall& call : open) add(thread, call, "", never);
    }
  }

  void finish(const std::function<void(const LoggedCall&)>& take) && {
    std::string buffer;
    std::move(entries_).drain([&](const Entry& entry) {
      const auto text = texts_.read(entry.position, entry.size, buffer);
      take({entry.process, entry.thread, entry.start_ns, text.substr(0, entry.call_size),
            text.substr(entry.call_size),
            entry.end_ns != never ? std::optional(entry.end_ns - entry.start_ns) : std::nullopt});
    });
  }

 private:
  static constexpr std::uint64_t never = UINT64_MAX;

  struct OpenCall {
    std::uint64_t start_ns;
    std::string text;
  };

  struct Entry {
    std::uint64_t start_ns;
    std::uint64_t end_ns;
    const trace::Process* process;
    /// The call and its result lie here in the spool.
    std::uint64_t position;
    std::size_t size;
    std::uint32_t call_size;
    std::uint32_t thread;

    std::uint64_t order() const { return start_ns; }
  };

  void add(std::uint32_t thread, const OpenCall& call, std::string_view result,
           std::uint64_t end_ns) {
    const std::string text = call.text + std::string(result);
    entries_.add({call.start_ns, end_ns, process_, texts_.append(text), text.size(),
                  static_cast<std::uint32_t>(call.text.size()), thread});
  }

  Origins origins_;
  const trace::Process* process_ = nullptr;
  /// A callback can make calls within a call.
  std::map<std::uint32_t, std::vector<OpenCall>> open_calls_;
  TimeOrder<Entry> entries_;
  Spool texts_;
};

}  // namespace

trace::Notes read_call_log(const trace::Recording& recording,
                           const std::function<void(const LoggedCall&)>& take) {
  CallLog log(recording);
  trace::Notes notes = walk(recording, std::array<Listener*, 1>{&log});
  std::move(log).finish(take);
  return notes;
}

}  // namespace oclze::recording
