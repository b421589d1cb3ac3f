#include "layers/ze/capture/bracket.hpp"

#include <cmath>

#include "base/error.hpp"
#include "profile/polling.hpp"
#include "ze/info.hpp"

namespace oclze::ze_tracer::capturing {
namespace {

constexpr std::uint64_t one_millisecond = 1'000'000;

Result<ze::Owned<ze_event_pool_handle_t>> new_pool(ze::ListSetup list, ze_event_pool_flags_t flags,
                                                   std::uint32_t count) {
  const ze_event_pool_desc_t description{ZE_STRUCTURE_TYPE_EVENT_POOL_DESC, nullptr,
                                         flags | ZE_EVENT_POOL_FLAG_HOST_VISIBLE, count};
  return OCLZE_ZE_CREATE(ze_event_pool_handle_t, api(), zeEventPoolCreate, list.context,
                         &description, 1U, &list.device);
}

Result<ze::Owned<ze_event_handle_t>> new_event(ze_event_pool_handle_t pool, std::uint32_t index) {
  const ze_event_desc_t description{ZE_STRUCTURE_TYPE_EVENT_DESC, nullptr, index,
                                    ZE_EVENT_SCOPE_FLAG_HOST, ZE_EVENT_SCOPE_FLAG_HOST};
  return OCLZE_ZE_CREATE(ze_event_handle_t, api(), zeEventCreate, pool, &description);
}

}  // namespace

Result<std::shared_ptr<Bracket>> Bracket::create(const ze::ListSetup& list, Images images,
                                                 const std::vector<captures::Staged>& staged,
                                                 std::optional<TimerInfo> timer) {
  auto bracket = std::make_shared<Bracket>();
  bracket->list_ = list;
  bracket->timer_ = timer;
  for (std::size_t i = 0; i < staged.size(); ++i) {
    const auto& allocation = staged[i].allocation;
    bracket->copies_.push_back({staged[i].host.get(), allocation ? allocation->start : nullptr,
                                staged[i].memory.size, images[i]});
  }
  bracket->plain_pool_ = OCLZE_TRY(new_pool(list, 0, 5));
  bracket->stamp_pool_ = OCLZE_TRY(new_pool(list, ZE_EVENT_POOL_FLAG_KERNEL_TIMESTAMP, 2));
  ze_event_pool_handle_t plain = bracket->plain_pool_.get();
  for (std::uint32_t i = 0; i < 2; ++i) {
    Side& side = bracket->sides_.at(i);
    side.stamp = OCLZE_TRY(new_event(bracket->stamp_pool_.get(), i));
    side.copied = OCLZE_TRY(new_event(plain, i));
    side.gate = OCLZE_TRY(new_event(plain, 2 + i));
  }
  bracket->left_ = OCLZE_TRY(new_event(plain, 4));
  if (list.kind == ze::ListKind::regular) {
    bracket->open(Phase::before);
    bracket->open(Phase::after);
  }
  return bracket;
}

Result<void> Bracket::append_barrier(ze_event_handle_t signal, ze_event_handle_t wait) const {
  return OCLZE_ZE_CALL(api(), zeCommandListAppendBarrier, list_.list, signal,
                       wait != nullptr ? 1U : 0U, wait != nullptr ? &wait : nullptr);
}

Result<void> Bracket::append_copies(const Side& side) const {
  for (const Copy& copy : copies_) {
    OCLZE_TRY(copy.image != nullptr
                  ? OCLZE_ZE_CALL(api(), zeCommandListAppendImageCopyToMemory, list_.list,
                                  copy.host, copy.image, nullptr, nullptr, 0, nullptr)
                  : OCLZE_ZE_CALL(api(), zeCommandListAppendMemoryCopy, list_.list, copy.host,
                                  copy.address, copy.size, nullptr, 0, nullptr));
  }
  return append_barrier(side.copied.get());
}

Result<void> Bracket::append_inputs(std::span<ze_event_handle_t> waits) {
  if (list_.kind == ze::ListKind::regular)
    OCLZE_TRY(OCLZE_ZE_CALL(api(), zeCommandListAppendEventReset, list_.list, left_.get()));
  if (!waits.empty()) {
    OCLZE_TRY(OCLZE_ZE_CALL(api(), zeCommandListAppendWaitOnEvents, list_.list,
                            static_cast<std::uint32_t>(waits.size()), waits.data()));
  }
  OCLZE_TRY(append_barrier(nullptr));
  return append_copies(of(Phase::before));
}

Result<void> Bracket::append_first_gate() {
  return append_barrier(of(Phase::before).stamp.get(), of(Phase::before).gate.get());
}

Result<void> Bracket::append_tail() {
  Side& after = of(Phase::after);
  OCLZE_TRY(append_barrier(after.stamp.get()));
  OCLZE_TRY(append_copies(after));
  OCLZE_TRY(append_barrier(nullptr, after.gate.get()));
  if (list_.kind == ze::ListKind::immediate) return {};
  for (const Side& side : sides_) {
    for (const Event* event : {&side.stamp, &side.copied})
      OCLZE_TRY(OCLZE_ZE_CALL(api(), zeCommandListAppendEventReset, list_.list, event->get()));
  }
  return {};
}

void Bracket::append_outputs(ze_event_handle_t signal) noexcept {
  if (!guarded([&] { return append_tail(); })) state_ = State::without_outputs;
  if (signal == nullptr) signal = left_.get();
  // The program would wait for ever without this.
  if (api().zeCommandListAppendBarrier(list_.list, signal, 0, nullptr) != ZE_RESULT_SUCCESS)
    api().zeCommandListAppendSignalEvent(list_.list, signal);
}

Result<void> Bracket::close_gates() {
  if (state_ == State::without_outputs)
    return make_error(ErrorKind::driver, "the driver refused the commands that copy its outputs");
  state_ = State::submitted;
  for (Side& side : sides_) {
    side.is_open = false;
    OCLZE_TRY(OCLZE_ZE_CALL(api(), zeEventHostReset, side.gate.get()));
  }
  return {};
}

void Bracket::wait_until_left() {
  if (!of(Phase::before).is_open) return;
  poll_until(std::chrono::milliseconds::max(), [&] { return of(Phase::after).is_open.load(); });
  poll_until(std::chrono::seconds(1), [&] {
    return api().zeEventHostSynchronize(left_.get(), one_millisecond) != ZE_RESULT_NOT_READY;
  });
}

bool Bracket::hold_back(ze_command_list_handle_t other) const {
  ze_event_handle_t left = left_.get();
  return list_.kind == ze::ListKind::immediate && other != list_.list &&
         state_ == State::submitted &&
         api().zeCommandListAppendWaitOnEvents(other, 1, &left) == ZE_RESULT_SUCCESS;
}

Result<Bracket::Progress> Bracket::progress(Phase phase) {
  const State state = state_;
  if (state == State::never_submitted || (state == State::refused && phase == Phase::after))
    return Progress::withdrawn;
  // If the tail is not whole, only the bracket's end shows that the device is done.
  const bool is_cut = state == State::without_outputs && phase == Phase::after;
  if (is_cut) open(phase);
  const ze_result_t status =
      api().zeEventHostSynchronize(is_cut ? left_.get() : of(phase).copied.get(), one_millisecond);
  if (status == ZE_RESULT_NOT_READY) return Progress::pending;
  OCLZE_TRY(ze::check("zeEventHostSynchronize", status));
  if (is_cut)
    return make_error(ErrorKind::driver, "the driver refused the commands that copy them");
  return Progress::copied;
}

void Bracket::open(Phase phase) noexcept {
  Side& side = of(phase);
  if (side.is_open) return;
  api().zeEventHostSignal(side.gate.get());
  side.is_open = true;
}

std::optional<std::uint64_t> Bracket::duration_ns() {
  const auto stamp = [&](Phase phase) {
    return OCLZE_ZE_INFO(ze_kernel_timestamp_result_t{}, api(), zeEventQueryKernelTimestamp,
                         of(phase).stamp.get());
  };
  if (state_ != State::submitted || !timer_ || timer_->frequency_hz == 0) return std::nullopt;
  const auto before = stamp(Phase::before);
  const auto after = stamp(Phase::after);
  if (!before || !after) return std::nullopt;
  const std::uint64_t mask = UINT64_MAX >> (64 - std::clamp(timer_->kernel_valid_bits, 1U, 64U));
  const std::uint64_t ticks = (after->global.kernelStart - before->global.kernelEnd) & mask;
  return std::llround(static_cast<double>(ticks) * 1e9 / static_cast<double>(timer_->frequency_hz));
}

}  // namespace oclze::ze_tracer::capturing
