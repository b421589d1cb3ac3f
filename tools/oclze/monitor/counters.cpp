#include "monitor/counters.hpp"

#include <algorithm>
#include <array>

#include <fmt/format.h>

#include "base/error.hpp"
#include "monitor/gauges.hpp"
#include "profile/clock.hpp"
#include "trace/folder.hpp"

namespace oclze::monitor {
namespace {

struct Track {
  const char* name;
  const char* unit;
  Gauge Gauges::*gauge;
  double scale = 1;
  bool is_mean = false;
};

constexpr std::array tracks{Track{"use", "%", &Gauges::use, 100, true},
                            Track{"memory", "MiB", &Gauges::memory_bytes, 1.0 / (1 << 20)},
                            Track{"power", "W", &Gauges::watts, 1, true},
                            Track{"frequency", "MHz", &Gauges::mhz},
                            Track{"temperature", "C", &Gauges::celsius}};

/// Gives the device's gauges, and then each tile's.
std::vector<Gauges> all_gauges(const Snapshot& snapshot) {
  std::vector gauges{gauges_of(snapshot)};
  for (const auto& tile : snapshot.sub_devices) gauges.push_back(gauges_of(tile.components));
  return gauges;
}

std::string address_of(const Sample& sample) {
  const auto& address = sample.snapshot.pci.address;
  return address ? to_string(*address) : "";
}

/// Ranks may number a device differently, so its address names it where that is its own. With a
/// flat hierarchy, tiles share one.
std::string name_of(const Sample& sample, const std::vector<Sample>& all) {
  const std::string address = address_of(sample);
  const bool is_own = !address.empty() && std::ranges::count(all, address, address_of) == 1;
  return fmt::format("{} ({})", sample.snapshot.info.name,
                     is_own ? address : std::to_string(sample.number));
}

/// Gives a name for the device that is the same in every rank that sees it.
std::string identity_of(const Sample& sample) {
  const auto& uuid = sample.snapshot.info.uuid;
  return fmt::format("{} {}", uuid ? to_string(*uuid) : std::to_string(sample.number),
                     address_of(sample));
}

/// The gauges that will have no values, each with its reason.
std::vector<std::string> missing_gauges(const Snapshot& snapshot) {
  const Gauges gauges = gauges_of(snapshot);
  std::vector<std::string> missing;
  for (const Track& track : tracks) {
    const auto& value = (gauges.*track.gauge).value;
    if (value || value.absence() == Absence::no_interval) continue;
    missing.push_back(fmt::format("{} ({})", track.name, in_words(value.absence())));
  }
  return missing;
}

trace::CounterHeader header_for(const std::string& name, const Snapshot& first) {
  const std::uint64_t age_ns = host_time_ns() - first.time_ns;
  trace::CounterHeader header{trace::host_name(), first.time_ns, trace::unix_time_ns() - age_ns};
  for (std::size_t part = 0; part <= first.sub_devices.size(); ++part) {
    const std::string owner = part == 0 ? name : fmt::format("{}, tile {}", name, part - 1);
    for (const Track& track : tracks) {
      header.tracks.push_back(
          {fmt::format("{}: {}", owner, track.name), track.unit, track.is_mean});
    }
  }
  return header;
}

}  // namespace

Result<Counters> Counters::open(const fs::path& recording) {
  Counters counters(OCLZE_TRY(Watch::open(DeviceType::any)));
  const auto samples = OCLZE_TRY(counters.watch_.sample(ze::Detail::load));
  for (const Sample& sample : samples) {
    const std::string name = name_of(sample, samples);
    const auto missing = missing_gauges(sample.snapshot);
    if (!missing.empty())
      counters.notes_.push_back(fmt::format("{} gives no {}", name, fmt::join(missing, ", ")));
    if (missing.size() < tracks.size()) {
      const auto header = header_for(name, sample.snapshot);
      auto writer = OCLZE_TRY(trace::CounterWriter::create(recording, identity_of(sample), header));
      if (writer) counters.writers_[sample.number] = std::move(writer);
    }
    if (!counters.writers_.contains(sample.number)) counters.watch_.drop(sample.number);
  }
  OCLZE_TRY(counters.write(samples, false));
  return counters;
}

Result<void> Counters::sample(bool with_means) {
  return write(OCLZE_TRY(watch_.sample(ze::Detail::load)), with_means);
}

Result<void> Counters::write(const std::vector<Sample>& samples, bool with_means) const {
  for (const Sample& sample : samples) {
    const auto writer = writers_.find(sample.number);
    if (writer == writers_.end()) continue;
    std::vector<std::optional<double>> values;
    for (const Gauges& gauges : all_gauges(sample.snapshot)) {
      for (const Track& track : tracks) {
        const auto& value = (gauges.*track.gauge).value;
        values.push_back(value && (with_means || !track.is_mean)
                             ? std::optional(*value * track.scale)
                             : std::nullopt);
      }
    }
    OCLZE_TRY(writer->second->add(sample.snapshot.time_ns, values));
  }
  return {};
}

}  // namespace oclze::monitor
