#include <oclze/ze/device.hpp>
#include <oclze/ze/metrics.hpp>
#include <oclze/ze/stream.hpp>

#include "ze/discovery.hpp"
#include "ze/info.hpp"
#include "ze/list_timer.hpp"
#include "ze/native_list.hpp"

namespace oclze::ze {
namespace {

Result<Owned<ze_command_list_handle_t>> create_list(const Dispatch& ze, const ListSetup& setup,
                                                    bool in_order) {
  // Both flags are from Level Zero 1.7.
  constexpr ze_command_list_flags_t regular_in_order = 1U << 3;
  constexpr ze_command_queue_flags_t immediate_in_order = 1U << 1;
  if (setup.kind == ListKind::regular) {
    return create_regular_list(ze, setup.context, setup.device, setup.ordinal,
                               in_order ? regular_in_order : 0);
  }
  return create_immediate_list(ze, setup.context, setup.device, setup.ordinal,
                               ZE_COMMAND_QUEUE_MODE_ASYNCHRONOUS,
                               in_order ? immediate_in_order : 0);
}

/// Gives null unless the driver keeps the order itself. An older driver would ignore the flag, and
/// an older validation layer refuses it.
Owned<ze_command_list_handle_t> create_in_order(const Dispatch& ze, const ListSetup& setup) {
  const auto location = locate(ze, setup.device);
  if (!location) return nullptr;
  const auto version =
      OCLZE_ZE_INFO(ZE_API_VERSION_1_0, ze, zeDriverGetApiVersion, location->driver);
  if (version.value_or(ZE_API_VERSION_1_0) < ZE_MAKE_VERSION(1, 7)) return nullptr;
  return create_list(ze, setup, true).value_or(nullptr);
}

}  // namespace

CommandList::CommandList() noexcept = default;
CommandList::~CommandList() = default;

CommandList::CommandList(CommandList&& other) noexcept
    : list_(std::exchange(other.list_, nullptr)), timer_(std::move(other.timer_)) {}

CommandList& CommandList::operator=(CommandList&& other) noexcept {
  list_ = std::exchange(other.list_, nullptr);
  timer_ = std::move(other.timer_);
  return *this;
}

CommandList ListAccess::wrap(std::unique_ptr<ListTimer> timer) {
  CommandList list;
  list.list_ = timer->setup().list;
  list.timer_ = std::move(timer);
  return list;
}

Result<ListTimer*> ListAccess::timer_of(CommandList& list) {
  OCLZE_TRY(require(list.timer_.get(), "command list"));
  return list.timer_.get();
}

Result<CommandList> create_command_list(ze_context_handle_t context, ze_device_handle_t device,
                                        ListKind kind, StreamOrder order,
                                        StreamProfiling profiling) {
  return with_loader([&](const Dispatch& ze) -> Result<CommandList> {
    OCLZE_TRY(require(context, "context"));
    ListSetup setup{.context = context,
                    .device = device,
                    .kind = kind,
                    .ordinal = OCLZE_TRY(compute_ordinal(device)),
                    .profiling = profiling};
    auto list = order == StreamOrder::in_order ? create_in_order(ze, setup) : nullptr;
    setup.may_be_in_order = list != nullptr;
    if (!list) list = OCLZE_TRY(create_list(ze, setup, false));
    setup.list = list.get();
    auto timer = OCLZE_TRY(ListTimer::create(ze, setup, std::move(list)));
    if (order == StreamOrder::in_order && !setup.may_be_in_order) barrier_order::add(setup.list);
    return ListAccess::wrap(std::move(timer));
  });
}

Result<CommandList> borrow_command_list(ze_context_handle_t context, ze_device_handle_t device,
                                        ze_command_list_handle_t list, ListKind kind,
                                        std::uint32_t ordinal) {
  return with_loader([&](const Dispatch& ze) -> Result<CommandList> {
    OCLZE_TRY(require(context, "context"));
    OCLZE_TRY(require(list, "command list"));
    const ListSetup setup{context, device, list, kind, ordinal, true};
    return ListAccess::wrap(OCLZE_TRY(ListTimer::create(ze, setup, nullptr)));
  });
}

Result<void> close(ze_command_list_handle_t list) {
  return with_loader([&](const Dispatch& ze) -> Result<void> {
    OCLZE_TRY(require(list, "command list"));
    return OCLZE_ZE_CALL(ze, zeCommandListClose, list);
  });
}

Result<void> execute(ze_command_queue_handle_t queue, CommandList& list, ze_fence_handle_t fence,
                     std::chrono::milliseconds timeout) {
  return guarded([&]() -> Result<void> {
    return OCLZE_TRY(ListAccess::timer_of(list))->execute(nullptr, queue, fence, timeout);
  });
}

Result<void> finish(CommandList& list) {
  return guarded([&]() -> Result<void> { return OCLZE_TRY(ListAccess::timer_of(list))->finish(); });
}

Result<void> finish(ze_command_queue_handle_t queue) {
  return with_loader([&](const Dispatch& ze) -> Result<void> {
    OCLZE_TRY(require(queue, "queue"));
    return OCLZE_ZE_CALL(ze, zeCommandQueueSynchronize, queue, UINT64_MAX);
  });
}

Result<void> reset(CommandList& list) {
  return guarded([&]() -> Result<void> { return OCLZE_TRY(ListAccess::timer_of(list))->reset(); });
}

Result<void> select_metrics(CommandList& list, const std::vector<std::string>& names,
                            std::string_view group) {
  return guarded([&]() -> Result<void> {
    return OCLZE_TRY(ListAccess::timer_of(list))->select_metrics(names, group);
  });
}

}  // namespace oclze::ze
