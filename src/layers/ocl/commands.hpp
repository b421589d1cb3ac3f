#pragma once

#include "ocl_layer/layer.hpp"
#include "ocl_layer/queues.hpp"

namespace oclze::ocl_layer {

/// Carries one of the program's commands from just before the driver's call to just after it.
class Enqueue {
 public:
  /// `begin` is given the Queue, and writes the command's record.
  template <class Begin>
  Enqueue(cl_command_queue queue, cl_event* programs_event, Begin&& begin) noexcept
      : programs_event_(programs_event) {
    if (recorder::paused()) return;
    recorder::shielded([&] {
      queue_ = find_queue(queue);
      if (queue_) slot_ = begin(*queue_);
    });
    before_ns_ = host_time_ns();
  }

  /// What to pass the driver for the command's event.
  cl_event* event() {
    return programs_event_ == nullptr && timed() ? &own_event_ : programs_event_;
  }

  /// Takes the driver's answer, and gives it back.
  cl_int finish(cl_int status, bool blocking = false) noexcept;

 private:
  bool timed() const { return slot_ && !queue_->simulated; }

  cl_event* programs_event_;
  cl_event own_event_ = nullptr;
  std::shared_ptr<const Queue> queue_;
  trace::Slot slot_;
  std::uint64_t before_ns_ = 0;
};

trace::Site site_on(const Queue& queue, trace::Activity activity, std::string name);

struct Transfer {
  /// A string literal.
  const char* name;
  trace::Direction direction;
  std::optional<std::uint64_t> bytes;
};

/// Records a command that moves data. `describe` gives its Transfer, and `call` enqueues it, given
/// where to put its event.
template <class Describe, class Call>
cl_int record_transfer(cl_command_queue handle, cl_bool blocking, cl_event* event,
                       Describe&& describe, Call&& call) {
  Enqueue command(handle, event, [&](const Queue& queue) {
    const Transfer transfer = describe();
    const std::array<std::uint64_t, 3> key{reinterpret_cast<std::uintptr_t>(transfer.name),
                                           queue.number,
                                           static_cast<std::uint64_t>(transfer.direction)};
    const auto site = [&] {
      std::optional described = site_on(queue, trace::Activity::transfer, transfer.name);
      described->direction = transfer.direction;
      return described;
    };
    return recorder::begin(Hasher().add(key), site, transfer.bytes);
  });
  return command.finish(call(command.event()), blocking != CL_FALSE);
}

/// Empty if the filters leave the kernel out.
std::optional<trace::Site> kernel_site(const Queue& queue, cl_kernel kernel, cl_uint dimensions,
                                       const size_t* global, const size_t* local);

}  // namespace oclze::ocl_layer
