#include "dump/manifest.hpp"

#include <chrono>

#include "dump/json.hpp"
#include "dump/layout.hpp"

namespace oclze::dump {
namespace {

template <class T>
Json name_of(const std::optional<T>& value) {
  return value ? Json(to_string(*value)) : Json();
}

/// Does not use gmtime_r, which takes a lock that a forked child may inherit.
std::string utc_now() {
  namespace chrono = std::chrono;
  const auto now = chrono::floor<chrono::seconds>(chrono::system_clock::now());
  const auto midnight = chrono::floor<chrono::days>(now);
  const chrono::year_month_day date(midnight);
  const chrono::hh_mm_ss time(now - midnight);
  return fmt::format("{:04}-{:02}-{:02}T{:02}:{:02}:{:02}Z", int{date.year()},
                     unsigned{date.month()}, unsigned{date.day()}, time.hours().count(),
                     time.minutes().count(), time.seconds().count());
}

Json describe(const DeviceInfo& device) {
  return Json::object({
      {"name", device.name},
      {"platform", device.platform},
      {"driver_version", device.driver_version},
      {"vendor_id", device.vendor_id},
      {"device_id", device.device_id},
      {"architecture", name_of(device.architecture)},
      {"ip_version", name_of(device.ip_version)},
      {"eu_count", device.eu_count ? Json(device.eu_count->count) : Json()},
      {"threads_per_eu", device.threads_per_eu},
      {"local_memory_bytes", device.local_memory_bytes},
      {"simulated", device.simulated},
  });
}

Json describe(const Kernel& kernel) {
  return Json::object({
      {"name", kernel.name},
      {"isa", kernel.isa ? Json(layout::isa(kernel.name)) : Json()},
      {"isa_checksum", kernel.isa ? Json(layout::checksum(*kernel.isa)) : Json()},
      {"simd", kernel.resources.simd_width},
      {"grf", kernel.resources.registers},
      {"slm_bytes", kernel.resources.local_bytes},
      {"private_bytes", kernel.resources.private_bytes},
      {"spill_bytes", kernel.resources.spill_bytes},
      {"driver_spill_bytes", kernel.resources.driver_spill_bytes},
      {"stack_bytes", kernel.resources.stack_bytes},
      {"max_group_size", kernel.resources.max_group_size},
  });
}

Json describe(const SpecializationConstant& constant) {
  return Json::object({{"id", constant.id}, {"size", constant.size}, {"bits", constant.bits}});
}

template <class T>
Json describe(const std::vector<T>& items) {
  std::vector<Json> described;
  described.reserve(items.size());
  for (const T& item : items) described.push_back(describe(item));
  return Json::array(described);
}

Json describe(const Includes& includes) {
  std::vector<Json> files;
  files.reserve(includes.files.size());
  for (const IncludedFile& file : includes.files) {
    files.push_back(
        Json::object({{"name", file.name}, {"file", layout::header(files.size(), file.name)}}));
  }
  return Json::array(files);
}

Json describe_linked(std::span<const ProgramInput> inputs) {
  std::vector<Json> described;
  described.reserve(inputs.size());
  for (const ProgramInput& input : inputs) {
    described.push_back(Json::object({{"input", layout::linked_input(described.size(), input.kind)},
                                      {"options", input.options},
                                      {"specialization_constants", describe(input.constants)}}));
  }
  return Json::array(described);
}

}  // namespace

std::string manifest_of(const Entry& entry) {
  const Build& build = entry.build;
  const Json manifest = Json::object({
      {"version", layout::version},
      {"id", entry.id},
      {"api", to_string(build.device.api)},
      {"succeeded", build.succeeded},
      {"finished", build.finished},
      {"built_at", utc_now()},
      {"build_ns", build.duration_ns},
      {"device", describe(build.device)},
      {"input_kind", to_string(build.input.kind)},
      {"input", layout::input(build.input.kind)},
      {"includes", describe(entry.includes)},
      {"includes_complete", entry.includes.complete},
      {"options", build.input.options},
      {"specialization_constants", describe(build.input.constants)},
      {"linked_inputs", describe_linked(build.linked_inputs)},
      {"log", layout::log},
      {"binary", entry.binary ? Json(layout::binary) : Json()},
      {"binary_checksum", entry.binary ? Json(layout::checksum(*entry.binary)) : Json()},
      {"kernels", describe(entry.kernels)},
  });
  return manifest.text() + '\n';
}

}  // namespace oclze::dump
