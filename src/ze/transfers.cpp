#include "base/transfers.hpp"

#include <oclze/ze/transfers.hpp>

#include "ze/list_timer.hpp"

namespace oclze::ze {
namespace {

/// A list, and what a transfer on it waits for and is recorded by.
struct Route {
  const Dispatch& ze;
  ze_command_list_handle_t list;
  const LaunchEvents& events;
  /// Neither is null for a transfer that is to be recorded.
  Profiler* profiler = nullptr;
  CommandList* wrapper = nullptr;

  /// Calls an append function with the list, these arguments and the events.
  template <class Function, class... Args>
  Result<void> send(std::string_view name, std::size_t bytes, const char* call, Function function,
                    Args... args) const {
    OCLZE_TRY(require(list, "command list"));
    const auto append = [&](ze_event_handle_t signal, WaitList waits) {
      return barrier_order::around(ze, list, [&] {
        return check(call, function(list, args..., signal, waits.count, waits.first));
      });
    };
    if (profiler == nullptr || !profiler->enabled())
      return append(events.signal, WaitList(events.wait_for));
    ListTimer* timer = OCLZE_TRY(ListAccess::timer_of(*wrapper));
    const ProfilerCore::Lease shard(core_of(*profiler));
    OCLZE_TRY(
        timer->append(*shard, &shard->site(name, timer->device_name(), bytes), events, append));
    return {};
  }

  /// Drivers need not take a transfer of 0 bytes.
  Result<void> send_nothing(std::string_view name) const {
    return send(name, 0, "zeCommandListAppendBarrier", ze.zeCommandListAppendBarrier);
  }
};

template <class Void>
Result<Void*> start_of(const char* side, const TransferEnd<Void>& place, std::size_t bytes) {
  OCLZE_TRY(check_place(side, place.address == nullptr, place.offset, place.size, bytes));
  using Byte = std::conditional_t<std::is_const_v<Void>, const char, char>;
  return static_cast<Byte*>(place.address) + place.offset;
}

Result<void> send_copy(const Route& route, const Destination& to, const Source& from,
                       std::size_t bytes) {
  if (bytes == 0) return route.send_nothing(copy_name);
  void* target = OCLZE_TRY(start_of("destination", to, bytes));
  const void* origin = OCLZE_TRY(start_of("source", from, bytes));
  return route.send(copy_name, bytes, "zeCommandListAppendMemoryCopy",
                    route.ze.zeCommandListAppendMemoryCopy, target, origin, bytes);
}

Result<void> send_fill(const Route& route, const Destination& to, ByteView pattern,
                       std::size_t bytes) {
  OCLZE_TRY(check_pattern(pattern));
  if (bytes == 0) return route.send_nothing(fill_name);
  void* target = OCLZE_TRY(start_of("destination", to, bytes));
  return route.send(fill_name, bytes, "zeCommandListAppendMemoryFill",
                    route.ze.zeCommandListAppendMemoryFill, target, pattern.data(), pattern.size(),
                    bytes);
}

Result<void> copy_and_wait(Profiler* profiler, CommandList& list, const Destination& to,
                           const Source& from, std::size_t bytes) {
  return with_loader([&](const Dispatch& ze) -> Result<void> {
    ListTimer* timer = OCLZE_TRY(ListAccess::timer_of(list));
    // A barrier would not do, since a driver may make a small copy on the CPU at once.
    OCLZE_TRY(timer->finish());
    OCLZE_TRY(send_copy({ze, list, {}, profiler, &list}, to, from, bytes));
    return timer->finish();
  });
}

}  // namespace

Result<void> copy(ze_command_list_handle_t list, Destination destination, Source source,
                  std::size_t bytes, const LaunchEvents& events) {
  return with_loader([&](const Dispatch& ze) {
    return send_copy({ze, list, events}, destination, source, bytes);
  });
}

Result<void> copy(Profiler& profiler, CommandList& list, Destination destination, Source source,
                  std::size_t bytes, const LaunchEvents& events) {
  return with_loader([&](const Dispatch& ze) {
    return send_copy({ze, list, events, &profiler, &list}, destination, source, bytes);
  });
}

Result<void> fill(ze_command_list_handle_t list, Destination destination, ByteView pattern,
                  std::size_t bytes, const LaunchEvents& events) {
  return with_loader([&](const Dispatch& ze) {
    return send_fill({ze, list, events}, destination, pattern, bytes);
  });
}

Result<void> fill(Profiler& profiler, CommandList& list, Destination destination, ByteView pattern,
                  std::size_t bytes, const LaunchEvents& events) {
  return with_loader([&](const Dispatch& ze) {
    return send_fill({ze, list, events, &profiler, &list}, destination, pattern, bytes);
  });
}

Result<void> read(CommandList& list, void* destination, Source source, std::size_t bytes) {
  return copy_and_wait(nullptr, list, destination, source, bytes);
}

Result<void> read(Profiler& profiler, CommandList& list, void* destination, Source source,
                  std::size_t bytes) {
  return copy_and_wait(&profiler, list, destination, source, bytes);
}

Result<void> write(CommandList& list, Destination destination, const void* source,
                   std::size_t bytes) {
  return copy_and_wait(nullptr, list, destination, source, bytes);
}

Result<void> write(Profiler& profiler, CommandList& list, Destination destination,
                   const void* source, std::size_t bytes) {
  return copy_and_wait(&profiler, list, destination, source, bytes);
}

}  // namespace oclze::ze
