#pragma once

#include <memory>

#include "trace/writer.hpp"

namespace oclze::recorder {

/// This process's way into its recording. A forked child keeps using its parent's.
struct RecordingAccess {
  /// Joins the recording that the environment names, directly or through `oclze run`.
  static Result<RecordingAccess> open();

  /// Creates the calling process's file. If that fails, the writer counts its records as dropped.
  std::unique_ptr<trace::ProcessWriter> new_writer(const fs::path& present_folder) const;

  fs::path folder;
  trace::Ledger ledger;
  /// The mapping is null if the control file cannot be read.
  trace::Mapping control;
};

}  // namespace oclze::recorder
