#include <algorithm>

#include <oclze/profile_record.hpp>
#include <oclze/ze/monitor.hpp>

#include "ze/device.hpp"
#include "ze/discovery.hpp"
#include "ze/sysman/board.hpp"
#include "ze/sysman/card.hpp"
#include "ze/sysman/components.hpp"
#include "ze/sysman/processes.hpp"

namespace oclze::ze {

struct [[gnu::visibility("hidden")]] Monitor::State {
  /// Shares a card's components out between a snapshot's device and its sub-devices.
  template <class Component>
  void place(const sysman::OnCard<Component>& found,
             Reading<std::vector<Component>> Components::*list, Snapshot& snapshot) const {
    const auto none = transform(found, [](const auto&) { return std::vector<Component>(); });
    snapshot.components.*list = none;
    for (auto& sub_device : snapshot.sub_devices) sub_device.components.*list = none;
    if (snapshot.card) (*snapshot.card).*list = none;
    if (!found) return;
    for (const auto& [place, component] : *found) {
      const auto index = static_cast<std::size_t>(std::ranges::find(sub_device_ids, place) -
                                                  sub_device_ids.begin());
      if (index < sub_device_ids.size()) {
        (snapshot.sub_devices[index].components.*list)->push_back(component);
      } else if (!tile || place == tile) {
        (snapshot.components.*list)->push_back(component);
      } else if (!place && snapshot.card) {
        ((*snapshot.card).*list)->push_back(component);
      }
    }
  }

  Result<void> describe(const Dispatch& ze, ze_device_handle_t device);
  void read_what_is_fixed();

  /// Null without Sysman.
  zes_device_handle_t card = nullptr;
  /// Set if the device is one tile of the card.
  std::optional<std::uint32_t> tile;
  std::vector<std::uint32_t> sub_device_ids;
  /// What every snapshot starts from.
  Snapshot fixed;
  sysman::Query query;
};

Result<void> Monitor::State::describe(const Dispatch& ze, ze_device_handle_t device) {
  fixed.info = OCLZE_TRY(device_info(ze, device));
  const auto parts = OCLZE_TRY(sub_devices(ze, device));
  for (ze_device_handle_t part : parts) {
    sub_device_ids.push_back(OCLZE_TRY(properties_of(ze, part)).subdeviceId);
    auto info = OCLZE_TRY(device_info(ze, part));
    fixed.sub_devices.push_back({std::move(info)});
  }
  ze_device_handle_t root = OCLZE_TRY(locate(ze, device)).root;
  const DeviceInfo root_info = root == device ? fixed.info : OCLZE_TRY(device_info(ze, root));
  const auto found = sysman::find_card(root, root_info);
  if (!found) {
    fixed.notes.push_back("Sysman is unavailable: " + found.error().message);
    return {};
  }
  card = found->handle;
  tile = found->tile;
  if (!tile && device != root) tile = OCLZE_TRY(properties_of(ze, device)).subdeviceId;
  if (tile) fixed.card.emplace();
  return {};
}

void Monitor::State::read_what_is_fixed() {
  fixed.board = sysman::board(query, card);
  fixed.pci = sysman::pci_link(query, card);
  place(sysman::firmware(query, card), &Components::firmware, fixed);
  fixed.notes = query.take_notes();
}

Monitor::Monitor(std::unique_ptr<State> state) noexcept : state_(std::move(state)) {}
Monitor::Monitor(Monitor&& other) noexcept = default;
Monitor& Monitor::operator=(Monitor&& other) noexcept = default;
Monitor::~Monitor() = default;

Result<Snapshot> Monitor::sample(Detail detail) {
  return guarded([&]() -> Result<Snapshot> {
    OCLZE_TRY(require(state_.get(), "monitor"));
    Snapshot snapshot = state_->fixed;
    snapshot.time_ns = host_time_ns();
    zes_device_handle_t card = state_->card;
    if (card == nullptr) return snapshot;

    sysman::Query& query = state_->query;
    query.detail = detail;
    const auto add = [&](auto read, auto list) {
      state_->place(read(query, card), list, snapshot);
    };
    add(sysman::frequency_domains, &Components::frequency_domains);
    add(sysman::power_domains, &Components::power_domains);
    add(sysman::memory_modules, &Components::memory_modules);
    add(sysman::engine_groups, &Components::engine_groups);
    add(sysman::temperature_sensors, &Components::temperature_sensors);
    if (detail == Detail::all) {
      add(sysman::fabric_ports, &Components::fabric_ports);
      add(sysman::fans, &Components::fans);
      snapshot.pci.current = sysman::current_pci_speed(query, card);
      snapshot.processes = sysman::processes(query, card);
    } else {
      constexpr Absence absent = Absence::not_asked;
      state_->place<FabricPort>(absent, &Components::fabric_ports, snapshot);
      state_->place<Fan>(absent, &Components::fans, snapshot);
      snapshot.pci.current = {absent, absent, absent};
      snapshot.processes = absent;
    }
    std::ranges::move(query.take_notes(), std::back_inserter(snapshot.notes));
    return snapshot;
  });
}

Result<Monitor> create_monitor(ze_device_handle_t device) {
  return with_loader([&](const Dispatch& ze) -> Result<Monitor> {
    auto state = std::make_unique<Monitor::State>();
    OCLZE_TRY(state->describe(ze, device));
    if (state->card != nullptr) state->read_what_is_fixed();
    if (const auto& known = state->fixed.info.pci_address; known && !state->fixed.pci.address) {
      state->fixed.pci.address = *known;
    }
    return Monitor(std::move(state));
  });
}

}  // namespace oclze::ze
