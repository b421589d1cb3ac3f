#include "ocl/fixture.hpp"
#include "support/first_error.hpp"

namespace oclze::test {
namespace {

void use_everything(cl_device_id device, Profiler& profiler) {
  step(ocl::device_info(device));
  step(ocl::eu_count(device));
  step(ocl::root_device(step(ocl::sub_devices(device)).at(0)));
  const auto context = step(ocl::create_context(device));
  step(ocl::check_device(device, context));
  const auto queue = step(ocl::create_queue(context, device));

  const auto first = step(ocl::build_from_source(context, device, "add int"));
  step(ocl::dump_program(first, device));
  const auto binary = step(ocl::program_binary(first, device));
  const auto program = step(ocl::build_from_binary(context, device, binary));
  const auto kernel = step(ocl::clone_kernel(step(ocl::create_kernel(program, "add")))).kernel;
  step(ocl::kernel_arguments(kernel));
  step(ocl::kernel_resources(kernel, device));
  step(ocl::kernel_isa(kernel, device));

  auto span = step(ocl::start(profiler, queue, "span"));
  step(ocl::launch(profiler, queue, kernel, {8}, 1));
  ocl::Event event;
  step(ocl::enqueue(profiler, queue, kernel, {8}, {.signal = event.out()}));
  step(ocl::track(profiler, event, "tracked"));
  step(ocl::stop(profiler, std::move(span)));
}

std::uint64_t launches_counted(const Profiler& profiler) {
  std::uint64_t calls = 0;
  for (const auto& kernel : profiler.statistics()) {
    if (kernel.name != "span" && kernel.name != "tracked") calls += kernel.calls;
  }
  return calls;
}

TEST_F(OclStandin, EachCallFailsInTurn) {
  cl_device_id device = named("tiled");
  must(configure_dump({.enabled = true}));
  set_warning_handler([](std::string_view /*message*/) {});

  std::size_t errors = 0;
  std::size_t round = 1;
  for (bool reached = true; reached; ++round) {
    standin::ocl::reset();
    script().failing_call = round;
    {
      Profiler profiler;
      if (const auto error = first_error([&] { use_everything(device, profiler); })) {
        ++errors;
        EXPECT_EQ(error->call, observed().failed_call) << error->message;
        EXPECT_THAT(error->message, HasSubstr("CL_OUT_OF_RESOURCES"));
      }
      must(profiler.sync(std::chrono::seconds(5)));
      EXPECT_EQ(launches_counted(profiler), observed().launches) << observed().failed_call;
    }
    ASSERT_EQ(observed().references, 0) << "call " << round << ", " << observed().failed_call;
    reached = !observed().failed_call.empty();
  }
  set_warning_handler({});

  EXPECT_GT(errors, 100U);
  EXPECT_GT(round - errors, 100U);  // Most of the dump's and the profiler's calls cost no error.
  for (const auto& id : names_in("oclze-dump/builds")) {
    EXPECT_THAT(names_in("oclze-dump/builds/" + id), Contains("manifest.json"));
  }
}

TEST_F(OclStandin, AFailureDuringDiscoveryLeavesANote) {
  const auto find = [] { return must(ocl::find_devices(DeviceType::any, VendorFilter::any)); };
  find();
  const std::size_t calls = observed().calls;
  for (std::size_t call = 1; call <= calls; ++call) {
    standin::ocl::reset();
    script().failing_call = call;
    const auto found = find();
    EXPECT_GE(found.devices.size(), 4U);
    if (found.devices.size() < 7) {
      EXPECT_THAT(found.notes, Contains(HasSubstr(observed().failed_call + " failed")));
    }
  }
}

}  // namespace
}  // namespace oclze::test
