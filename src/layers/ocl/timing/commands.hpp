#pragma once

#include "layers/ocl/timing/hooks.hpp"
#include "layers/ocl/timing/queues.hpp"

namespace oclze::ocl_layer::timing {

/// Carries one of the program's commands from just before the driver's call to just after it.
class Enqueue {
 public:
  /// `begin(queue)` writes the command's record.
  template <class Begin>
  Enqueue(cl_command_queue queue, cl_event* programs_event, Begin&& begin) noexcept
      : programs_event_(programs_event), queue_(find_queue(queue)) {
    if (!queue_) return;
    if (programs_event != nullptr) queue_->backlog->expose();
    if (!recorder::paused()) recorder::shielded([&] { slot_ = begin(*queue_); });
    if (slot_) start();
  }

  /// Gives the address at which the driver should store the command's event.
  cl_event* event() { return programs_event_ == nullptr && timed_ ? &own_event_ : programs_event_; }

  /// Records whether the driver accepted the command, and returns `status` unchanged.
  [[gnu::always_inline]] cl_int finish(cl_int status, bool blocking = false) noexcept {
    const std::uint64_t returned_ns = bracketed_ ? host_time_ns() : 0;
    slot_.set_state(status == CL_SUCCESS ? trace::State::accepted : trace::State::refused);
    if (status != CL_SUCCESS) return status;
    recorder::shielded([&] {
      if (slot_) follow(returned_ns);
      if (blocking && queue_) queue_->backlog->collect_with_dependencies();
    });
    return status;
  }

 private:
  /// Reading the host's clock would be the most expensive part of a launch. A timed launch gets its
  /// times from the driver, so the clock is read around only one call in each scheduler tick. That
  /// is enough to relate the driver's clock to the host's.
  void start() {
    timed_ = !queue_->simulated && slot_.pick() != Pick::passed_over;
    if (!timed_) return slot_.set_queued_ns(host_time_ns());
    tick_ns_ = host_tick_ns();
    bracketed_ = recorder::times_host_calls() ||
                 tick_ns_ != queue_->recent_tick.load(std::memory_order_relaxed);
    if (!bracketed_) return;
    began_ns_ = host_time_ns();
    slot_.set_queued_ns(began_ns_);
  }
  void follow(std::uint64_t returned_ns);

  cl_event* programs_event_;
  cl_event own_event_ = nullptr;
  std::shared_ptr<const Queue> queue_;
  trace::Slot slot_;
  std::uint64_t tick_ns_ = 0;
  std::uint64_t began_ns_ = 0;
  bool timed_ = false;
  bool bracketed_ = false;
};

trace::Site site_on(const Queue& queue, trace::Activity activity, std::string name);

struct Transfer {
  /// The function's name, whose address must stay valid.
  const char* name;
  trace::Direction direction;
  std::optional<std::uint64_t> bytes;
};

inline Transfer migration(const char* name, cl_mem_migration_flags flags,
                          std::optional<std::uint64_t> bytes) {
  const bool to_host = (flags & CL_MIGRATE_MEM_OBJECT_HOST) != 0;
  const bool moves_data = (flags & CL_MIGRATE_MEM_OBJECT_CONTENT_UNDEFINED) == 0;
  return {name, to_host ? trace::Direction::to_host : trace::Direction::to_device,
          moves_data ? bytes : 0};
}

/// Records a command that moves data. `describe` gives its Transfer, and `call` enqueues it, given
/// where to put its event.
template <class Describe, class Call>
cl_int record_transfer(cl_command_queue handle, cl_bool blocking, cl_event* event,
                       Describe&& describe, Call&& call) {
  Enqueue command(handle, event, [&](const Queue& queue) {
    const Transfer transfer = describe();
    recorder::Key key;
    key.add_address(transfer.name)
        .add(queue.number)
        .add(static_cast<std::uint64_t>(transfer.direction));
    const auto site = [&] {
      std::optional described = site_on(queue, trace::Activity::transfer, transfer.name);
      described->direction = transfer.direction;
      return described;
    };
    return recorder::begin(key, site, queue.recent_ns, transfer.bytes);
  });
  return command.finish(call(command.event()), blocking != CL_FALSE);
}

/// Describes a launch. Gives nothing if the filters leave the kernel out.
std::optional<trace::Site> kernel_site(const Queue& queue, cl_kernel kernel, cl_uint dimensions,
                                       const size_t* global, const size_t* local);

}  // namespace oclze::ocl_layer::timing
