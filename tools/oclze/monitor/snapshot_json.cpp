#include "monitor/snapshot_json.hpp"

#include "device/readings.hpp"
#include "monitor/gauges.hpp"
#include "report/json.hpp"
#include "trace/folder.hpp"

/// Puts a member of `from` into `to`, under its own name.
#define OCLZE_PUT(member) put(to, #member, from.member)

namespace oclze::monitor {
namespace {

using report::Json;

template <class T>
void put(Json& object, const char* key, const Reading<T>& reading);

template <class T>
void describe(Json& to, const T& from) {
  to = from;
}

void describe(Json& to, const PciAddress& from) { to = to_string(from); }

void describe(Json& to, const FrequencyDomain& from) {
  OCLZE_PUT(kind);
  OCLZE_PUT(controllable);
  OCLZE_PUT(min_mhz);
  OCLZE_PUT(max_mhz);
  OCLZE_PUT(min_allowed_mhz);
  OCLZE_PUT(max_allowed_mhz);
  OCLZE_PUT(actual_mhz);
  OCLZE_PUT(requested_mhz);
  OCLZE_PUT(efficient_mhz);
  OCLZE_PUT(tdp_mhz);
  OCLZE_PUT(volts);
  OCLZE_PUT(throttle_reasons);
}

void describe(Json& to, const PowerDomain& from) {
  OCLZE_PUT(kind);
  OCLZE_PUT(controllable);
  OCLZE_PUT(has_energy_threshold);
  OCLZE_PUT(default_limit_watts);
  OCLZE_PUT(min_limit_watts);
  OCLZE_PUT(max_limit_watts);
  OCLZE_PUT(sustained_limit_watts);
  OCLZE_PUT(burst_limit_watts);
  OCLZE_PUT(peak_limit_watts);
  OCLZE_PUT(watts);
}

void describe(Json& to, const Firmware& from) {
  OCLZE_PUT(name);
  OCLZE_PUT(version);
  OCLZE_PUT(flashable);
}

void describe(Json& to, const MemoryModule& from) {
  OCLZE_PUT(type);
  OCLZE_PUT(location);
  OCLZE_PUT(bus_width_bits);
  OCLZE_PUT(channels);
  OCLZE_PUT(physical_bytes);
  OCLZE_PUT(size_bytes);
  OCLZE_PUT(free_bytes);
  OCLZE_PUT(health);
  OCLZE_PUT(read_bytes_per_second);
  OCLZE_PUT(written_bytes_per_second);
  OCLZE_PUT(max_bytes_per_second);
}

void describe(Json& to, const EngineGroup& from) {
  OCLZE_PUT(kind);
  OCLZE_PUT(use);
}

void describe(Json& to, const FabricPort& from) {
  OCLZE_PUT(model);
  OCLZE_PUT(fabric_id);
  OCLZE_PUT(attach_id);
  OCLZE_PUT(number);
  OCLZE_PUT(status);
  OCLZE_PUT(receive_link_bits_per_second);
  OCLZE_PUT(send_link_bits_per_second);
  OCLZE_PUT(received_bytes_per_second);
  OCLZE_PUT(sent_bytes_per_second);
}

void describe(Json& to, const Fan& from) {
  OCLZE_PUT(controllable);
  OCLZE_PUT(max_rpm);
  OCLZE_PUT(max_table_points);
  OCLZE_PUT(rpm);
  OCLZE_PUT(percent);
}

void describe(Json& to, const TemperatureSensor& from) {
  OCLZE_PUT(kind);
  OCLZE_PUT(max_celsius);
  OCLZE_PUT(celsius);
}

void describe(Json& to, const Components& from) {
  OCLZE_PUT(frequency_domains);
  OCLZE_PUT(power_domains);
  OCLZE_PUT(firmware);
  OCLZE_PUT(memory_modules);
  OCLZE_PUT(engine_groups);
  OCLZE_PUT(fabric_ports);
  OCLZE_PUT(fans);
  OCLZE_PUT(temperature_sensors);
}

void describe(Json& to, const Board& from) {
  OCLZE_PUT(number);
  OCLZE_PUT(brand);
  OCLZE_PUT(model);
  OCLZE_PUT(vendor);
  OCLZE_PUT(serial_number);
  OCLZE_PUT(kernel_driver_version);
}

void describe(Json& to, const PciSpeed& from) {
  OCLZE_PUT(generation);
  OCLZE_PUT(lanes);
  OCLZE_PUT(bytes_per_second);
}

void describe(Json& to, const PciLink& from) {
  OCLZE_PUT(address);
  describe(to["max"], from.max);
  describe(to["current"], from.current);
}

void describe(Json& to, const DeviceProcess& from) {
  to = {{"pid", from.pid},
        {"device_bytes", from.device_bytes},
        {"shared_bytes", from.shared_bytes},
        {"engines", from.engines}};
  OCLZE_PUT(executable);
}

void describe(Json& to, const DeviceInfo& from) {
  to["name"] = from.name;
  to["uuid"] = report::name_or_null(from.uuid);
  to["simulated"] = from.simulated;
  to["driver_version"] = report::or_null(from.driver_version);
  to["eu_count"] = from.eu_count ? Json(from.eu_count->count) : Json();
  to["eu_count_source"] = from.eu_count ? Json(to_string(from.eu_count->source)) : Json();
}

void describe(Json& to, const Gauges& from) {
  const auto whole = [](const Reading<double>& bytes) {
    return transform(bytes, [](double known) { return static_cast<std::uint64_t>(known); });
  };
  put(to, "use", from.use.value);
  put(to, "memory_used_bytes", whole(from.memory_bytes.value));
  put(to, "memory_bytes", whole(from.memory_bytes.limit));
  put(to, "watts", from.watts.value);
  put(to, "mhz", from.mhz.value);
  put(to, "celsius", from.celsius.value);
}

template <class T>
void describe(Json& to, const std::vector<T>& from) {
  to = Json::array();
  for (const T& item : from) describe(to.emplace_back(), item);
}

/// An absent value is null, and its reason stands under the same key in "missing".
template <class T>
void put(Json& object, const char* key, const Reading<T>& reading) {
  object[key] = nullptr;
  if (reading) return describe(object[key], *reading);
  object["missing"][key] = to_string(reading.absence());
}

Json device_json(const Sample& sample) {
  const Snapshot& from = sample.snapshot;
  Json to{{"number", sample.number}};
  describe(to, from.info);
  describe(to, gauges_of(from));
  describe(to["board"], from.board);
  describe(to["pci"], from.pci);
  describe(to, from.components);
  to["card"] = nullptr;
  if (from.card) describe(to["card"], *from.card);
  OCLZE_PUT(processes);
  to["notes"] = from.notes;
  Json& tiles = to["sub_devices"] = Json::array();
  for (const SubDeviceSnapshot& sub_device : from.sub_devices) {
    Json& tile = tiles.emplace_back();
    describe(tile, sub_device.info);
    describe(tile, gauges_of(sub_device.components));
    describe(tile, sub_device.components);
  }
  return to;
}

}  // namespace

std::string samples_json(const std::vector<Sample>& samples,
                         const std::vector<std::string>& notes) {
  Json document{{"version", 1},
                {"unix_ms", trace::unix_time_ns() / 1'000'000},
                {"devices", Json::array()},
                {"notes", notes}};
  for (const Sample& sample : samples) document["devices"].push_back(device_json(sample));
  return report::to_line(document) + '\n';
}

}  // namespace oclze::monitor
