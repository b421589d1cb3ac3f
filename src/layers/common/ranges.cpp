// Collects named ranges: those of oclze's own API, and the tasks of Intel's ITT, which oneDNN and
// others emit. An ITT client loads the library that INTEL_LIBITTNOTIFY64 names, and lets it fill
// in a table of functions.

#include <pthread.h>

#include <map>
#include <mutex>

#include "base/fork_safe_mutex.hpp"
#include "base/immortal.hpp"
#include "layers/common/recorder.hpp"

namespace oclze::recorder {
namespace {

/// A range on a thread that has made no call so far is only held, since many programs use ITT and
/// no GPU. The thread's first call writes those that are still open.
void begin_range(std::string_view name) noexcept try {
  ThreadLocals& locals = thread_locals();
  if (locals.state != nullptr)
    return shielded([&] { add_event(trace::NamedRange{name, host_time_ns()}); });
  if (locals.held_ranges == nullptr) locals.held_ranges = new HeldRanges();
  locals.held_ranges->emplace_back(name, host_time_ns());
} catch (const std::bad_alloc&) {
  // There is no recording yet to leave a note in.
}

void end_range() noexcept {
  ThreadLocals& locals = thread_locals();
  if (locals.state != nullptr)
    return shielded([] { add_event(trace::NamedRange{.end_ns = host_time_ns()}); });
  if (locals.held_ranges == nullptr) return;
  if (!locals.held_ranges->empty()) locals.held_ranges->pop_back();
  if (locals.held_ranges->empty()) delete std::exchange(locals.held_ranges, nullptr);
}

// These structures have the layout of ITT's.

struct IttFunction {
  const char* name;
  void** slot;
  void* initial;
  /// This stands for the function where there is no collector.
  void* absent;
  int group;
};

struct IttClient {
  std::array<char, 8> magic;
  std::array<long, 6> versions_and_flags;
  pthread_mutex_t mutex;
  std::array<void*, 3> library_and_handlers;
  IttFunction* functions;
};

struct IttDomain {
  int is_enabled = 1;
  const char* name = nullptr;
  std::array<void*, 4> reserved{};
};

struct IttString {
  const char* name = nullptr;
  std::array<void*, 4> reserved{};
};

struct IttId {
  std::array<unsigned long long, 3> parts;
};

template <class Named>
struct IttNames {
  ForkSafeMutex mutex;
  std::map<std::string, Named> all;
};

/// Gives the one domain or string of this name, which lasts for ever.
template <class Named>
Named* create_named(const char* name) noexcept try {
  if (name == nullptr) return nullptr;
  auto& names = immortal<IttNames<Named>>();
  const std::lock_guard lock(names.mutex);
  auto& [kept, named] = *names.all.try_emplace(name).first;
  named.name = kept.c_str();
  return &named;
} catch (const std::bad_alloc&) {
  return nullptr;
}

void begin_task(const IttDomain* /*domain*/, IttId /*task*/, IttId /*parent*/,
                const IttString* name) {
  begin_range(name != nullptr && name->name != nullptr ? name->name : "task");
}

void begin_function_task(const IttDomain* /*domain*/, IttId /*task*/, IttId /*parent*/,
                         void* /*function*/) {
  begin_range("task");
}

void end_task(const IttDomain* /*domain*/) { end_range(); }

void* collector_function(std::string_view name, void* otherwise) {
  if (name == "__itt_domain_create") return reinterpret_cast<void*>(create_named<IttDomain>);
  if (name == "__itt_string_handle_create") return reinterpret_cast<void*>(create_named<IttString>);
  if (name == "__itt_task_begin") return reinterpret_cast<void*>(begin_task);
  if (name == "__itt_task_begin_fn") return reinterpret_cast<void*>(begin_function_task);
  return name == "__itt_task_end" ? reinterpret_cast<void*>(end_task) : otherwise;
}

}  // namespace
}  // namespace oclze::recorder

#pragma GCC visibility push(default)

// ITT looks for this name.
// NOLINTNEXTLINE(bugprone-reserved-identifier,readability-identifier-naming)
extern "C" void __itt_api_init(void* client, int /*groups*/) {
  using namespace oclze::recorder;
  for (IttFunction* each = static_cast<IttClient*>(client)->functions; each->name != nullptr;
       ++each)
    *each->slot = collector_function(each->name, each->absent);
}

/// The library calls this. Its ranges count on any thread, as the program has asked for them.
extern "C" void oclzeBeginRange(const char* name, std::size_t size) {
  using namespace oclze::recorder;
  if (!start()) return;
  shielded([] { this_thread(); });
  begin_range({name, size});
}

extern "C" void oclzeEndRange() { oclze::recorder::end_range(); }

#pragma GCC visibility pop
