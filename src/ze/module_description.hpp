#pragma once

#include <deque>
#include <span>
#include <string>
#include <vector>

#include <level_zero/ze_api.h>

#include "base/program_input.hpp"

namespace oclze::ze {

/// What zeModuleCreate takes for one input, or for several that it links. It views their code and
/// their constants.
class ModuleDescription {
 public:
  ModuleDescription(std::span<const ProgramInput> inputs, bool links);
  ModuleDescription(const ModuleDescription&) = delete;
  ModuleDescription& operator=(const ModuleDescription&) = delete;

  const ze_module_desc_t* get() const { return &description_; }

 private:
  struct Unit {
    std::string source;
    std::string options;
    std::vector<std::uint32_t> ids;
    std::vector<const void*> values;
    ze_module_constants_t constants;
  };

  std::deque<Unit> units_;
  std::vector<std::size_t> sizes_;
  std::vector<const std::uint8_t*> codes_;
  std::vector<const char*> options_;
  std::vector<const ze_module_constants_t*> constants_;
  ze_module_program_exp_desc_t link_{ZE_STRUCTURE_TYPE_MODULE_PROGRAM_EXP_DESC};
  ze_module_desc_t description_{ZE_STRUCTURE_TYPE_MODULE_DESC};
};

}  // namespace oclze::ze
