#pragma once

#include "commands/command.hpp"
#include "replay/setup.hpp"

namespace oclze::command {

/// Adds the options that `replay` and `tune` share.
void add_setup_options(CLI::App& command, replay::Setup& setup);

/// Gives the captures that a path names, or an error that says why it has none.
Result<std::vector<fs::path>> captures_named(const std::string& path);

}  // namespace oclze::command
