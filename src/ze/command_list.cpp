#include <oclze/ze/device.hpp>
#include <oclze/ze/metrics.hpp>

#include "ze/list_timer.hpp"
#include "ze/native_list.hpp"

namespace oclze::ze {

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
                                        ListKind kind) {
  return with_loader([&](const Dispatch& ze) -> Result<CommandList> {
    OCLZE_TRY(require(context, "context"));
    const std::uint32_t ordinal = OCLZE_TRY(compute_ordinal(device));
    auto list =
        OCLZE_TRY(kind == ListKind::regular ? create_regular_list(ze, context, device, ordinal)
                                            : create_immediate_list(ze, context, device, ordinal));
    const ListSetup setup{context, device, list.get(), kind, ordinal};
    return ListAccess::wrap(OCLZE_TRY(ListTimer::create(ze, setup, std::move(list))));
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
