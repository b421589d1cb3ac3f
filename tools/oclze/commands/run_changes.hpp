#pragma once

// The part of `oclze run` that captures launches and changes the program.

#include "commands/command.hpp"
#include "recording/summary.hpp"
#include "run/environment.hpp"

namespace oclze::command {

/// Each option's file is read as it is parsed, so that a bad one is refused before the program
/// starts.
void add_change_options(CLI::App& command, run::Choices& choices);

/// Tells the user of each change that failed, and gives false if there is one. Without a table, it
/// also tells what was left out or could not be held.
bool tell_of_shortfalls(const recording::Summary& summary, const run::Choices& choices,
                        bool has_no_table);

}  // namespace oclze::command
