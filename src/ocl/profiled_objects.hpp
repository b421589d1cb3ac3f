#pragma once

#include "base/key_table.hpp"
#include "ocl/event_clock.hpp"
#include "ocl/held_handles.hpp"
#include "ocl/info.hpp"
#include "ocl/kernel.hpp"
#include "ocl/root_devices.hpp"
#include "ocl/tracked_reader.hpp"
#include "profile/site.hpp"

namespace oclze::ocl {

/// What one thread of a linked profiler knows about the caller's queues and kernels.
///
/// The profiler sees no releases, and keeping a kernel alive would make a rebuild of its program
/// fail. A handle is therefore checked at each launch, unless the library itself holds it.
class ProfiledObjects {
 public:
  struct Queue {
    cl_device_id device = nullptr;
    const RootDevice* root = nullptr;
    bool in_order = false;
    BracketBudget brackets;
    /// The last marker that `track` put on the queue, and the backlog whose clock it is for. The
    /// pointers are weak, so that the marker does not keep its queue alive.
    std::weak_ptr<Marker> marker;
    std::weak_ptr<Backlog> marked_for;
    std::uint64_t marked_at_ns = 0;
  };

  struct Kernel {
    /// The serial of the handle while the library holds it, or else 0.
    std::uint64_t serial = 0;
    std::string name;
    std::uint64_t name_key = 0;
    cl_program program = nullptr;
    /// If the device is not null, what follows holds for launches on it.
    cl_device_id device = nullptr;
    SharedSubject subject;
    std::optional<std::uint64_t> local_bytes;
    bool may_have_local_arguments = true;
  };

  /// The local memory is that of this launch.
  struct Description {
    const SharedSubject& subject;
    std::optional<std::uint64_t> local_bytes;
  };

  /// Gives null if the queue is not known as it is now.
  Queue* find_queue(const Dispatch& cl, cl_command_queue handle) {
    cl_device_id device = nullptr;
    cl.clGetCommandQueueInfo(handle, CL_QUEUE_DEVICE, size_of<cl_device_id>, &device, nullptr);
    const auto* known = queues_.find(Key().add_address(handle).value());
    return known != nullptr && (*known)->device == device ? known->get() : nullptr;
  }
  [[gnu::noinline]] Result<Queue*> queue(const Dispatch& cl, cl_command_queue handle);
  /// Says whether to read the host's clock around a launch.
  static bool brackets(const Dispatch& cl, cl_command_queue handle, Queue& queue,
                       std::uint64_t tick_ns) {
    if (queue.in_order && !queue.brackets.take(tick_ns)) return false;
    // The order only says how far a sweep looks, so it is enough to check it now and then.
    queue.in_order = is_in_order(cl, handle);
    return true;
  }

  Kernel& kernel(const Dispatch& cl, cl_kernel handle) {
    Kernel& known = kernels_[Key().add_address(handle).value()];
    const std::uint64_t serial = held_handles::serial_of(handle);
    if (serial == 0 || serial != known.serial) identify(cl, handle, serial, known);
    return known;
  }
  Description describe(const Dispatch& cl, cl_kernel handle, Kernel& kernel, const Queue& queue) {
    if (kernel.device != queue.device) return describe_anew(cl, handle, kernel, queue);
    return {kernel.subject, kernel.may_have_local_arguments
                                ? local_bytes_of(cl, handle, queue.device)
                                : kernel.local_bytes};
  }

 private:
  /// The kernels that have the same name, program handle, device and resources.
  struct Lookalike {
    SharedSubject subject;
    unsigned descriptions = 0;
  };

  [[gnu::noinline]] static bool is_in_order(const Dispatch& cl, cl_command_queue handle);
  [[gnu::noinline]] void identify(const Dispatch& cl, cl_kernel handle, std::uint64_t serial,
                                  Kernel& known);
  [[gnu::noinline]] Description describe_anew(const Dispatch& cl, cl_kernel handle, Kernel& kernel,
                                              const Queue& queue);

  KeyTable<std::unique_ptr<Queue>, 256> queues_;
  KeyTable<Kernel> kernels_;
  KeyTable<Lookalike> lookalikes_;
  std::string name_buffer_;
};

}  // namespace oclze::ocl
