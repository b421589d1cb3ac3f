#pragma once

#include <string>

#include <oclze/discovery.hpp>

#include "base/loader.hpp"
#include "base/text.hpp"

/// What both APIs' checks ask of a loader. They run in a child process, so they answer in text.
namespace oclze::doctor {

template <class Dispatch>
Result<std::string> path_of(const Loader<Dispatch>& loader) {
  return OCLZE_TRY(loader.library).path();
}

template <class FindDevices>
Result<std::string> count_listed(FindDevices find_devices) {
  const auto found = OCLZE_TRY(find_devices(DeviceType::any, VendorFilter::any));
  if (found.devices.empty()) return make_error(ErrorKind::driver, "{}", join(found.notes, "; "));
  return std::to_string(found.devices.size());
}

}  // namespace oclze::doctor
