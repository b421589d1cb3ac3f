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

/// With no shell. Fails if the tool is missing, cannot be started, or does not end in time.
Result<ToolOutput> run_tool(const Tool& tool, std::vector<std::string> arguments);

/// A private folder, which goes with its owner.
Result<std::unique_ptr<Staging>> make_scratch_folder();

}  // namespace oclze::system
