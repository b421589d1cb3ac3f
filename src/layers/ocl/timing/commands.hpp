#pragma once

#include "layers/ocl/timing/hooks.hpp"
#include "layers/ocl/timing/queues.hpp"

namespace oclze::ocl_layer::timing {

/// The events that the program gives a command: its wait list, and where to store its own.
struct Events {
  cl_uint count = 0;
  const cl_event* waits = nullptr;
  cl_event* signal = nullptr;
  bool is_blocking = false;

  /// A callback or another thread may release the awaited events during a blocking call. The driver
  /// overwrites one if the program has it store the new event in the list.
  bool may_change() const {
    const std::less<> is_before;
    return is_blocking || (!is_before(signal, waits) && is_before(signal, waits + count));
  }
};

/// Takes them from a call's arguments, of which the wait list comes right before `Signal`.
template <std::size_t Signal, class Arguments>
Events events_among(const Arguments& arguments) {
  return {std::get<Signal - 2>(arguments), std::get<Signal - 1>(arguments),
          std::get<Signal>(arguments)};
}

/// A marker or a barrier with no wait list waits for all earlier commands. Later ones wait for a
/// barrier.
enum class Order { command, marker, barrier };

/// A command's record, and the ticket of its Draw.
struct Begun {
  trace::Slot slot;
  std::uint32_t ticket = 0;
};

inline Begun no_record(const Queue& /*queue*/) { return {}; }

/// Carries one of the program's commands from just before the driver's call to just after it.
class Enqueue {
 public:
  /// `begin(queue)` writes the command's record.
  template <class Begin>
  [[gnu::always_inline]] Enqueue(cl_command_queue queue, const Events& events, Begin&& begin,
                                 Order order = Order::command) noexcept
      : events_(events), order_(order), queue_(find_queue(queue)) {
    if (queue_ == nullptr) return;
    // Commands that other threads add from now on may come after this one in the queue.
    earlier_ = queue_->backlog->end();
    barrier_end_ = queue_->barrier_end.load(std::memory_order_relaxed);
    if (!recorder::paused()) recorder::shielded([&] { begun_ = Begun{begin(*queue_)}; });
    if (begun_.slot) start();
    if (events_.count > 0 && events_.may_change()) read_wait_list();
  }

  /// Gives the address at which the driver should store the command's event.
  cl_event* event() { return events_.signal == nullptr && timed_ ? &own_event_ : events_.signal; }

  /// Records whether the driver accepted the command, and returns `status` unchanged.
  [[gnu::always_inline]] cl_int finish(cl_int status) noexcept {
    if (timed_ && call_.before_ns != 0) call_.after_ns = host_time_ns();
    begun_.slot.set_state(status == CL_SUCCESS ? trace::State::accepted : trace::State::refused);
    if (status != CL_SUCCESS || queue_ == nullptr) return status;
    const bool is_private = timed_ ? own_event_ != nullptr : events_.signal == nullptr;
    const bool is_usual = begun_.slot && is_private && !queue_->root->simulated &&
                          queue_->in_order && events_.count == 0 && !events_.is_blocking;
    recorder::shielded([&] { is_usual ? follow_usual() : follow(); });
    return status;
  }

 private:
  /// A command whose enqueue is not bracketed keeps the queue's recent time, until it has its own.
  void start() {
    timed_ = !queue_->root->simulated && begun_.slot.pick() != Pick::passed_over;
    tick_ns_ = host_tick_ns();
    const bool must_bracket = timed_ && (!queue_->in_order || recorder::samples());
    if (!must_bracket && !recorder::times_host_calls() && !queue_->brackets.take(tick_ns_)) return;
    call_.before_ns = host_time_ns();
    begun_.slot.set_queued_ns(call_.before_ns);
    queue_->recent_ns.store(call_.before_ns, std::memory_order_relaxed);
  }
  /// Does what `follow` does for a recorded command that only its in-order queue knows of.
  void follow_usual() {
    queue_->backlog->add(
        {std::move(begun_.slot), ocl::own(driver, own_event_), call_, begun_.ticket},
        {timed_ ? Backlog::Watch::timed : Backlog::Watch::unwatched, earlier_}, tick_ns_);
  }
  [[gnu::noinline]] void follow();
  /// Finds the links before the driver's call.
  [[gnu::noinline]] void read_wait_list() noexcept;
  /// Gives the command's event, or null if it has none.
  ocl::Owned<cl_event> take_event();
  /// Gives the unread commands that this one waits for, beyond its queue's order, or null.
  std::unique_ptr<Backlog::Links> links() const;

  Events events_;
  Order order_;
  const Queue* queue_;
  std::uint64_t earlier_ = 0;
  std::uint64_t barrier_end_ = 0;
  cl_event own_event_ = nullptr;
  Begun begun_;
  std::uint64_t tick_ns_ = 0;
  Bracket call_;
  std::unique_ptr<Backlog::Links> early_links_;
  bool timed_ = false;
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
cl_int record_transfer(cl_command_queue handle, cl_bool blocking, Events events,
                       Describe&& describe, Call&& call) {
  const auto held = hold(blocking != CL_FALSE ? find_queue(handle) : nullptr);
  events.is_blocking = blocking != CL_FALSE;
  Enqueue command(handle, events, [&](const Queue& queue) {
    const Transfer transfer = describe();
    Key key;
    key.add_address(transfer.name).add(static_cast<std::uint64_t>(transfer.direction));
    const Draw draw = recorder::draw_transfer(Key(key).add_address(queue.device), transfer.bytes);
    const auto site = [&] {
      std::optional described = site_on(queue, trace::Activity::transfer, transfer.name);
      described->direction = transfer.direction;
      return described;
    };
    return Begun{
        recorder::begin(key.add(queue.number), site, queue.recent_ns, transfer.bytes, draw),
        draw.ticket};
  });
  return command.finish(call(command.event()));
}

/// Describes a launch. Gives nothing if the filters leave the kernel out.
std::optional<trace::Site> kernel_site(const Queue& queue, cl_kernel kernel, cl_uint dimensions,
                                       const size_t* global, const size_t* local);

}  // namespace oclze::ocl_layer::timing
