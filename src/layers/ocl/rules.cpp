// Changes the launches that a tuning file or a replacement names. A launch that the driver refuses
// once it is changed is made as the program asked, and the rule has failed.

#include <mutex>

#include "layers/common/recorder.hpp"
#include "layers/common/references.hpp"
#include "layers/ocl/kernel_states.hpp"
#include "layers/ocl/launch_shape.hpp"
#include "layers/ocl/programs.hpp"
#include "layers/ocl/twins.hpp"
#include "ocl/info.hpp"

namespace oclze::ocl_layer::rules {
namespace {

namespace changes = recorder::changes;
using changes::Rule;

Table next;
Dispatch below;

/// What the rules mean for one of the program's kernels on one device.
struct Ruled {
  changes::Rules rules;
  /// Threads may launch one kernel at once, and its twin takes the arguments at each launch.
  std::mutex mutex;
  std::map<const Rule*, Result<ocl::Owned<cl_kernel>>> twins;

  /// Needs the mutex.
  Result<cl_kernel> twin_of(cl_kernel kernel, const Rule& rule, cl_device_id device) {
    auto found = twins.find(&rule);
    if (found == twins.end())
      found = twins.emplace(&rule, make_twin(below, rule, kernel, device)).first;
    if (!found->second) return found->second.error();
    return found->second->get();
  }
};

using RuledByDevice = std::map<cl_device_id, std::shared_ptr<Ruled>>;
auto& ruled_kernels() { return immortal<recorder::ByHandle<cl_kernel, RuledByDevice>>(); }

template <class Handle>
auto& references() {
  return immortal<recorder::References<Handle>>();
}

std::shared_ptr<Ruled> ruled(cl_kernel kernel, cl_device_id device) {
  auto known = ruled_kernels().read(kernel, [&](const RuledByDevice& all) {
    return all.contains(device) ? all.at(device) : nullptr;
  });
  if (known) return known;
  known = std::make_shared<Ruled>();
  const auto name = ocl::info<std::string>(driver, kernel, CL_KERNEL_FUNCTION_NAME);
  if (!name) return known;
  known->rules = changes::rules_for(*name, input_of(kernel, device),
                                    ocl::identify(driver, device).value_or({}).name);
  ruled_kernels().change(
      kernel, [&](RuledByDevice& all) { known = all.try_emplace(device, known).first->second; });
  return known;
}

/// A launch as a rule has changed it.
struct Changed {
  std::shared_ptr<Ruled> owner;
  std::unique_lock<std::mutex> lock;
  const Rule* rule = nullptr;
  cl_kernel kernel = nullptr;
  std::optional<Range> local;
};

Result<void> prepare(Changed& changed, cl_device_id device, const LaunchShape& shape) {
  changed.local = OCLZE_TRY(changes::local_under(*changed.rule, shape));
  if (!changed.rule->needs_build()) return {};
  changed.lock = std::unique_lock(changed.owner->mutex);
  cl_kernel twin = OCLZE_TRY(changed.owner->twin_of(changed.kernel, *changed.rule, device));
  return copy_state(std::exchange(changed.kernel, twin), twin, next);
}

std::optional<Changed> changed_launch(cl_command_queue queue, cl_kernel kernel,
                                      const LaunchShape& shape) {
  const auto device = ocl::info<cl_device_id>(driver, queue, CL_QUEUE_DEVICE);
  if (!device) return std::nullopt;
  Changed changed{.owner = ruled(kernel, *device), .kernel = kernel};
  changed.rule = changes::choose(changed.owner->rules, shape);
  if (changed.rule == nullptr) return std::nullopt;
  const auto prepared = prepare(changed, *device, shape);
  if (prepared) return changed;
  changed.rule->failed(to_string(prepared.error()));
  return std::nullopt;
}

/// `enqueue(kernel, local)` makes the program's call with those two arguments.
template <class Enqueue>
cl_int launch_under_rules(cl_command_queue queue, cl_kernel kernel, cl_uint dimensions,
                          const size_t* global, const size_t* local, const Enqueue& enqueue) {
  std::optional<Changed> changed;
  if (const auto shape = valid_shape(dimensions, global, local))
    recorder::shielded([&] { changed = changed_launch(queue, kernel, *shape); });
  if (!changed) return enqueue(kernel, local);
  const cl_int refusal =
      enqueue(changed->kernel, changed->local ? changed->local->data() : nullptr);
  if (refusal == CL_SUCCESS) return changed->rule->applied(), refusal;
  const cl_int status = enqueue(kernel, local);
  if (status == CL_SUCCESS)
    recorder::shielded([&] {
      changed->rule->failed("the driver refused the changed launch with " +
                            ocl::status_name(refusal));
    });
  return status;
}

/// A program may choose its groups by what a kernel allows, so a replacement answers for itself.
cl_kernel answering_for(cl_kernel kernel, cl_device_id device) noexcept {
  cl_kernel answering = kernel;
  recorder::shielded([&] {
    const auto devices = ocl::context_devices(driver, kernel).value_or({});
    if (device == nullptr && devices.size() == 1) device = devices[0];
    if (std::ranges::count(devices, device) == 0) return;
    const auto known = ruled(kernel, device);
    if (known->rules.empty() || !known->rules[0]->code) return;
    const std::lock_guard lock(known->mutex);
    answering = known->twin_of(kernel, *known->rules[0], device).value_or(kernel);
  });
  return answering;
}

void hook_lifetimes(Table& table) {
  table.clRetainKernel = [](cl_kernel kernel) {
    recorder::shielded([&] { references<cl_kernel>().retain(kernel); });
    return next.clRetainKernel(kernel);
  };
  table.clReleaseKernel = [](cl_kernel kernel) {
    recorder::shielded([&] {
      if (references<cl_kernel>().release(kernel)) ruled_kernels().take(kernel);
    });
    return next.clReleaseKernel(kernel);
  };
  table.clRetainContext = [](cl_context context) {
    recorder::shielded([&] { references<cl_context>().retain(context); });
    return next.clRetainContext(context);
  };
  table.clReleaseContext = [](cl_context context) {
    recorder::shielded([&] {
      if (references<cl_context>().release(context)) forget_twins_of(context);
    });
    return next.clReleaseContext(context);
  };
}

void note_unchangeable(cl_kernel kernel, const char* reason) noexcept {
  recorder::shielded([&] {
    for (cl_device_id device : ocl::context_devices(driver, kernel).value_or({})) {
      const auto known = ruled(kernel, device);
      for (const Rule* rule : known->rules)
        rule->code ? rule->failed(reason) : rule->left_out(reason);
    }
  });
}

}  // namespace

void add_to(Table& table) {
  if (!changes::has_rules()) return;
  next = table;
  below = dispatch_of(table);
  hook_lifetimes(table);
  table.clEnqueueNDRangeKernel = [](cl_command_queue queue, cl_kernel kernel, cl_uint dimensions,
                                    const size_t* offset, const size_t* global, const size_t* local,
                                    auto... events) {
    return launch_under_rules(queue, kernel, dimensions, global, local,
                              [&](cl_kernel launched, const size_t* group) {
                                return next.clEnqueueNDRangeKernel(
                                    queue, launched, dimensions, offset, global, group, events...);
                              });
  };
  table.clEnqueueTask = [](cl_command_queue queue, cl_kernel kernel, auto... events) {
    const size_t one = 1;
    return launch_under_rules(queue, kernel, 1, &one, &one,
                              [&](cl_kernel launched, const size_t* /*group*/) {
                                return next.clEnqueueTask(queue, launched, events...);
                              });
  };
  table.clGetKernelWorkGroupInfo = [](cl_kernel kernel, cl_device_id device, auto... rest) {
    return next.clGetKernelWorkGroupInfo(
        changes::has_twins() ? answering_for(kernel, device) : kernel, device, rest...);
  };
  table.by_name.clEnqueueNDCountKernelINTEL = [](cl_command_queue queue, cl_kernel kernel,
                                                 auto... rest) {
    note_unchangeable(kernel, "it is launched as one of Intel's concurrent kernels");
    return next.by_name.clEnqueueNDCountKernelINTEL(queue, kernel, rest...);
  };
  table.by_name.clCommandNDRangeKernelKHR = [](CommandBuffer buffer, cl_command_queue queue,
                                               const void* properties, cl_kernel kernel,
                                               auto... rest) {
    note_unchangeable(kernel, "it is launched in a command buffer");
    return next.by_name.clCommandNDRangeKernelKHR(buffer, queue, properties, kernel, rest...);
  };
}

}  // namespace oclze::ocl_layer::rules
