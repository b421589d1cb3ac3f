#include "ze/module_description.hpp"

#include <cstring>

#include "base/text.hpp"
#include "ze/module_inputs.hpp"

namespace oclze::ze {

ModuleDescription::ModuleDescription(std::span<const ProgramInput> inputs, bool links) {
  for (const ProgramInput& input : inputs) {
    Unit& unit = units_.emplace_back();
    for (const auto& constant : input.constants) {
      unit.ids.push_back(constant.id);
      unit.values.push_back(&constant.bits);
    }
    unit.constants = {static_cast<std::uint32_t>(unit.ids.size()), unit.ids.data(),
                      unit.values.data()};
    constants_.push_back(unit.ids.empty() ? nullptr : &unit.constants);
    unit.options = input.options;
    // Intel's driver joins the units' options with nothing between them.
    if (links && !unit.options.empty()) unit.options += ' ';
    options_.push_back(unit.options.c_str());

    ByteView code = input.bytes;
    if (input.kind == InputKind::source) {
      // The compiler reads up to a NUL.
      unit.source = source_text(as_text(code));
      code = {unit.source.c_str(), unit.source.size() + 1};
    }
    codes_.push_back(code.data());
    sizes_.push_back(code.size());
  }

  const InputKind kind = inputs.front().kind;
  description_.format =
      kind == InputKind::spirv ? ZE_MODULE_FORMAT_IL_SPIRV : ZE_MODULE_FORMAT_NATIVE;
  if (kind == InputKind::source)
    std::memcpy(&description_.format, &opencl_c_format, sizeof opencl_c_format);
  // A validation layer wants the code here even where the extension replaces it.
  description_.inputSize = sizes_.front();
  description_.pInputModule = codes_.front();
  if (links) {
    link_ = {link_.stype,      nullptr,       static_cast<std::uint32_t>(inputs.size()),
             sizes_.data(),    codes_.data(), options_.data(),
             constants_.data()};
    description_.pNext = &link_;
  } else {
    description_.pBuildFlags = options_.front();
    description_.pConstants = constants_.front();
  }
}

}  // namespace oclze::ze
