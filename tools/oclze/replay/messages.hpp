#pragma once

// Carries results from a child process to its parent. Both are the same program.

#include <nlohmann/json.hpp>

#include "replay/trial.hpp"

namespace nlohmann {

template <class T>
struct adl_serializer<std::optional<T>> {  // NOLINT(readability-identifier-naming): the library's
                                           // name
  template <class Json>
  static void to_json(Json& json, const std::optional<T>& value) {
    json = value ? Json(*value) : Json();
  }
  template <class Json>
  static void from_json(const Json& json, std::optional<T>& value) {
    value = json.is_null() ? std::nullopt : std::optional(json.template get<T>());
  }
};

}  // namespace nlohmann

namespace oclze {

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(KernelResources, simd_width, registers, local_bytes,
                                   private_bytes, spill_bytes, max_group_size)

namespace replay {

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Difference, argument, label, type, elements, is_tolerated, count,
                                   first_index, first_expected, first_found, largest_error,
                                   largest_relative_error)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Outcome, verdict, differences, failure, notes, times_ns,
                                   baseline_times_ns, resources)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Circumstances, device, is_simulated, is_intel_gpu,
                                   has_large_registers, sub_group_sizes, max_group_shape,
                                   max_group_size, requires_local, argument_types, is_repeatable)

inline std::string to_message(const nlohmann::json& value) {
  return value.dump(-1, ' ', true, nlohmann::json::error_handler_t::replace);
}

}  // namespace replay
}  // namespace oclze
