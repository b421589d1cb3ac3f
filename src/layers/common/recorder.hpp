#pragma once

#include <optional>
#include <string_view>

#include "base/hash.hpp"
#include "trace/writer.hpp"

/// The recording that this process writes to. Everything here is thread-safe.
namespace oclze::recorder {

/// Opens the recording on the first call. False if there is none to write to; a layer then stays
/// out of the way.
bool start() noexcept;

bool paused();
bool times_host_calls();

/// Whether the include and exclude filters let a kernel through.
bool wants_kernel(const std::string& name);

/// Null after a fork, if the child cannot have a file of its own.
trace::ThreadWriter* this_threads_writer();

/// Changes when this process becomes the child of a fork, whose inherited work is not its own.
std::uint64_t generation();

/// Tells the user something through the recording, once. The program's stderr is not ours.
void note(std::string_view text) noexcept;

/// See ThreadWriter::add_command.
template <class Describe>
trace::Slot begin(const Hasher& key, Describe&& describe,
                  std::optional<std::uint64_t> bytes = std::nullopt) {
  trace::ThreadWriter* writer = this_threads_writer();
  if (writer == nullptr) return {};
  return writer->add_command(key.value(), describe, host_time_ns(), bytes);
}

/// For where building the Site each time costs little beside the rest.
trace::Slot begin(const trace::Site& site, std::optional<std::uint64_t> bytes = std::nullopt);

/// Ends a command with its times, or with a note on why it has none.
void finish(const trace::Slot& slot, const ProfileRecord& outcome);
void finish_untimed(const trace::Slot& slot, std::string_view reason);

/// Records something that the host did from `start_ns` until now.
void finish_on_host(const trace::Slot& slot, std::uint64_t start_ns);
void add_host_call(Api api, const char* name, std::uint64_t start_ns) noexcept;

/// Marks this thread as being in our code, where an exit handler must not take our locks again.
struct Busy {
  Busy() { ++depth; }
  Busy(const Busy&) = delete;
  Busy& operator=(const Busy&) = delete;
  ~Busy() { --depth; }

  static inline constinit thread_local int depth = 0;
};

/// Runs our part of an intercepted call. Whatever goes wrong in it, the program's call goes on.
template <class Work>
void shielded(Work&& work) noexcept try {
  const Busy busy;
  work();
} catch (const std::exception& exception) {
  note(exception.what());
}

}  // namespace oclze::recorder
