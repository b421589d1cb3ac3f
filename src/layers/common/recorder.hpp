#pragma once

#include <optional>
#include <string_view>

#include <oclze/profile_record.hpp>

#include "base/key.hpp"
#include "layers/common/call_meter.hpp"
#include "profile/sampler.hpp"
#include "trace/writer.hpp"

/// The recording that this process writes to. Everything here is thread-safe.
namespace oclze::recorder {

/// Opens the recording on the first call. False if there is none to write to; a layer then stays
/// out of the way.
bool start() noexcept;

/// A thread's own state. When the thread ends, the next new one takes it over.
struct ThreadState {
  struct Remembered {
    std::uint64_t epoch = 0;
    std::uint64_t value = 0;
  };

  trace::ThreadWriter writer;
  Sampler sampler;
  /// layers/common/handle_cache.hpp fills this.
  KeyTable<Remembered, 16384> facts;
  std::string name_buffer;
  CallMeter calls;
};

/// The state that every launch reads. It is in the header so that reads are inlined. Only
/// recorder.cpp changes it.
namespace hot {
inline constinit const volatile char* control = nullptr;
inline constinit bool host_calls = false;
inline constinit bool callers = false;
inline constinit bool logs_calls = false;
inline constinit std::uint32_t sample = 1;
inline constinit std::uint64_t forks = 0;
}  // namespace hot

/// The call that a thread is timing, if `start_ns` is not 0.
struct TimedCall {
  std::size_t function = 0;
  std::uint64_t start_ns = 0;
  /// The time of the layer's own work so far, and how many parts it has had.
  std::uint64_t own_ns = 0;
  std::uint64_t own_parts = 0;
};

/// The names and the starts of open ranges that are not in the recording yet.
using HeldRanges = std::vector<std::pair<std::string, std::uint64_t>>;

struct ThreadLocals {
  ThreadState* state = nullptr;
  /// Counts the Busy objects.
  int busy_depth = 0;
  TimedCall timed_call;
  HeldRanges* held_ranges = nullptr;
};

/// In a loaded library, finding a thread-local variable is a call. Declaring this `const`, as the C
/// library does for errno, lets the compiler make it once in a function.
[[gnu::const, gnu::noinline]] ThreadLocals& thread_locals() noexcept;

inline bool paused() { return hot::control != nullptr && *hot::control == 'p'; }
inline bool samples() { return hot::sample > 1; }
inline bool times_host_calls() { return hot::host_calls; }

/// Gives the recording's folder under its present name.
fs::path present_folder();

/// Books bytes that are about to be written in that folder, and says whether there is room for
/// them. A negative number gives bytes back.
bool take_room(std::int64_t bytes);

/// Points the dump at the recording's folder under its present name. Call it before each dump.
void follow_folder();

/// Whether the include and exclude filters let a kernel through.
bool wants_kernel(const std::string& name);

ThreadState& begin_thread();
inline ThreadState& this_thread() {
  ThreadState* thread = thread_locals().state;
  return thread != nullptr ? *thread : begin_thread();
}

/// Changes when this process becomes the child of a fork, whose inherited work is not its own.
inline std::uint64_t generation() { return hot::forks; }

/// Tells the user something through the recording, once. The program's stderr is not ours.
void note(std::string_view text) noexcept;

/// Writes a command's record through ThreadWriter::add_command, which describes the arguments.
template <class Describe>
[[gnu::always_inline]] inline trace::Slot begin(
    Key key, Describe&& describe, std::uint64_t now_ns,
    const std::optional<std::uint64_t>& bytes = std::nullopt, Draw draw = {}) {
  return this_thread().writer.add_command(key.value(), describe, now_ns, bytes, draw);
}

inline void add_event(const trace::Event& event) { this_thread().writer.add_event(event); }

/// Hashes every field of the site except its queue.
Key key_of(const trace::Site& site);

/// Uncached overload for rare commands, such as builds.
trace::Slot begin(const trace::Site& site);

/// Decides whether to time a launch. `kernel` is a hash of its variant.
inline Draw draw(Key kernel, std::uint8_t size_class) {
  return this_thread().sampler.draw(kernel.value(), size_class);
}

/// Decides whether to time a transfer. Only automatic sampling passes any over. `kind` is a hash of
/// its name, its direction and its device.
inline Draw draw_transfer(Key kind, const std::optional<std::uint64_t>& bytes) {
  return hot::sample == sample_auto ? draw(kind, size_class_of(bytes.value_or(0))) : Draw();
}

/// Ends a command with a note on why it has no times.
void finish_untimed(const trace::Slot& slot, std::string_view reason);

/// Records something that the host did from `start_ns` until now.
void finish_on_host(const trace::Slot& slot, std::uint64_t start_ns);
void add_host_call(Api api, const char* name, std::uint64_t start_ns) noexcept;

/// Marks this thread as being in our code, where an exit handler must not take our locks again.
/// Within a call that is being timed, this time is the layer's own.
class Busy {
 public:
  Busy() {
    if (locals_.busy_depth++ == 0 && locals_.timed_call.start_ns != 0) [[unlikely]]
      start_ns_ = host_time_ns();
  }
  Busy(const Busy&) = delete;
  Busy& operator=(const Busy&) = delete;
  ~Busy() {
    --locals_.busy_depth;
    if (start_ns_ == 0) [[likely]]
      return;
    locals_.timed_call.own_ns += host_time_ns() - start_ns_;
    ++locals_.timed_call.own_parts;
  }

  static bool is_on() { return thread_locals().busy_depth != 0; }

 private:
  ThreadLocals& locals_ = thread_locals();
  std::uint64_t start_ns_ = 0;
};

/// Runs our part of an intercepted call. Whatever goes wrong in it, the program's call goes on.
template <class Work>
[[gnu::always_inline]] inline void shielded(Work&& work) noexcept try {
  const Busy busy;
  work();
} catch (const std::exception& exception) {
  note(exception.what());
}

}  // namespace oclze::recorder
