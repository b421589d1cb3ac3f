#pragma once

#include <string>

#include <CLI/CLI.hpp>

namespace oclze::command {

// The man page and the completion are made from the parser's own description of the arguments.
std::string man_page(const CLI::App& app);
std::string bash_completion(const CLI::App& app);

}  // namespace oclze::command
