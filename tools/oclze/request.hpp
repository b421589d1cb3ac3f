#pragma once

#include <algorithm>

#include <CLI/CLI.hpp>

#include "base/text.hpp"
#include "inspect/inspect.hpp"

namespace oclze::command {

/// The options that `inspect` and `diff` share.
inline void add_request_options(CLI::App& command, inspect::Request& request) {
  const auto add_targets = [&request](const std::string& list) {
    const auto targets = split(to_lower(list), ", \t\r\n");
    if (targets.empty())
      throw CLI::ValidationError("--target takes the name of a GPU, such as dg2");
    for (const std::string& target : targets) {
      if (std::ranges::count(request.targets, target) == 0) request.targets.push_back(target);
    }
  };
  command
      .add_option_function<std::string>("--target", add_targets,
                                        "Compile for this GPU, or for several: tgllp,dg2")
      ->trigger_on_parse()
      ->type_name("GPU");
  command.add_option("--options", request.options, "Build options for a .cl or .spv file")
      ->type_name("TEXT");
}

}  // namespace oclze::command
