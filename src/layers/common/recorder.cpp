#include "layers/common/recorder.hpp"
#include <fcntl.h>
#include <pthread.h>

#include <algorithm>
#include <set>

#include <oclze/dump.hpp>
#include <oclze/warnings.hpp>

#include "base/error.hpp"
#include "base/settings.hpp"
#include "base/text.hpp"
#include "base/warnings.hpp"
#include "dump/dump.hpp"
#include "layers/common/capture/choice.hpp"
#include "layers/common/changes.hpp"
#include "layers/common/recording_access.hpp"
#include "names/demangle.hpp"
#include "trace/folder.hpp"

namespace oclze::recorder {
namespace {

struct Options {
  RecordingAccess recording;
  /// The writer of the process that opened the recording. Its forked children keep the pointer.
  const trace::ProcessWriter* first_writer = nullptr;
  std::vector<std::string> include;
  std::vector<std::string> exclude;
  pthread_key_t thread_key{};
};

/// What a forked child must not share with its parent.
struct ProcessState {
  std::mutex mutex;
  std::unique_ptr<trace::ProcessWriter> writer;
  std::set<std::string, std::less<>> notes;
  /// The states of threads that have ended. Reusing them saves a chunk for each short thread.
  std::vector<ThreadState*> spare_threads;
};

// These two are never destroyed, since exit handlers may still launch kernels.
Options* options = nullptr;
ProcessState* process = nullptr;

// An exit is recorded only once our exit handler and our destructor function have both run, in
// either order. Until then the program's own handlers may still launch kernels, or crash.
constinit std::optional<int> given_exit_code;
constinit bool is_unloading = false;

void record_exit_if_due() {
  if (!given_exit_code || !is_unloading || Busy::is_on()) return;
  shielded([&] {
    if (ThreadState* thread = thread_locals().state)
      thread->calls.flush(host_time_ns(), thread->writer);
    const std::lock_guard lock(process->mutex);
    if (process->writer) process->writer->file.exiting(*given_exit_code, host_time_ns());
  });
}

void note_exit(int exit_code, void* /*unused*/) {
  given_exit_code = exit_code;
  record_exit_if_due();
}

__attribute__((destructor)) void note_unloading() {
  is_unloading = true;
  record_exit_if_due();
}

Result<void> dump_into(const fs::path& folder, bool enabled) {
  return configure_dump(
      {.enabled = enabled, .directory = folder / trace::layout::dump, .onednn_files = false});
}

void hand_state_on(void* state) {
  thread_locals().state = nullptr;
  shielded([&] {
    auto* thread = static_cast<ThreadState*>(state);
    thread->calls.flush(host_time_ns(), thread->writer);
    const std::lock_guard lock(process->mutex);
    process->spare_threads.push_back(thread);
  });
}

void begin_anew_in_child() {
  ++hot::forks;
  process = new ProcessState();
  thread_locals().state = nullptr;
  thread_locals().timed_call = {};
  pthread_setspecific(options->thread_key, nullptr);
}

std::vector<std::string> read_patterns(const Setting& setting) {
  auto patterns = split(read_text(setting), ";");
  for (std::string& pattern : patterns) pattern = std::string(trim(pattern));
  return patterns;
}

Result<void> set_up() {
  RecordingAccess recording = OCLZE_TRY(RecordingAccess::open());
  options = new Options{.recording = std::move(recording),
                        .include = read_patterns(setting::record_include),
                        .exclude = read_patterns(setting::record_exclude)};
  const fs::path& folder = options->recording.folder;
  hot::control = reinterpret_cast<const volatile char*>(options->recording.control.get());
  hot::host_calls = read_switch(setting::record_calls).value_or(false);
  hot::callers = read_switch(setting::record_callers).value_or(false);
  hot::logs_calls = read_switch(setting::record_log).value_or(false);
  hot::sample = read_sample(setting::record_sample);
  if (const int error = pthread_key_create(&options->thread_key, hand_state_on)) {
    return system_error("cannot keep a writer for each thread", error);
  }

  process = new ProcessState();
  process->writer = options->recording.new_writer(folder);
  options->first_writer = process->writer.get();
  on_exit(note_exit, nullptr);
  pthread_atfork(nullptr, nullptr, begin_anew_in_child);

  const bool dump = read_switch(setting::record_dump).value_or(false);
  set_warning_handler(note);
  dump::take_room = take_room;
  const auto configured = dump_into(folder, dump);
  if (!configured) note(configured.error().message);
  shielded(captures::announce);
  shielded(changes::announce);
  return {};
}

}  // namespace

bool start() noexcept {
  static const bool started = [] {
    const auto ready = guarded(set_up);
    // There is no recording to leave a note in, and silence would look like a program with no
    // kernels.
    if (!ready) warn_once("recording", "nothing is recorded: " + ready.error().message);
    return ready.ok();
  }();
  return started;
}

fs::path present_folder() {
  return options->first_writer->file.folder().value_or(options->recording.folder);
}

bool take_room(std::int64_t bytes) {
  const trace::Ledger& ledger = options->recording.ledger;
  if (bytes < 0) return ledger.give_back(static_cast<std::uint64_t>(-bytes)), true;
  return ledger.take(static_cast<std::uint64_t>(bytes), trace::Purpose::records,
                     open_file(present_folder(), O_PATH));
}

void follow_folder() { static_cast<void>(dump_into(present_folder(), true)); }

bool wants_kernel(const std::string& name) {
  if (matches_any(options->include, name) && !matches_any(options->exclude, name)) return true;
  this_thread().writer.tallies().add_omission(trace::Omission::Kind::commands);
  return false;
}

ThreadLocals& thread_locals() noexcept {
  static constinit thread_local ThreadLocals locals;
  return locals;
}

ThreadState& begin_thread() {
  ThreadState*& state = thread_locals().state;
  const std::lock_guard lock(process->mutex);
  // A child makes its file only when it has something to record.
  if (!process->writer) process->writer = options->recording.new_writer(present_folder());
  if (process->spare_threads.empty()) {
    state = new ThreadState{trace::ThreadWriter(*process->writer), Sampler(hot::sample)};
  } else {
    state = process->spare_threads.back();
    process->spare_threads.pop_back();
    state->writer.change_thread();
  }
  pthread_setspecific(options->thread_key, state);
  if (const std::unique_ptr<HeldRanges> held{std::exchange(thread_locals().held_ranges, nullptr)}) {
    for (const auto& [name, start_ns] : *held)
      state->writer.add_event(trace::NamedRange{name, start_ns});
  }
  return *state;
}

void note(std::string_view text) noexcept try {
  {
    const std::lock_guard lock(process->mutex);
    if (process->notes.contains(text)) return;
    process->notes.emplace(text);
  }
  this_thread().writer.add_note(text);
} catch (const std::exception&) {
  // There is no memory to say anything with.
}

Key key_of(const trace::Site& site) {
  Key key;
  key.add_text(site.name).add_text(site.device);
  key.add(static_cast<std::uint64_t>(site.activity)).add(static_cast<std::uint64_t>(site.api));
  key.add(site.program.value_or(0)).add(site.simd_width.value_or(0));
  key.add(site.tile ? *site.tile + 1 : 0).add(site.input ? site.input->hash : 0);
  key.add(site.place.index).add(site.place.address).add(site.in_order ? 1 : 0);
  return site.shape ? key.add_shape(*site.shape) : key;
}

trace::Slot begin(const trace::Site& site) {
  return begin(
      key_of(site).add(site.queue), [&] { return std::optional(site); }, host_time_ns());
}

void finish_untimed(const trace::Slot& slot, std::string_view reason) {
  slot.set_state(trace::State::untimed);
  if (slot) note(fmt::format("times are unavailable where {}", reason));
}

void finish_on_host(const trace::Slot& slot, std::uint64_t start_ns) {
  slot.set_times({start_ns, start_ns, start_ns, host_time_ns()});
}

void add_host_call(Api api, const char* name, std::uint64_t start_ns) noexcept {
  const std::uint64_t end_ns = host_time_ns();
  if (paused()) return;
  shielded([&] {
    const auto describe = [&] {
      return std::optional(trace::Site{trace::Activity::host_call, api, name});
    };
    begin(Key().add_address(name), describe, start_ns)
        .set_times({start_ns, start_ns, start_ns, end_ns});
  });
}

}  // namespace oclze::recorder
