#pragma once

#include <chrono>
#include <memory>
#include <string>
#include <vector>

#include "base/files.hpp"

namespace oclze::system {

/// Someone else's program, which is looked for on the PATH.
struct Tool {
  const char* name;
  const char* how_to_get;
  std::chrono::seconds patience;
};

struct ToolOutput {
  bool succeeded = false;
  std::string out;
  std::string err;
};

/// Runs a tool without a shell. Fails if it is missing, cannot start, or does not end in time.
Result<ToolOutput> run_tool(const Tool& tool, std::vector<std::string> arguments);

/// Makes a private folder, which is removed when its owner is destroyed.
Result<std::unique_ptr<Staging>> make_scratch_folder();

}  // namespace oclze::system
