#pragma once

#include <optional>
#include <string>
#include <string_view>

#include <oclze/export.hpp>
#include <oclze/result.hpp>

namespace oclze {

// NOLINTBEGIN(readability-redundant-member-init): {} lets callers omit a member without a warning.
/// Choices for the JIT dump. Each one that is set beats its environment variable.
struct DumpSettings {
  /// Write every build to `directory`. Otherwise: `OCLZE_JIT_DUMP`.
  std::optional<bool> enabled{};
  /// Otherwise: `OCLZE_DUMP_DIR`, or `oclze-dump` in the working folder.
  std::optional<std::string> directory{};
  /// Write each kernel's ISA to the working folder, as oneDNN does. Otherwise: `ONEDNN_JIT_DUMP`,
  /// then `DNNL_JIT_DUMP`.
  std::optional<bool> onednn_files{};
};
// NOLINTEND(readability-redundant-member-init)

/// Replaces the process's dump settings, and reads the environment again for those left empty.
/// Turning a dump on fails if the library was built without it. Thread-safe.
OCLZE_API Result<void> configure_dump(const DumpSettings& settings);

/// Lets a library give the toggle its own name. If this variable is on now, as `OCLZE_JIT_DUMP=1`
/// would be, builds are dumped unless `DumpSettings::enabled` is false. It changes no other
/// setting. Thread-safe.
OCLZE_API Result<void> add_dump_variable(std::string_view name);

/// Whether builds are being dumped, in either form. Thread-safe.
OCLZE_API bool dump_enabled() noexcept;

}  // namespace oclze
