#include "c/inputs.hpp"

#include <bit>
#include <cstring>
#include <span>

#include "base/launch_shape.hpp"

namespace oclze::c {
namespace {

static_assert(DeviceType{OCLZE_DEVICE_GPU} == DeviceType::gpu &&
              DeviceType{OCLZE_DEVICE_CPU} == DeviceType::cpu &&
              DeviceType{OCLZE_DEVICE_ANY} == DeviceType::any &&
              VendorFilter{OCLZE_VENDOR_ANY} == VendorFilter::any &&
              InputKind{OCLZE_INPUT_SPIRV} == InputKind::spirv &&
              InputKind{OCLZE_INPUT_BINARY} == InputKind::binary);

Result<void> check_choice(const char* type_name, int value, int last) {
  if (value >= 0 && value <= last) return {};
  return make_error(ErrorKind::invalid_argument, "{} is no {}", value, type_name);
}

Result<void> check_reserved(const char* type_name, std::span<const std::int64_t> reserved) {
  if (std::ranges::count(reserved, 0) == std::ssize(reserved)) return {};
  return make_error(ErrorKind::invalid_argument, "the reserved members of an {} must be 0",
                    type_name);
}

Result<SpecializationConstant> constant_of(const oclze_constant& given) {
  if (given.value == nullptr || !std::has_single_bit(given.size) || given.size > 8) {
    return make_error(ErrorKind::invalid_argument,
                      "constant {} needs a value of 1, 2, 4 or 8 bytes", given.id);
  }
  SpecializationConstant constant(given.id, std::uint64_t{0});
  constant.size = static_cast<std::uint32_t>(given.size);
  std::memcpy(&constant.bits, given.value, given.size);
  return constant;
}

Result<BuildUnit> unit_of(const oclze_unit& given) {
  OCLZE_TRY(check_choice("oclze_input_kind", given.kind, OCLZE_INPUT_BINARY));
  OCLZE_TRY(check_reserved("oclze_unit", given.reserved));
  OCLZE_TRY(check_array("code", given.code, 1));
  OCLZE_TRY(check_array("headers", given.headers, given.header_count));
  OCLZE_TRY(check_array("constants", given.constants, given.constant_count));
  BuildUnit unit{
      InputKind{given.kind}, {given.code, given.size}, std::string(text_or_empty(given.options))};
  if (unit.kind == InputKind::source && given.size == 0)
    unit.code = std::string_view(static_cast<const char*>(given.code));
  for (const auto& [name, text] : std::span(given.headers, given.header_count)) {
    if (name == nullptr || text == nullptr)
      return make_error(ErrorKind::invalid_argument, "a header's name or text is null");
    unit.headers.push_back({name, text});
  }
  for (const oclze_constant& constant : std::span(given.constants, given.constant_count))
    unit.constants.push_back(OCLZE_TRY(constant_of(constant)));
  return unit;
}

}  // namespace

Result<void> check_array(const char* name, const void* array, std::size_t count) {
  if (array != nullptr || count == 0) return {};
  return make_error(ErrorKind::invalid_argument, "'{}' is null", name);
}

Result<void> check_search(oclze_device_type type, oclze_vendor_filter vendor) {
  OCLZE_TRY(check_choice("oclze_device_type", type, OCLZE_DEVICE_ANY));
  return check_choice("oclze_vendor_filter", vendor, OCLZE_VENDOR_ANY);
}

Result<BuildRecipe> recipe_of(const oclze_unit* units, std::size_t count,
                              const char* link_options) {
  BuildRecipe recipe;
  for (const oclze_unit& unit : std::span(units, count))
    recipe.units.push_back(OCLZE_TRY(unit_of(unit)));
  if (link_options != nullptr) recipe.link_options = link_options;
  return recipe;
}

Result<LaunchShape> shape_of(const oclze_shape& shape) {
  OCLZE_TRY(check_reserved("oclze_shape", shape.reserved));
  if (shape.dimensions < 1 || shape.dimensions > 3) {
    return make_error(ErrorKind::invalid_argument, "a shape has 1, 2 or 3 dimensions, not {}",
                      shape.dimensions);
  }
  if (shape.local[0] != 0 && std::count(shape.local, shape.local + shape.dimensions, 0U) > 0)
    return make_error(ErrorKind::invalid_argument, "a local size is 0, though the first is not");
  const auto range = [&](const std::size_t* sizes) { return range_of(sizes, shape.dimensions); };
  return LaunchShape{range(shape.global),
                     shape.local[0] != 0 ? std::optional(range(shape.local)) : std::nullopt};
}

Result<std::pair<StreamOrder, StreamProfiling>> stream_options_of(oclze_stream_flags flags) {
  if (flags > (OCLZE_STREAM_OUT_OF_ORDER | OCLZE_STREAM_NO_PROFILING))
    return make_error(ErrorKind::invalid_argument, "{:#x} is no set of oclze_stream_flags", flags);
  return std::pair(
      (flags & OCLZE_STREAM_OUT_OF_ORDER) != 0 ? StreamOrder::out_of_order : StreamOrder::in_order,
      (flags & OCLZE_STREAM_NO_PROFILING) != 0 ? StreamProfiling::off : StreamProfiling::on);
}

}  // namespace oclze::c
