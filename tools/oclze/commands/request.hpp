#pragma once

#include <CLI/CLI.hpp>

#include "commands/command.hpp"
#include "inspect/inspect.hpp"

namespace oclze::command {

/// The options that `inspect`, `diff` and `assemble` share.
inline void add_request_options(CLI::App& command, inspect::Request& request) {
  add_list_option(command, "--target", request.targets,
                  "Compile for this GPU, or for several: tgllp,dg2")
      ->type_name("GPU");
  command
      .add_option("--options", request.options,
                  "Build options for a .cl or .spv file, or an executable's SPIR-V")
      ->type_name("TEXT");
  command.add_option("--kernel", request.kernel, "Only kernels of this name, which may be a glob")
      ->type_name("NAME");
}

}  // namespace oclze::command
