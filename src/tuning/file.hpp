#pragma once

#include <optional>
#include <string>
#include <vector>

#include <oclze/launch_shape.hpp>

#include "base/files.hpp"

/// What `oclze tune` writes, and `oclze run --apply` reads. docs/formats/tuning.md describes it.
namespace oclze::tuning {

/// Is empty for a size that is left to the driver.
using Local = std::optional<Range>;

/// What to change in the launches of one shape. A size that is not set matches any.
struct Shape {
  std::optional<Range> global;
  std::optional<Local> local;
  std::optional<Local> new_local;
  std::string add_options;
  /// What was measured. It changes nothing.
  std::optional<double> speedup;
};

/// A variant or a device that is not set matches any.
struct Entry {
  std::string kernel;
  std::optional<std::string> variant;
  std::optional<std::string> device;
  std::vector<Shape> shapes;
};

std::string write_entries(const std::vector<Entry>& entries);
Result<std::vector<Entry>> parse_entries(std::string_view text);
/// An error names the file.
Result<std::vector<Entry>> read_entries(const fs::path& path);

/// Gives "groups of 16x16 and -DTILE=4" and the like.
std::string change_text(const Shape& shape);

}  // namespace oclze::tuning
