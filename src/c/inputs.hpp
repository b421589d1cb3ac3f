#pragma once

#include <algorithm>

#include <oclze/common.h>
#include <oclze/discovery.hpp>
#include <oclze/launch_shape.hpp>
#include <oclze/profiler.hpp>
#include <oclze/recipe.hpp>
#include <oclze/stream_options.hpp>

#include "base/error.hpp"

struct oclze_profiler : oclze::Profiler {  // NOLINT(readability-identifier-naming): a C name
  using Profiler::Profiler;
};

/// Checks a C caller's values, and gives them as C++ ones.
namespace oclze::c {

inline std::string_view text_or_empty(const char* text) { return text != nullptr ? text : ""; }

Result<BuildRecipe> recipe_of(const oclze_unit* units, std::size_t count, const char* link_options);
Result<LaunchShape> shape_of(const oclze_shape& shape);
Result<std::pair<StreamOrder, StreamProfiling>> stream_options_of(oclze_stream_flags flags);

/// Refuses a null array that is said to have items.
Result<void> check_array(const char* name, const void* array, std::size_t count);
Result<void> check_search(oclze_device_type type, oclze_vendor_filter vendor);

/// Stores the first devices that one API's `find` gives, and counts them all.
template <class Device>
Result<std::size_t> search(Result<DeviceList<Device>> (*find)(DeviceType, VendorFilter),
                           oclze_device_type type, oclze_vendor_filter vendor, std::size_t capacity,
                           Device* devices) {
  OCLZE_TRY(check_search(type, vendor));
  OCLZE_TRY(check_array("devices", devices, capacity));
  const auto found = OCLZE_TRY(find(DeviceType{type}, VendorFilter{vendor})).devices;
  std::copy_n(found.begin(), std::min(capacity, found.size()), devices);
  return found.size();
}

}  // namespace oclze::c
