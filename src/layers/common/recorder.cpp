#include "layers/common/recorder.hpp"
#include <fcntl.h>
#include <pthread.h>

#include <algorithm>
#include <set>

#include <oclze/dump.hpp>
#include <oclze/warnings.hpp>

#include "base/descriptor.hpp"
#include "base/error.hpp"
#include "base/kernel_names.hpp"
#include "base/settings.hpp"
#include "base/text.hpp"
#include "base/warnings.hpp"
#include "profile/sampler.hpp"
#include "trace/folder.hpp"
#include "trace/rank.hpp"

namespace oclze::recorder {
namespace {

struct Options {
  /// The file of the process that opened the recording. Its forked children keep the pointer.
  const trace::ProcessFile* first_file = nullptr;
  trace::Mapping control;
  std::vector<std::string> include;
  std::vector<std::string> exclude;
  pthread_key_t writer_key{};
};

struct ThreadState : trace::ThreadWriter {
  using ThreadWriter::ThreadWriter;

  Sampler sampler{hot::sample};
};

/// What a forked child must not share with its parent.
struct ProcessState {
  std::once_flag opened;
  std::unique_ptr<trace::ProcessFile> file;
  std::mutex mutex;
  std::set<std::string, std::less<>> notes;
  /// The writers of threads that have ended. Reusing them saves a chunk for each short thread.
  std::vector<trace::ThreadWriter*> spare_writers;
};

// These two are never destroyed, since exit handlers may still launch kernels.
Options* options = nullptr;
ProcessState* process = nullptr;

/// Gives the start time of process 1. It tells a container's runs apart, whose process groups have
/// the same ids each time.
std::string start_of_first_process() {
  const Descriptor file = open_file("/proc/1/stat", O_RDONLY);
  const std::string status = file.read_all(1024).value_or("");
  const auto after_name = split(status.substr(status.rfind(')') + 1), " ");
  constexpr std::size_t start_time = 19;
  return after_name.size() > start_time ? after_name[start_time] : "";
}

/// Without `oclze run`, one MPI job is a session, or else one of the shell's jobs.
std::string own_session() {
  const auto rank = trace::rank_from_environment();
  if (rank && !rank->job.empty()) return "job " + rank->job;
  return fmt::format("group {} {} {}", trace::host_name(), getpgrp(), start_of_first_process());
}

Result<fs::path> join_folder() {
  const std::string session = read_environment(setting::record_session).value_or(own_session());
  const fs::path wanted = fs::absolute(read_path(setting::record_dir));
  // `oclze run` keeps its folder open, which shows where that is if it has been renamed.
  fs::path moved = path_behind(read_environment(setting::record_link).value_or(""));
  const auto has_session = [&](const fs::path& folder) {
    return read_file(folder / trace::layout::session, session.size()).value_or("") == session;
  };
  if (!moved.empty() && !has_session(wanted) && has_session(moved)) return moved;

  const bool start_paused = read_switch(setting::record_paused).value_or(false);
  for (std::size_t attempt = 1;; ++attempt) {
    fs::path folder = trace::numbered(wanted, attempt);
    if (OCLZE_TRY(trace::join_recording(folder, session, start_paused))) return folder;
  }
}

/// If a forked child cannot have a file of its own, its records count as dropped in the first file.
void create_childs_file() {
  auto own = trace::ProcessFile::create(options->first_file->folder(), host_time_ns());
  process->file = own ? *std::move(own) : options->first_file->for_counting_only();
}

Result<void> dump_into(const fs::path& folder, bool enabled) {
  return configure_dump(
      {.enabled = enabled, .directory = folder / trace::layout::dump, .onednn_files = false});
}

void hand_writer_on(void* writer) {
  hot::writer = nullptr;
  shielded([&] {
    const std::lock_guard lock(process->mutex);
    process->spare_writers.push_back(static_cast<trace::ThreadWriter*>(writer));
  });
}

void begin_anew_in_child() {
  ++hot::forks;
  process = new ProcessState();
  hot::writer = nullptr;
  pthread_setspecific(options->writer_key, nullptr);
}

std::vector<std::string> read_patterns(const Setting& setting) {
  auto patterns = split(read_text(setting), ";");
  for (std::string& pattern : patterns) pattern = std::string(trim(pattern));
  return patterns;
}

Result<void> set_up() {
  options = new Options{.include = read_patterns(setting::record_include),
                        .exclude = read_patterns(setting::record_exclude)};
  const fs::path folder = OCLZE_TRY(join_folder());
  const Descriptor control = open_file(folder / trace::layout::control, O_RDONLY);
  // Reading a mapping of an empty file raises SIGBUS.
  if (lseek(control.get(), 0, SEEK_END) > 0)
    options->control = trace::map_file(control.get(), 0, 1, false);
  hot::control = reinterpret_cast<const volatile char*>(options->control.get());
  hot::host_calls = read_switch(setting::record_calls).value_or(false);
  hot::sample = read_count(setting::record_sample);
  if (const int error = pthread_key_create(&options->writer_key, hand_writer_on)) {
    return system_error("cannot keep a writer for each thread", error);
  }

  process = new ProcessState();
  process->file = OCLZE_TRY(trace::ProcessFile::create(folder, host_time_ns()));
  options->first_file = process->file.get();
  pthread_atfork(nullptr, nullptr, begin_anew_in_child);

  const bool dump = read_switch(setting::record_dump).value_or(false);
  set_warning_handler(note);
  const auto configured = dump_into(folder, dump);
  if (!configured) note(configured.error().message);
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

void follow_folder() { static_cast<void>(dump_into(options->first_file->folder(), true)); }

bool wants_kernel(const std::string& name) {
  return matches_any(options->include, name) && !matches_any(options->exclude, name);
}

trace::ThreadWriter* make_threads_writer() {
  // A child makes its file only when it has something to record.
  std::call_once(process->opened, [] {
    if (!process->file) create_childs_file();
  });
  const std::lock_guard lock(process->mutex);
  if (process->spare_writers.empty()) {
    hot::writer = new ThreadState(*process->file);
  } else {
    hot::writer = process->spare_writers.back();
    process->spare_writers.pop_back();
    hot::writer->change_thread();
  }
  pthread_setspecific(options->writer_key, hot::writer);
  return hot::writer;
}

void note(std::string_view text) noexcept try {
  {
    const std::lock_guard lock(process->mutex);
    if (process->notes.contains(text)) return;
    process->notes.emplace(text);
  }
  this_threads_writer()->add_note(text);
} catch (const std::exception&) {
  // There is no memory to say anything with.
}

Key key_of(const trace::Site& site) {
  Key key;
  key.add_text(site.name).add_text(site.device);
  key.add(static_cast<std::uint64_t>(site.activity)).add(static_cast<std::uint64_t>(site.api));
  key.add(site.program.value_or(0)).add(site.simd_width.value_or(0));
  key.add(site.tile ? *site.tile + 1 : 0);
  if (!site.shape) return key;
  for (const Range& range : {site.shape->global, site.shape->local.value_or(0)}) {
    key.add(range.dimensions()).add(range[0]).add(range[1]).add(range[2]);
  }
  return key;
}

trace::Slot begin(const trace::Site& site) {
  return begin(
      key_of(site).add(site.queue), [&] { return std::optional(site); }, host_time_ns());
}

Pick draw(std::uint64_t kernel, const std::optional<LaunchShape>& shape) {
  auto* thread = static_cast<ThreadState*>(this_threads_writer());
  return thread->sampler.draw(kernel, size_class_of(shape)).pick;
}

void finish(const trace::Slot& slot, const ProfileRecord& outcome) {
  if (outcome.timestamps) return slot.set_times(*outcome.timestamps);
  finish_untimed(slot, outcome.untimed_reason);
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
