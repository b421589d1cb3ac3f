#pragma once

#include "base/files.hpp"

/// Runs Intel's offline compiler.
namespace oclze::inspect::ocloc {

/// OpenCL C or SPIR-V.
struct Unit {
  bool is_source = false;
  std::string code;
  std::string options;
  /// The file of a source whose headers are on disk. The compiler reads that, and not `code`.
  fs::path path;
};

/// The name of the link through which the compiler reaches the folder of a unit's file.
inline constexpr const char* source_link = "oclze-source-folder";

/// Further arguments of `ocloc compile`.
using Flags = std::vector<std::string>;

/// Gives the program binary for a GPU. Several units are linked, with `options`. The error is
/// `unsupported` if ocloc does not know the GPU.
Result<std::string> build(const std::vector<Unit>& units, const std::string& options,
                          const std::string& gpu, const Flags& flags);

/// Gives the IP versions that ocloc means by a name or a device id, or none if it does not know
/// that.
std::vector<std::string> ip_versions_of(const std::string& name);

}  // namespace oclze::inspect::ocloc
