#include "recording/catalogue.hpp"

#include <fmt/core.h>

#include "recording/labels.hpp"

namespace oclze::recording {

trace::CommandSink Catalogue::sink_for(const trace::Site& site) {
  device_of(site);
  variant_of(site);
  return {};
}

const Device* Catalogue::device_of(const trace::Site& site) {
  if (site.device.empty()) return nullptr;
  return &devices_.try_emplace({site.device, host_, site.place}, Device{site.device, site.device})
              .first->second;
}

std::shared_ptr<const Variant> Catalogue::variant_of(const trace::Site& site) {
  if (site.activity != trace::Activity::kernel) return nullptr;
  auto& variant = variants_[site.name][{site.input ? site.input->hash : site.program.value_or(0),
                                        device_of(site)}];
  if (!variant)
    variant = std::make_shared<Variant>(
        Variant{.input = site.input, .build = site.input ? std::nullopt : site.program});
  if (!site.caller.empty()) variant->callers.insert(site.caller);
  return variant;
}

void Catalogue::finish() {
  std::map<std::string, std::vector<Device*>> models;
  // Sub-devices come last, so that using one does not renumber the whole devices.
  for (const bool is_part : {false, true}) {
    for (auto& [key, device] : devices_) {
      const bool has_sub_device_number = (std::get<trace::DevicePlace>(key).index & 0xFFFF) != 0;
      if (has_sub_device_number == is_part) models[device.name].push_back(&device);
    }
  }
  for (const auto& [name, devices] : models) {
    for (std::size_t i = 0; devices.size() > 1 && i < devices.size(); ++i)
      devices[i]->label = fmt::format("{} #{}", name, i);
  }
  for (const auto& [name, by_key] : variants_) {
    std::vector<Variant*> namesakes;
    for (const auto& [key, variant] : by_key) {
      const auto [program, device] = key;
      if (device != nullptr) variant->device = device->label;
      variant->id = trace::variant_id(name, program, variant->device);
      namesakes.push_back(variant.get());
    }
    label_namesakes(namesakes);
  }
}

std::vector<Device> Catalogue::devices() const {
  std::vector<Device> all;
  all.reserve(devices_.size());
  for (const auto& [key, device] : devices_) all.push_back(device);
  return all;
}

}  // namespace oclze::recording
