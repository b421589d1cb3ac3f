#include "replay/elements.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstring>

#include <CL/cl.h>
#include <fmt/core.h>

#include "base/text.hpp"

namespace oclze::replay {
namespace {

using ElementKind = ElementType::Kind;

constexpr std::array<ElementType, 12> scalar_types{{{"char", ElementKind::signed_integer, 1},
                                                    {"uchar", ElementKind::unsigned_integer, 1},
                                                    {"short", ElementKind::signed_integer, 2},
                                                    {"ushort", ElementKind::unsigned_integer, 2},
                                                    {"int", ElementKind::signed_integer, 4},
                                                    {"uint", ElementKind::unsigned_integer, 4},
                                                    {"long", ElementKind::signed_integer, 8},
                                                    {"ulong", ElementKind::unsigned_integer, 8},
                                                    {"half", ElementKind::floating, 2},
                                                    {"float", ElementKind::floating, 4},
                                                    {"double", ElementKind::floating, 8},
                                                    {"bfloat16", ElementKind::floating, 2}}};
constexpr std::array vector_widths{"", "2", "3", "4", "8", "16"};

template <class T>
T loaded(const char* bytes) {
  T value{};
  std::memcpy(&value, bytes, sizeof value);
  return value;
}

double half_value(std::uint16_t bits) {
  const int exponent = (bits >> 10) & 31;
  const int fraction = bits & 1023;
  const double magnitude = exponent == 31  ? (fraction != 0 ? NAN : INFINITY)
                           : exponent == 0 ? std::ldexp(fraction, -24)
                                           : std::ldexp(fraction + 1024, exponent - 25);
  return (bits >> 15) != 0 ? -magnitude : magnitude;
}

std::string_view without_star(std::string_view declared) {
  return trim(declared.substr(0, declared.size() - (declared.ends_with('*') ? 1 : 0)));
}

}  // namespace

long double ElementType::value_at(const char* element) const {
  if (kind == Kind::floating && size == 8) return loaded<double>(element);
  if (kind == Kind::floating && size == 4) return loaded<float>(element);
  std::uint64_t bits = 0;
  std::memcpy(&bits, element, size);
  if (name == "bfloat16") return std::bit_cast<float>(static_cast<std::uint32_t>(bits << 16));
  if (kind == Kind::floating) return half_value(static_cast<std::uint16_t>(bits));
  if (kind == Kind::unsigned_integer) return static_cast<long double>(bits);
  const std::size_t unused = 64 - (8 * size);
  return static_cast<long double>(static_cast<std::int64_t>(bits << unused) >> unused);
}

std::optional<ElementType> element_type_named(std::string_view declared) {
  const std::string_view name = without_star(declared);
  for (ElementType type : scalar_types) {
    if (!name.starts_with(type.name)) continue;
    const std::string_view width = name.substr(type.name.size());
    type.has_padding = width == "3";
    if (std::ranges::count(vector_widths, width) > 0) return type;
  }
  return std::nullopt;
}

ElementType element_type_of(const capture::Image& image) {
  const auto named = [](const char* name) {
    return element_type_named(name).value_or(ElementType());
  };
  switch (image.channel_type) {
    case CL_FLOAT: return named("float");
    case CL_HALF_FLOAT: return named("half");
    case CL_SNORM_INT8:
    case CL_SIGNED_INT8: return named("char");
    case CL_UNORM_INT8:
    case CL_UNSIGNED_INT8: return named("uchar");
    case CL_SNORM_INT16:
    case CL_SIGNED_INT16: return named("short");
    case CL_UNORM_INT16:
    case CL_UNSIGNED_INT16: return named("ushort");
    case CL_SIGNED_INT32: return named("int");
    case CL_UNSIGNED_INT32: return named("uint");
    default: return {};
  }
}

std::string element_type_names() {
  std::vector<std::string> names(scalar_types.size());
  std::ranges::transform(scalar_types, names.begin(),
                         [](const ElementType& type) { return type.name; });
  return join(names, ", ");
}

std::string type_probe(std::string_view declared) {
  // Each answer is the type's position plus 2, and 1 stands for none. A vector of three has y = 2.
  std::string position = "1";
  std::string padding = "1";
  for (std::size_t i = 0; i < scalar_types.size() - 1; ++i) {
    const std::string_view name = scalar_types.at(i).name;
    const char* extension = name == "half"     ? "defined cl_khr_fp16"
                            : name == "double" ? "defined cl_khr_fp64"
                                               : "1";
    const auto test = [&](const char* width) {
      return fmt::format("__builtin_types_compatible_p({}, {}{})", without_star(declared), name,
                         width);
    };
    position += fmt::format("\n#if {}\n + {} * (0", extension, i + 1);
    for (const char* width : vector_widths) position += " || " + test(width);
    position += ")\n#endif\n";
    padding += fmt::format("\n#if {}\n + {}\n#endif\n", extension, test("3"));
  }
  return fmt::format(
      "\n#ifdef cl_khr_fp16\n#pragma OPENCL EXTENSION cl_khr_fp16 : enable\n#endif\n"
      "#ifdef cl_khr_fp64\n#pragma OPENCL EXTENSION cl_khr_fp64 : enable\n#endif\n"
      "__kernel __attribute__((reqd_work_group_size({}, {}, 1))) void {}(__global int* "
      "oclze_unused) {{}}\n",
      position, padding, type_probe_name);
}

std::optional<ElementType> probed_type(const Range& required_local) {
  if (required_local[0] < 2 || required_local[0] - 2 >= scalar_types.size()) return std::nullopt;
  ElementType type = scalar_types.at(required_local[0] - 2);
  type.has_padding = required_local[1] > 1;
  return type;
}

}  // namespace oclze::replay
