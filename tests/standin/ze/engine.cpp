#include <limits>
#include <thread>

#include "standin/ze/objects.hpp"

namespace standin::ze {
namespace {

std::vector<Engine*>& engines() {
  static auto* const instance = new std::vector<Engine*>();
  return *instance;
}

std::uint64_t next_duration() {
  auto& scripted = script().durations;
  if (scripted.empty()) return script().usual_duration;
  const std::uint64_t duration = scripted.front();
  scripted.pop_front();
  return duration;
}

void signal(ze_event_handle_t event, ze_device_handle_t device, bool spread, std::uint64_t start,
            std::uint64_t duration) {
  expect(!event->signalled || !event->has(ZE_EVENT_POOL_FLAG_KERNEL_TIMESTAMP),
         "a timestamp event was signalled again without a reset");
  const auto stamps = [&](std::uint64_t ticks) {
    const std::uint64_t mask = ~std::uint64_t{0} >> (64 - device->timer.kernel_valid_bits);
    // The context's clock has its own origin, and stands still for a part of the time.
    return ze_kernel_timestamp_result_t{{start & mask, (start + ticks) & mask}, {7, 7 + ticks / 2}};
  };
  event->signalled = true;

  // Of n tiles, the first is done after an nth of the time.
  const std::size_t tiles = spread ? std::max<std::size_t>(device->tiles.size(), 1) : 1;
  for (std::size_t i = 0; i < event->packets.size(); ++i) {
    event->packets[i] = stamps(duration / tiles * (i % tiles + 1));
  }
  event->whole = event->forgot_packets ? event->packets.front() : stamps(duration);
}

bool run_next(Engine& engine) {
  if (engine.waiting.empty()) return false;
  if (!std::ranges::all_of(engine.waiting.front().waits, &_ze_event_handle_t::signalled))
    return false;
  const Command command = std::move(engine.waiting.front());
  engine.waiting.pop_front();

  const bool is_real = follow_real_clock();
  const std::uint64_t start =
      script().now + (command.takes_time ? static_cast<std::uint64_t>(script().latency) : 0);
  std::uint64_t duration = command.takes_time ? next_duration() : 0;
  script().now = start + duration;
  if (command.action) command.action();
  if (is_real && follow_real_clock()) duration = script().now - start;
  if (ze_event_handle_t event = command.signal) {
    signal(event, engine.device, command.is_kernel, start, duration);
    event->signalled = command.use == event->latest_use;
  }
  for (Object* object : command.needs) --object->uses;
  return true;
}

/// Gives how many commands ran.
std::size_t run(std::size_t budget) {
  std::size_t ran = 0;
  for (std::size_t before = SIZE_MAX; ran != before;) {
    before = ran;
    for (Engine* engine : engines()) {
      while (ran < budget && run_next(*engine)) ++ran;
    }
  }
  return ran;
}

}  // namespace

bool follow_real_clock() {
  static const char* const rate = std::getenv("ZE_STANDIN_CLOCK");
  if (rate == nullptr) return false;
  const std::chrono::duration<double> now = std::chrono::steady_clock::now().time_since_epoch();
  script().now = static_cast<std::uint64_t>(now.count() * std::stod(rate) *
                                            static_cast<double>(Timer().hertz));
  return true;
}

Engine::Engine(ze_device_handle_t on) : device(on) { engines().push_back(this); }

Engine::~Engine() { std::erase(engines(), this); }

void Engine::submit(Command command, std::initializer_list<Object*> owners) {
  command.needs.insert(command.needs.end(), owners);
  command.needs.insert(command.needs.end(), command.waits.begin(), command.waits.end());
  if (command.signal != nullptr) command.needs.push_back(command.signal);
  for (Object* object : command.needs) ++object->uses;
  if (command.is_kernel) ++observations().launches;
  waiting.push_back(std::move(command));
}

ze_result_t wait_until(const std::function<bool()>& done, std::uint64_t timeout) {
  if (script().device_lost) return ZE_RESULT_ERROR_DEVICE_LOST;
  const bool is_patient =
      (script().has_other_threads || follow_real_clock()) && timeout == UINT64_MAX;
  for (int naps = is_patient ? 10'000 : 0;; --naps) {
    while (!done() && run(script().commands_per_query) > 0 && timeout > 0) {
    }
    if (done() || naps == 0) break;
    mutex().unlock();
    std::this_thread::sleep_for(std::chrono::milliseconds(1));
    mutex().lock();
  }
  if (done()) return ZE_RESULT_SUCCESS;
  expect(timeout != std::numeric_limits<std::uint64_t>::max(), "the host would wait for ever");
  return ZE_RESULT_NOT_READY;
}

}  // namespace standin::ze
