#pragma once

#include "replay/check.hpp"

namespace oclze::replay {

/// What the user wants to try in the place of the captured launch.
struct Edits {
  std::optional<std::string> source;
  /// A binary for an Intel GPU.
  std::optional<std::string> isa;
  std::optional<std::string> options;
  /// The inner value is empty to leave the size to the driver.
  std::optional<std::optional<Range>> local;

  bool any() const { return source || isa || options || local; }
};

struct Request {
  Setup setup;
  Edits edits;
  bool checks = false;
  std::optional<std::string> emit_folder;
};

/// What came of one capture.
struct Replayed {
  fs::path folder;
  /// Has no contents of files.
  capture::Launch launch;
  std::string device;
  /// The median of the launches of this variant and shape, if the capture lies in a recording that
  /// has several. The captured launch itself starts on an idle device, which slows a short one.
  std::optional<std::uint64_t> recorded_ns;
  Outcome baseline;
  /// Is set if there were edits.
  std::optional<Outcome> changed;
  std::optional<Range> changed_local;
  std::optional<Result<Check>> check;

  /// Gives the outcome that the verdict is about.
  const Outcome& outcome() const { return changed ? *changed : baseline; }
  bool has_failed() const;
  bool has_faults() const { return check && *check && !(*check)->faults.empty(); }
};

/// Gives the one capture that a path names, or those of the recording that it names.
Result<std::vector<fs::path>> find_captures(const fs::path& path);

Result<Capture> open_capture(const fs::path& folder);

Result<Replayed> replay(const fs::path& folder, const Request& request);

std::string replay_text(const Replayed& replayed);
std::string replay_json(const std::vector<Replayed>& all);

/// Describes a difference in one sentence.
std::string difference_text(const Difference& difference);

/// Gives "3.81 times as fast (3.75 to 3.90)" and the like.
std::string ratio_text(const Ratio& ratio);

}  // namespace oclze::replay
