#pragma once

// The parts of a device that report on themselves.
//
// A kind, type or status is Level Zero's name for it, in lower case. A value that is newer than
// this library is given as its number, and a flag as "bit_<n>". A rate covers the time since the
// sample before, as the counter's own timestamps measure it.

#include <cstdint>
#include <string>
#include <vector>

#include <oclze/reading.hpp>

namespace oclze {

struct FrequencyDomain {
  /// "gpu", "memory" or "media".
  Reading<std::string> kind;
  Reading<bool> controllable;
  /// What the hardware can do, and the range that software keeps it to.
  Reading<double> min_mhz;
  Reading<double> max_mhz;
  Reading<double> min_allowed_mhz;
  Reading<double> max_allowed_mhz;
  Reading<double> actual_mhz;
  Reading<double> requested_mhz;
  Reading<double> efficient_mhz;
  /// The most that the present power and heat allow.
  Reading<double> tdp_mhz;
  Reading<double> volts;
  /// Such as "thermal_limit". Empty while it is not throttled.
  Reading<std::vector<std::string>> throttle_reasons;
};

/// Domains overlap: a card's includes its package's.
struct PowerDomain {
  /// "card", "package", "stack", "memory" or "gpu".
  Reading<std::string> kind;
  Reading<bool> controllable;
  Reading<bool> has_energy_threshold;
  Reading<double> default_limit_watts;
  Reading<double> min_limit_watts;
  Reading<double> max_limit_watts;
  /// The limits in force. One that is switched off is `unsupported`.
  Reading<double> sustained_limit_watts;
  Reading<double> burst_limit_watts;
  Reading<double> peak_limit_watts;
  Reading<double> watts;
};

struct Firmware {
  Reading<std::string> name;
  Reading<std::string> version;
  Reading<bool> flashable;
};

struct MemoryModule {
  /// Such as "hbm" or "gddr6".
  Reading<std::string> type;
  /// "system" or "device".
  Reading<std::string> location;
  Reading<std::uint32_t> bus_width_bits;
  Reading<std::uint32_t> channels;
  Reading<std::uint64_t> physical_bytes;
  /// What can be allocated, and how much of that is free.
  Reading<std::uint64_t> size_bytes;
  Reading<std::uint64_t> free_bytes;
  /// "ok", "degraded", "critical" or "replace".
  Reading<std::string> health;
  Reading<double> read_bytes_per_second;
  Reading<double> written_bytes_per_second;
  Reading<std::uint64_t> max_bytes_per_second;
};

/// Groups overlap: "compute_all" includes each "compute_single".
struct EngineGroup {
  Reading<std::string> kind;
  /// The share of the time that it was busy, from 0 to 1.
  Reading<double> use;
};

struct FabricPort {
  Reading<std::string> model;
  Reading<std::uint32_t> fabric_id;
  Reading<std::uint32_t> attach_id;
  Reading<std::uint32_t> number;
  /// "healthy", "degraded", "failed" or "disabled".
  Reading<std::string> status;
  /// The link's present speed.
  Reading<std::uint64_t> receive_link_bits_per_second;
  Reading<std::uint64_t> send_link_bits_per_second;
  Reading<double> received_bytes_per_second;
  Reading<double> sent_bytes_per_second;
};

struct Fan {
  Reading<bool> controllable;
  Reading<std::uint32_t> max_rpm;
  Reading<std::uint32_t> max_table_points;
  Reading<std::uint32_t> rpm;
  Reading<std::uint32_t> percent;
};

struct TemperatureSensor {
  /// Such as "global", "gpu" or "memory", each of which is the hottest of its sensors.
  Reading<std::string> kind;
  Reading<double> max_celsius;
  Reading<double> celsius;
};

/// Those of a device, or of a sub-device. An empty list means that the driver lists none there.
struct Components {
  Reading<std::vector<FrequencyDomain>> frequency_domains;
  Reading<std::vector<PowerDomain>> power_domains;
  Reading<std::vector<Firmware>> firmware;
  Reading<std::vector<MemoryModule>> memory_modules;
  /// In the order of Level Zero's numbers for their kinds.
  Reading<std::vector<EngineGroup>> engine_groups;
  Reading<std::vector<FabricPort>> fabric_ports;
  Reading<std::vector<Fan>> fans;
  Reading<std::vector<TemperatureSensor>> temperature_sensors;
};

}  // namespace oclze
