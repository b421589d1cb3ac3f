#include "monitor/counters.hpp"

#include <algorithm>
#include <array>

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

/// The device's, and then each tile's.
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

/// The same in every rank that sees the device.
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

trace::CounterHeader header_for(const std::string& name, std::size_t tiles) {
  trace::CounterHeader header{trace::host_name(), host_time_ns(), trace::unix_time_ns()};
  for (std::size_t part = 0; part <= tiles; ++part) {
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
  const auto samples = OCLZE_TRY(counters.watch_.sample(ze::Processes::skip));
  for (const Sample& sample : samples) {
    const std::string name = name_of(sample, samples);
    const auto missing = missing_gauges(sample.snapshot);
    auto& writer = counters.writers_.emplace_back();
    if (missing.size() < tracks.size()) {
      const auto header = header_for(name, sample.snapshot.sub_devices.size());
      writer = OCLZE_TRY(trace::CounterWriter::create(recording, identity_of(sample), header));
    }
    if (!missing.empty())
      counters.notes_.push_back(fmt::format("{} gives no {}", name, fmt::join(missing, ", ")));
  }
  OCLZE_TRY(counters.write(samples));
  return counters;
}

Result<void> Counters::sample() { return write(OCLZE_TRY(watch_.sample(ze::Processes::skip))); }

bool Counters::empty() const {
  return std::ranges::all_of(writers_, [](const auto& writer) { return writer == nullptr; });
}

Result<void> Counters::write(const std::vector<Sample>& samples) const {
  const std::uint64_t now_ns = host_time_ns();
  for (std::size_t i = 0; i < samples.size(); ++i) {
    if (!writers_[i]) continue;
    std::vector<std::optional<double>> values;
    for (const Gauges& gauges : all_gauges(samples[i].snapshot)) {
      for (const Track& track : tracks) {
        const auto& value = (gauges.*track.gauge).value;
        values.push_back(value ? std::optional(*value * track.scale) : std::nullopt);
      }
    }
    OCLZE_TRY(writers_[i]->add(now_ns, values));
  }
  return {};
}

}  // namespace oclze::monitor
