// Puts the copies and the gates around the launches that are captured.

#include <cstdlib>

#include "base/add_once.hpp"
#include "base/error.hpp"
#include "layers/common/recorder.hpp"
#include "layers/ocl/capture/copies.hpp"
#include "layers/ocl/capture/events.hpp"
#include "layers/ocl/launch_shape.hpp"
#include "layers/ocl/programs.hpp"
#include "ocl/info.hpp"
#include "ocl/kernel.hpp"

namespace oclze::ocl_layer::capturing {
namespace {

using captures::Phase;

/// The arguments of a call that launches a kernel.
struct LaunchCall {
  cl_command_queue queue;
  cl_kernel kernel;
  cl_uint dimensions;
  const size_t* offset;
  const size_t* global;
  const size_t* local;
  cl_uint wait_count;
  const cl_event* waits;
  /// Says why a launch by this call cannot be captured, or is null.
  const char* obstacle = nullptr;
};

std::optional<std::string> name_if_requested(cl_kernel kernel) {
  auto name = if_known(ocl::info<std::string>(driver, kernel, CL_KERNEL_FUNCTION_NAME));
  return name && captures::is_named(*name) ? name : std::nullopt;
}

/// Gives nothing for a kernel that no request names.
std::optional<captures::Launched> launched_by(const LaunchCall& call) {
  const auto name = name_if_requested(call.kernel);
  const auto shape = valid_shape(call.dimensions, call.global, call.local);
  if (!name || !shape || (call.wait_count == 0) != (call.waits == nullptr)) return std::nullopt;
  const auto device = ocl::info<cl_device_id>(driver, call.queue, CL_QUEUE_DEVICE);
  if (!device) return std::nullopt;
  return captures::Launched{*name, input_of(call.kernel, *device), *device, *shape};
}

bool has_program_variables(cl_kernel kernel, cl_device_id device) {
  return ocl::info<size_t>(driver, ocl::program_of(driver, kernel), device,
                           CL_PROGRAM_BUILD_GLOBAL_VARIABLE_TOTAL_SIZE)
             .value_or(0) > 0;
}

Result<std::shared_ptr<Copies>> prepare(const LaunchCall& call, cl_device_id device,
                                        captures::Draft& draft) {
  if (call.obstacle != nullptr) return make_error(ErrorKind::unsupported, "{}", call.obstacle);
  if (!OCLZE_TRY(ocl::platform_of(driver, device)).version.at_least({1, 2}))
    return make_error(ErrorKind::unsupported, "the platform is older than OpenCL 1.2");
  cl_context context = OCLZE_TRY(ocl::info<cl_context>(driver, call.queue, CL_QUEUE_CONTEXT));
  if (call.offset != nullptr)
    std::copy_n(call.offset, call.dimensions, draft.launch.offset.begin());
  const auto& units = draft.launch.program.units;
  if (!units.empty() && units[0].kind != InputKind::spirv &&
      has_program_variables(call.kernel, device))
    add_once(draft.launch.missing, captures::program_variables);

  const KernelState state = state_of(call.kernel);
  auto objects = OCLZE_TRY(add_arguments(call.kernel, state, draft));
  OCLZE_TRY(draft.check_room());
  if (!state.exec_info.empty() || draft.has_allocations())
    draft.add_spare_allocations(context, device);
  OCLZE_TRY(draft.stage([](const captures::Staged& staged) {
    return std::shared_ptr<void>(std::calloc(staged.memory.size, 1), std::free);
  }));
  return Copies::create(call.queue, context, std::move(objects), draft.staged);
}

/// Enqueues the copies of the inputs, and starts the job. Gives null if there is no capture.
std::shared_ptr<Copies> begin(const LaunchCall& call, const captures::Launched& launched,
                              std::uint64_t number) {
  auto* device = static_cast<cl_device_id>(const_cast<void*>(launched.device));
  captures::Draft draft(launched, ocl::device_info(driver, device));
  draft.launch.number = number;
  auto copies = prepare(call, device, draft);
  if (!copies) {
    captures::record_refusal(std::move(draft), copies.error().message);
    return nullptr;
  }
  captures::start_job(std::move(draft), *copies, nullptr);
  (*copies)->enqueue_before({call.waits, call.wait_count});
  return *std::move(copies);
}

/// Enqueues the copies of the outputs, and a marker that has clFinish wait until they are stored.
/// The program's event is the gate and not that marker, since PoCL's markers wait for all earlier
/// commands of an out-of-order queue.
void end(Copies& copies, cl_command_queue queue, cl_event launch, cl_event* programs) {
  copies.enqueue_after(launch);
  cl_event gate = copies.gate(Phase::after);
  driver.clEnqueueMarkerWithWaitList(queue, 1, &gate, nullptr);
  if (programs != nullptr && copies.is_open(Phase::after)) {
    *programs = launch;
    return;
  }
  if (programs != nullptr) *programs = posing_as(gate, launch);
  next.clReleaseEvent(launch);
}

/// `enqueue(count, waits, event)` makes the program's call with those three arguments.
template <class Enqueue>
cl_int launch_with(const LaunchCall& call, cl_event* event, const Enqueue& enqueue) {
  std::optional<captures::Launched> launched;
  std::shared_ptr<Copies> copies;
  std::vector<cl_event> waits;
  recorder::shielded([&] {
    launched = launched_by(call);
    const auto number = launched ? captures::count(*launched) : std::nullopt;
    if (!number) return;
    waits.assign(call.waits, call.waits + call.wait_count);
    waits.push_back(nullptr);
    copies = begin(call, *launched, *number);
  });
  cl_event own = nullptr;
  if (copies) waits.back() = copies->gate(Phase::before);
  const cl_int status = copies ? enqueue(static_cast<cl_uint>(waits.size()), waits.data(), &own)
                               : enqueue(call.wait_count, call.waits, event);
  if (status != CL_SUCCESS && launched) recorder::shielded([&] { captures::uncount(*launched); });
  if (copies)
    status == CL_SUCCESS ? end(*copies, call.queue, own, event) : copies->enqueue_after(nullptr);
  return status;
}

cl_int launch_range(cl_command_queue queue, cl_kernel kernel, cl_uint dimensions,
                    const size_t* offset, const size_t* global, const size_t* local, cl_uint count,
                    const cl_event* waits, cl_event* event) {
  return launch_with({queue, kernel, dimensions, offset, global, local, count, waits}, event,
                     [&](auto... events) {
                       return next.clEnqueueNDRangeKernel(queue, kernel, dimensions, offset, global,
                                                          local, events...);
                     });
}

cl_int launch_task(cl_command_queue queue, cl_kernel kernel, cl_uint count, const cl_event* waits,
                   cl_event* event) {
  const size_t one = 1;
  return launch_with({queue, kernel, 1, nullptr, &one, &one, count, waits}, event,
                     [&](auto... events) { return next.clEnqueueTask(queue, kernel, events...); });
}

cl_int launch_groups(cl_command_queue queue, cl_kernel kernel, cl_uint dimensions,
                     const size_t* offset, const size_t* groups, const size_t* local, cl_uint count,
                     const cl_event* waits, cl_event* event) {
  return launch_with({queue, kernel, dimensions, offset, groups, local, count, waits,
                      "it is one of Intel's concurrent kernels"},
                     event, [&](auto... events) {
                       return next.by_name.clEnqueueNDCountKernelINTEL(
                           queue, kernel, dimensions, offset, groups, local, events...);
                     });
}

}  // namespace

void add_to(Table& table) {
  if (!captures::are_wanted()) return;
  next = table;
  hook_objects(table);
  hook_events(table);
  table.clEnqueueNDRangeKernel = launch_range;
  table.clEnqueueTask = launch_task;
  table.by_name.clEnqueueNDCountKernelINTEL = launch_groups;
  table.by_name.clCommandNDRangeKernelKHR = [](CommandBuffer buffer, cl_command_queue queue,
                                               const void* properties, cl_kernel kernel,
                                               auto... rest) {
    recorder::shielded([&] {
      if (const auto name = name_if_requested(kernel))
        recorder::note(
            fmt::format("the launches of '{}' in a command buffer cannot be captured", *name));
    });
    return next.by_name.clCommandNDRangeKernelKHR(buffer, queue, properties, kernel, rest...);
  };
}

}  // namespace oclze::ocl_layer::capturing
