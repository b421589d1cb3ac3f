#include "capture/signature.hpp"

#include "base/error.hpp"
#include "binary/spirv_signature.hpp"

namespace oclze::capture {
namespace {

/// Gives a built-in type without its sign, which SPIR-V does not have, or "" for any other type.
std::string_view number_type(const ArgumentInfo& argument) {
  const bool is_number =
      argument.kind == ArgumentKind::scalar || argument.kind == ArgumentKind::vector;
  if (!is_number || !argument.type_name) return {};
  return std::string_view(*argument.type_name).substr(argument.type_name->starts_with('u') ? 1 : 0);
}

}  // namespace

Signature completed(Signature known, const Program& program, std::string_view kernel) {
  for (const Unit& unit : program.units) {
    const auto signature = unit.kind == InputKind::spirv
                               ? binary::spirv_signature(unit.code.bytes, kernel)
                               : std::nullopt;
    for (std::size_t i = 0; signature && signature->size() == known.size() && i < known.size();
         ++i) {
      const ArgumentInfo& declared = (*signature)[i].info;
      ArgumentInfo& argument = known[i];
      // The driver's name for a type may be a typedef's, but only it knows of signs.
      const bool is_unsigned =
          argument.type_name && argument.type_name == 'u' + declared.type_name.value_or("");
      if (argument.kind == ArgumentKind::unknown) argument = declared;
      if (declared.type_name && !is_unsigned) argument.type_name = declared.type_name;
    }
  }
  return known;
}

ArgumentKind passed_as(ArgumentKind kind) {
  if (kind == ArgumentKind::constant_pointer) return ArgumentKind::global_pointer;
  return kind == ArgumentKind::vector || kind == ArgumentKind::structure ? ArgumentKind::scalar
                                                                         : kind;
}

Result<void> check_same_arguments(const Signature& original, const Signature& changed) {
  if (original.size() != changed.size()) {
    return make_error(ErrorKind::invalid_argument,
                      "the kernel takes {} arguments, and the original {}", changed.size(),
                      original.size());
  }
  for (std::size_t i = 0; i < original.size(); ++i) {
    const ArgumentInfo& was = original[i];
    const ArgumentInfo& is = changed[i];
    if (was.kind == ArgumentKind::unknown || is.kind == ArgumentKind::unknown) continue;
    const bool are_numbers = !number_type(was).empty() && !number_type(is).empty();
    if (are_numbers ? number_type(was) == number_type(is)
                    : passed_as(was.kind) == passed_as(is.kind))
      continue;
    const auto text = [&](const ArgumentInfo& each) {
      return are_numbers ? each.type_name.value_or("") : std::string(to_string(each.kind));
    };
    return make_error(ErrorKind::invalid_argument, "argument {} is '{}', and in the original '{}'",
                      i, text(is), text(was));
  }
  return {};
}

}  // namespace oclze::capture
