#pragma once

#include <optional>
#include <string>

#include "base/descriptor.hpp"
#include "trace/folder.hpp"
#include "trace/rank.hpp"

namespace oclze::run {

/// A recording that this process may write to, alone or with the other ranks of its MPI job.
struct Session {
  /// Gives the folder under its present name, which may have changed during the run.
  fs::path present_folder() const;
  /// Says whether the folder was removed. If a later process has made it again, that one gets a
  /// mark.
  bool mark_if_removed() const;

  fs::path folder;
  std::string name;
  std::optional<trace::Rank> rank;
  bool made_folder = false;
  Descriptor open_folder{-1};
};

/// Without a folder, takes the first of `oclze-recording`, `oclze-recording-2`... that is free.
Result<Session> open_session(const std::optional<fs::path>& folder, bool paused);

/// Frees the folder for another try, after the program failed to start.
void withdraw(const Session& session);

/// Says that this rank's program has ended. True for one rank only, the last.
Result<bool> leave_session(const Session& session);

}  // namespace oclze::run
