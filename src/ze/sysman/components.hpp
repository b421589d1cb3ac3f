#pragma once

#include <optional>
#include <vector>

#include <oclze/components.hpp>

#include "ze/sysman/query.hpp"

namespace oclze::ze::sysman {

template <class Component>
struct Placed {
  /// Empty for the whole card, and where the driver did not say.
  std::optional<std::uint32_t> tile;
  Component component;
};

/// All of a card's components of one kind.
template <class Component>
using OnCard = Reading<std::vector<Placed<Component>>>;

inline constexpr double microseconds_a_second = 1e6;

template <class Properties>
std::optional<std::uint32_t> tile_of(const Reading<Properties>& properties) {
  if (!properties || properties->onSubdevice == 0) return std::nullopt;
  return properties->subdeviceId;
}

template <class Component, class Handle>
OnCard<Component> read_each(Query& query, const Reading<std::vector<Handle>>& handles,
                            Placed<Component> (*read)(Query&, Handle)) {
  if (!handles) return handles.absence();
  std::vector<Placed<Component>> components;
  for (Handle handle : *handles) components.push_back(read(query, handle));
  return components;
}

OnCard<FrequencyDomain> frequency_domains(Query& query, zes_device_handle_t card);
OnCard<PowerDomain> power_domains(Query& query, zes_device_handle_t card);
OnCard<Firmware> firmware(Query& query, zes_device_handle_t card);
OnCard<MemoryModule> memory_modules(Query& query, zes_device_handle_t card);
OnCard<EngineGroup> engine_groups(Query& query, zes_device_handle_t card);
OnCard<FabricPort> fabric_ports(Query& query, zes_device_handle_t card);
OnCard<Fan> fans(Query& query, zes_device_handle_t card);
OnCard<TemperatureSensor> temperature_sensors(Query& query, zes_device_handle_t card);

}  // namespace oclze::ze::sysman
