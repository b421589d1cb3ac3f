// The Level Zero twin of ocl_launch. Without an Intel GPU, run it as:
//   oclze simulate tgllp -- ze_launch

#include <cstdio>
#include <numeric>
#include <string>

#include <oclze/oclze.hpp>

#include "common.hpp"

namespace ze = oclze::ze;

namespace {

alignas(4) constexpr unsigned char spirv[] = {
#include "saxpy.spv.inc"
};

constexpr std::size_t items = 1 << 16;
constexpr std::size_t bytes = items * sizeof(float);
constexpr int launches = 20;

oclze::Result<ze_device_handle_t> choose_device() {
  const auto found = must(ze::find_devices());
  if (!found.devices.empty()) return found.devices.front();
  return oclze::Error{
      oclze::ErrorKind::unsupported,
      "no Level Zero GPU; try 'oclze simulate tgllp -- ze_launch' or 'oclze doctor'"};
}

float* floats_in(const ze::Usm& memory) { return static_cast<float*>(memory.get()); }

}  // namespace

int main() {
  ze_device_handle_t device = must(choose_device());
  const oclze::DeviceInfo info = must(ze::device_info(device));
  const oclze::EuCount eus = must(ze::eu_count(device));
  std::printf("%s: EU count %u, from %s\n", info.name.c_str(), eus.count,
              std::string(to_string(eus.source)).c_str());

  const ze::Context context = must(ze::create_context(device));
  const ze::Queue queue = must(ze::create_queue(context, device));
  const ze::Program program = must(ze::build_from_spirv(context, device, spirv));
  const ze::Kernel original = must(ze::create_kernel(program, "saxpy"));
  const ze::Kernel saxpy = must(ze::clone_kernel(original)).kernel;

  const ze::Usm x = must(ze::allocate(context, device, oclze::MemoryKind::host, bytes));
  const ze::Usm y = must(ze::allocate(context, device, oclze::MemoryKind::host, bytes));
  std::iota(floats_in(x), floats_in(x) + items, 0.0F);

  // An immediate list runs each command at once.
  oclze::Profiler profiler;
  ze::CommandList immediate = must(ze::create_command_list(context, device));
  const float one = 1;
  must(ze::fill(profiler, immediate, y, {&one, sizeof one}, bytes));
  must(profiler.sync());

  // A regular list is recorded once, and gives a record each time it is executed.
  ze::CommandList step = must(ze::create_command_list(context, device, ze::ListKind::regular));
  must(ze::launch(profiler, step, saxpy, {items}, 2.0F, x, y));
  must(ze::close(step));
  for (int i = 0; i < launches; ++i) must(ze::execute(profiler, queue, step));
  must(profiler.sync());

  if (!report_saxpy(info, floats_in(x), floats_in(y), items, launches)) return EXIT_FAILURE;
  std::printf("Binary: %zu bytes\n", must(ze::kernel_binary(saxpy)).size());
  if (const auto isa = ze::kernel_isa(saxpy)) std::printf("ISA: %zu bytes\n", isa->size());
  std::printf("\n%s", profiler.count_table().c_str());
}
