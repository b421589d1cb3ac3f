#include "layers/ocl/capture/copies.hpp"

#include "base/error.hpp"
#include "layers/ocl/extensions.hpp"
#include "ocl/info.hpp"

namespace oclze::ocl_layer::capturing {
namespace {

/// Makes a call whose last three parameters are a wait list and an event, and keeps that event.
template <class Function, class... Args>
Result<void> enqueue_into(std::vector<ocl::Owned<cl_event>>& events,
                          std::span<const cl_event> waits, const char* name, Function function,
                          Args... args) {
  events.reserve(events.size() + 1);
  cl_event event = nullptr;
  OCLZE_TRY(ocl::check(name, function(args..., static_cast<cl_uint>(waits.size()),
                                      waits.empty() ? nullptr : waits.data(), &event)));
  events.push_back(ocl::own(driver, event));
  return {};
}

#define OCLZE_ENQUEUE(table, function, ...) \
  enqueue_into(side.copies, waits, #function, (table).function, queue_.get(), __VA_ARGS__)

}  // namespace

Result<std::shared_ptr<Copies>> Copies::create(cl_command_queue queue, cl_context context,
                                               std::vector<MemoryObject> objects,
                                               const std::vector<captures::Staged>& staged) {
  auto copies = std::make_shared<Copies>();
  OCLZE_TRY(OCLZE_CL_CALL(driver, clRetainCommandQueue, queue));
  copies->queue_ = ocl::own(driver, queue);
  copies->context_ = context;
  copies->objects_ = std::move(objects);
  for (const captures::Staged& each : staged) {
    copies->places_.push_back({each.memory, each.allocation ? each.allocation->start : nullptr,
                               static_cast<char*>(each.host.get())});
  }
  for (Side& side : copies->sides_)
    side.gate = OCLZE_TRY(OCLZE_CL_CREATE(driver, clCreateUserEvent, context));
  return copies;
}

Result<void> Copies::copy(const MemoryObject& object, Side& side, std::span<const cl_event> waits) {
  const Place& place = places_[object.staged];
  char* host = place.host + object.offset;
  constexpr std::array<size_t, 3> origin{};
  constexpr size_t zero = 0;
  constexpr cl_bool blocks = CL_FALSE;
  const auto& image = place.memory.image;
  if (!object.is_hidden && image) {
    return OCLZE_ENQUEUE(driver, clEnqueueReadImage, object.handle, blocks, origin.data(),
                         image->size.data(), zero, zero, host);
  }
  if (!object.is_hidden)
    return OCLZE_ENQUEUE(driver, clEnqueueReadBuffer, object.handle, blocks, zero, object.size,
                         host);

  const auto readable = OCLZE_TRY(OCLZE_CL_CREATE(
      driver, clCreateBuffer, context_, cl_mem_flags{CL_MEM_READ_WRITE}, object.size, nullptr));
  OCLZE_TRY(image ? OCLZE_ENQUEUE(driver, clEnqueueCopyImageToBuffer, object.handle, readable.get(),
                                  origin.data(), image->size.data(), zero)
                  : OCLZE_ENQUEUE(driver, clEnqueueCopyBuffer, object.handle, readable.get(), zero,
                                  zero, object.size));
  const std::array filled{side.copies.back().get()};
  waits = filled;
  return OCLZE_ENQUEUE(driver, clEnqueueReadBuffer, readable.get(), blocks, zero, object.size,
                       host);
}

Result<void> Copies::copy(const Place& place, Side& side, std::span<const cl_event> waits) {
  constexpr cl_bool blocks = CL_FALSE;
  if (place.memory.kind == capture::MemoryKind::svm) {
    return OCLZE_ENQUEUE(driver, clEnqueueSVMMemcpy, blocks, place.host, place.address,
                         place.memory.size);
  }
  return OCLZE_ENQUEUE(drivers_extensions(), clEnqueueMemcpyINTEL, blocks, place.host,
                       place.address, place.memory.size);
}

#undef OCLZE_ENQUEUE

Result<void> Copies::copy_all(Side& side, std::span<const cl_event> waits) {
  for (const MemoryObject& object : objects_) OCLZE_TRY(copy(object, side, waits));
  for (const Place& place : places_) {
    if (place.address != nullptr) OCLZE_TRY(copy(place, side, waits));
  }
  return {};
}

void Copies::enqueue(Side& side, std::span<const cl_event> waits) noexcept {
  side.outcome = guarded([&] { return copy_all(side, waits); });
  side.is_enqueued = true;
}

void Copies::enqueue_after(cl_event launch) noexcept {
  Side& side = of(Phase::after);
  if (launch == nullptr) {
    side.is_enqueued = true;
    return;
  }
  driver.clRetainEvent(launch);
  launch_ = ocl::own(driver, launch);
  enqueue(side, {&launch, 1});
}

Result<Copies::Progress> Copies::progress(Phase phase) {
  Side& side = of(phase);
  if (!side.is_enqueued) return Progress::pending;
  if (phase == Phase::after && !launch_) return Progress::withdrawn;
  if (!std::exchange(side.is_flushed, true)) driver.clFlush(queue_.get());
  const auto is_over = [&](cl_event event, const char* what) {
    const auto state = ocl::info<cl_int>(driver, event, CL_EVENT_COMMAND_EXECUTION_STATUS);
    if (state && *state > CL_COMPLETE) return false;
    if (side.outcome) side.outcome = state ? ocl::check(what, *state) : state.error();
    return true;
  };
  if (phase == Phase::after && !is_over(launch_.get(), "the launch")) return Progress::pending;
  for (; !side.copies.empty(); side.copies.pop_back()) {
    if (!is_over(side.copies.back().get(), "a copy")) return Progress::pending;
  }
  OCLZE_TRY(side.outcome);
  return Progress::copied;
}

void Copies::open(Phase phase) noexcept {
  Side& side = of(phase);
  if (side.is_open.exchange(true)) return;
  cl_event gate = side.gate.get();
  cl_int state = CL_COMPLETE;
  // Asking the next feature has it record the launch's times, as a wait of the program's would.
  if (phase == Phase::after && side.is_enqueued && launch_)
    next.clGetEventInfo(launch_.get(), CL_EVENT_COMMAND_EXECUTION_STATUS, sizeof state, &state,
                        nullptr);
  if (state <= CL_COMPLETE) {
    driver.clSetUserEventStatus(gate, state);
    return;
  }
  const auto open_later = [](cl_event /*launch*/, cl_int ending, void* later) {
    driver.clSetUserEventStatus(static_cast<cl_event>(later), ending);
  };
  driver.clSetEventCallback(launch_.get(), CL_COMPLETE, open_later, gate);
}

std::optional<std::uint64_t> Copies::duration_ns() {
  if (!launch_) return std::nullopt;
  const auto time = [&](cl_profiling_info name) {
    return OCLZE_CL_INFO(cl_ulong, driver, clGetEventProfilingInfo, launch_.get(), name);
  };
  const auto start = time(CL_PROFILING_COMMAND_START);
  const auto end = time(CL_PROFILING_COMMAND_END);
  return start && end && *end >= *start ? std::optional(*end - *start) : std::nullopt;
}

}  // namespace oclze::ocl_layer::capturing
