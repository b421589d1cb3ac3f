#include "support/first_error.hpp"
#include "ze/fixture.hpp"

namespace oclze::test {
namespace {

/// Lets the device finish before what it uses is destroyed, also when a round stops early.
struct Drain {
  ze_event_handle_t never_signalled;
  ~Drain() {
    script().commands_per_query = SIZE_MAX;
    script().failing_call = 0;
    zeEventHostSynchronize(never_signalled, 1);
  }
};

void use_everything(ze_device_handle_t device, Profiler& profiler, ze_event_handle_t idle) {
  step(ze::device_info(device));
  step(ze::root_device(step(ze::sub_devices(device)).at(0)));
  const auto context = step(ze::create_context(device));
  const auto queue = step(ze::create_queue(context, device));
  const auto first = step(ze::build_from_spirv(context, device, spirv_kernels()));
  const auto program =
      step(ze::build_from_binary(context, device, step(ze::program_binary(first))));
  const auto original = step(ze::create_kernel(program, "scale"));
  step(ze::set_arguments(original, nullptr, 1));
  const auto kernel = step(ze::clone_kernel(original)).kernel;
  step(ze::kernel_resources(kernel));

  std::array<int, 2> words{};
  auto immediate = step(ze::create_command_list(context, device));
  auto regular = step(ze::create_command_list(context, device, ze::ListKind::regular));
  const Drain drain{idle};
  step(ze::select_metrics(immediate, {"EuActive"}));
  auto span = step(ze::start(profiler, immediate, "span"));
  for (int i = 0; i < 2; ++i) step(ze::enqueue(profiler, immediate, kernel, {8}));
  step(ze::copy(profiler, immediate, words.data(), &words[1], sizeof(int)));
  step(ze::stop(profiler, immediate, std::move(span)));

  for (int i = 0; i < 2; ++i) step(ze::enqueue(profiler, regular, kernel, {8}));
  if (zeCommandListClose(regular) != ZE_RESULT_SUCCESS) return;
  for (const std::size_t progress : {1UL, 2UL, SIZE_MAX}) {
    script().commands_per_query = progress;
    step(ze::execute(profiler, queue, regular));
  }
  step(profiler.sync(std::chrono::seconds(5)));
}

TEST_F(ZeStandin, EachCallFailsInTurn) {
  Workbench bench(tiled());
  ze_event_handle_t idle = bench.event();
  bench.list();  // What is remembered about the device is learnt without failures.
  must(configure_dump({.enabled = true}));
  set_warning_handler([](std::string_view /*message*/) {});
  const std::int64_t objects = observed().objects;

  std::size_t errors = 0;
  std::size_t round = 1;
  for (bool reached = true; reached; ++round) {
    standin::ze::reset();
    script().failing_call = round;
    Profiler profiler;
    if (const auto error = first_error([&] { use_everything(bench.device, profiler, idle); })) {
      ++errors;
      EXPECT_EQ(error->call, observed().failed_call) << error->message;
    }
    SCOPED_TRACE("call " + std::to_string(round) + ", " + observed().failed_call);
    std::size_t launches = 0;
    for (const auto& record : profiler.records()) {
      launches += record.shape ? 1U : 0U;
      if (record.name != "span") {
        EXPECT_EQ(record.duration_ns.value_or(10'000), 10'000U);
      }
    }
    EXPECT_EQ(launches, observed().launches);
    ASSERT_THAT(observed().violations, IsEmpty());
    ASSERT_EQ(observed().objects, objects);
    reached = !observed().failed_call.empty();
  }
  set_warning_handler({});
  EXPECT_GT(errors, 50U);
  EXPECT_GT(round - errors, 50U);
}

}  // namespace
}  // namespace oclze::test
