#include "monitor/gauges.hpp"

#include <algorithm>
#include <numeric>

#include "base/add_once.hpp"
#include "device/readings.hpp"

namespace oclze::monitor {
namespace {

enum class Combine { sum, mean, highest };

/// Combines several readings. A sum or a mean needs every part to be known, since a partial one
/// would be wrong. The highest needs only one.
Reading<double> combine(const std::vector<Reading<double>>& parts, Combine how) {
  std::vector<double> known;
  Absence absence = Absence::unsupported;
  for (const auto& part : parts) {
    if (part) {
      known.push_back(*part);
    } else if (absence == Absence::unsupported) {
      absence = part.absence();
    }
  }
  if (known.empty() || (how != Combine::highest && known.size() < parts.size())) return absence;
  if (how == Combine::highest) return std::ranges::max(known);
  const double sum = std::accumulate(known.begin(), known.end(), 0.0);
  return how == Combine::sum ? sum : sum / static_cast<double>(known.size());
}

template <class Item, class Function>
Gauge combine(const Reading<std::vector<Item>>& items, Combine how, Function gauge_of) {
  if (!items) return {items.absence(), items.absence()};
  std::vector<Reading<double>> values;
  std::vector<Reading<double>> limits;
  for (const Item& item : *items) {
    const Gauge gauge = std::invoke(gauge_of, item);
    values.push_back(gauge.value);
    limits.push_back(gauge.limit);
  }
  return {combine(values, how), combine(limits, how)};
}

/// Selects the items of the first of these kinds that the device has. "" stands for a kind that the
/// driver does not know. If no item matches, the result takes the absence of one whose query
/// failed, since that item might have matched.
template <class Item>
Reading<std::vector<Item>> of_kind(const Reading<std::vector<Item>>& items,
                                   std::initializer_list<std::string_view> kinds) {
  if (!items) return items;
  const auto failed = [](const Item& item) {
    return !item.kind && item.kind.absence() != Absence::unknown;
  };
  for (const std::string_view kind : kinds) {
    std::vector<Item> found;
    std::ranges::copy_if(*items, std::back_inserter(found), [&](const Item& item) {
      return !failed(item) && item.kind.value_or("") == kind;
    });
    if (!found.empty()) return found;
  }
  const auto first_failed = std::ranges::find_if(*items, failed);
  return first_failed == items->end() ? Absence::unsupported : first_failed->kind.absence();
}

Gauge memory_gauge(const MemoryModule& module) {
  const auto as_double = [](std::uint64_t bytes) { return static_cast<double>(bytes); };
  if (module.location.value_or("") == "system" && module.physical_bytes && module.size_bytes) {
    // An integrated GPU has the host's memory, and what can be allocated is what Linux has
    // available.
    const double physical = as_double(*module.physical_bytes);
    return {std::max(physical - as_double(*module.size_bytes), 0.0), physical};
  }
  const auto size =
      transform(module.size_bytes ? module.size_bytes : module.physical_bytes, as_double);
  if (!module.free_bytes) return {module.free_bytes.absence(), size};
  const double free = as_double(*module.free_bytes);
  return {transform(size, [&](double known) { return std::max(known - free, 0.0); }), size};
}

Gauge power_gauge(const PowerDomain& domain) {
  const auto& sustained = domain.sustained_limit_watts;
  return {domain.watts, sustained ? sustained : domain.default_limit_watts};
}

}  // namespace

Gauges gauges_of(const Components& components) {
  const auto clocks = of_kind(components.frequency_domains, {"gpu"});
  Gauges gauges{
      .use = combine(components.engine_groups, Combine::highest,
                     [](const EngineGroup& group) {
                       return Gauge{group.use, 1.0};
                     }),
      .memory_bytes = combine(components.memory_modules, Combine::sum, memory_gauge),
      // Domains overlap, so the widest one stands for all.
      .watts = combine(of_kind(components.power_domains, {"card", "package", "stack", "", "gpu"}),
                       Combine::highest, power_gauge),
      .mhz = combine(clocks, Combine::mean,
                     [](const FrequencyDomain& clock) {
                       return Gauge{clock.actual_mhz, clock.max_mhz};
                     }),
      .celsius = combine(of_kind(components.temperature_sensors, {"gpu", "global"}),
                         Combine::highest, [](const TemperatureSensor& sensor) {
                           return Gauge{sensor.celsius, sensor.max_celsius};
                         })};
  if (clocks) gauges.throttle_reasons = clocks->front().throttle_reasons.value_or({});
  return gauges;
}

Gauges gauges_of(const Snapshot& snapshot) {
  Gauges whole = gauges_of(snapshot.components);
  Reading<std::vector<Gauges>> tiles = std::vector<Gauges>();
  for (const auto& sub_device : snapshot.sub_devices) {
    tiles->push_back(gauges_of(sub_device.components));
    add_once(whole.throttle_reasons, tiles->back().throttle_reasons);
  }
  const auto complete = [&](Gauge Gauges::*member, Combine how) {
    Gauge& own = whole.*member;
    const Gauge from_tiles = combine(tiles, how, member);
    const bool has_none = !own.value && own.value.absence() == Absence::unsupported;
    if (!own.value && (has_none || from_tiles.value)) own = from_tiles;
  };
  complete(&Gauges::use, Combine::mean);
  complete(&Gauges::watts, Combine::sum);
  complete(&Gauges::mhz, Combine::mean);
  complete(&Gauges::celsius, Combine::highest);

  if (snapshot.card) {
    const Gauges card = gauges_of(*snapshot.card);
    for (const auto member : {&Gauges::mhz, &Gauges::celsius}) {
      if (!(whole.*member).value && (card.*member).value) whole.*member = card.*member;
    }
  }

  // Modules do not overlap, so all count, wherever they are.
  auto modules = snapshot.components.memory_modules;
  for (const auto& sub_device : snapshot.sub_devices) {
    if (modules)
      std::ranges::copy(sub_device.components.memory_modules.value_or({}),
                        std::back_inserter(*modules));
  }
  whole.memory_bytes = combine(modules, Combine::sum, memory_gauge);
  return whole;
}

std::string in_words(Absence absence) {
  if (absence == Absence::no_interval) return "no rate yet";
  std::string words(to_string(absence));
  std::ranges::replace(words, '_', ' ');
  return words;
}

}  // namespace oclze::monitor
