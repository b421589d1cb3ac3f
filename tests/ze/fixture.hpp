#pragma once

#include <oclze/oclze.hpp>

#include "standin/ze/script.hpp"
#include "support/results.hpp"
#include "support/sandbox.hpp"
#include "support/spirv_kernels.hpp"

namespace oclze::test {

using standin::ze::observed;
using standin::ze::script;

/// At the stand-in's usual 19.2 MHz.
inline constexpr std::uint64_t ticks_in_10_us = 192;

/// Gives a test the stand-in driver, and fails it if it leaks or breaks the specification.
class ZeStandin : public testing::Test {
 protected:
  ZeStandin() {
    sandbox.set("ZE_ENABLE_ALT_DRIVERS", ZE_STANDIN_PATH);
    sandbox.set("ZE_ENABLE_VALIDATION_LAYER", "1");
    sandbox.set("ZE_ENABLE_PARAMETER_VALIDATION", "1");
    must(ze::find_devices());  // The loader starts up, with calls of its own.
    must(configure_dump({}));
    standin::ze::reset();
  }
  ~ZeStandin() override {
    EXPECT_THAT(observed().violations, IsEmpty());
    if (!leaks_on_purpose) {
      EXPECT_EQ(observed().objects, objects_before);
    }
  }

  static ze_device_handle_t plain() { return must(ze::find_devices()).devices.at(0); }
  static ze_device_handle_t tiled() { return must(ze::find_devices()).devices.at(1); }
  static ze_device_handle_t with_timer(const standin::ze::Timer& timer) {
    standin::ze::add_device(timer);
    return must(ze::find_devices()).devices.back();
  }

  Sandbox sandbox;
  std::int64_t objects_before = observed().objects;
  bool leaks_on_purpose = false;
};

/// A kernel named "scale" with its arguments set, and all that it takes to launch it.
struct Workbench {
  explicit Workbench(ze_device_handle_t on) : device(on) {
    must(ze::set_arguments(kernel, nullptr, 2));
  }

  ze::CommandList list(ze::ListKind kind = ze::ListKind::immediate) const {
    return must(ze::create_command_list(context, device, kind));
  }

  void launch(ze::CommandList& on, const ze::LaunchEvents& with = {}) {
    must(ze::enqueue(profiler, on, kernel, {64}, with));
  }

  /// A closed regular list with this many launches.
  ze::CommandList recorded(int launches) {
    auto regular = list(ze::ListKind::regular);
    for (int i = 0; i < launches; ++i) launch(regular);
    zeCommandListClose(regular);
    return regular;
  }

  /// Waits, and gives the records so far. The next call gives only newer ones.
  std::vector<ProfileRecord> finish() {
    must(profiler.sync(std::chrono::seconds(5)));
    auto records = profiler.records();
    profiler.clear();
    return records;
  }

  /// An event of the caller's own.
  ze_event_handle_t event(ze_event_pool_flags_t flags = 0) {
    const ze_event_pool_desc_t pool{ZE_STRUCTURE_TYPE_EVENT_POOL_DESC, nullptr,
                                    flags | ZE_EVENT_POOL_FLAG_HOST_VISIBLE, 1};
    const ze_event_desc_t first{ZE_STRUCTURE_TYPE_EVENT_DESC};
    zeEventPoolCreate(context, &pool, 0, nullptr, pools.emplace_back().out());
    zeEventCreate(pools.back(), &first, events.emplace_back().out());
    return events.back();
  }

  ze_device_handle_t device;
  Profiler profiler;  // First, to outlive everything that it has timed.
  ze::Context context = must(ze::create_context(device));
  ze::Queue queue = must(ze::create_queue(context, device));
  ze::Program program = must(ze::build_from_spirv(context, device, spirv_kernels()));
  ze::Kernel kernel = must(ze::create_kernel(program, "scale"));
  std::vector<ze::EventPool> pools;
  std::vector<ze::Event> events;
};

/// With 0 for a record that has none.
inline std::vector<std::uint64_t> durations_of(const std::vector<ProfileRecord>& records) {
  std::vector<std::uint64_t> durations;
  durations.reserve(records.size());
  for (const auto& record : records) durations.push_back(record.duration_ns.value_or(0));
  return durations;
}

}  // namespace oclze::test
