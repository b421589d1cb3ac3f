#pragma once

#include <memory>
#include <optional>
#include <string>

#include <oclze/profile_record.hpp>

namespace oclze {

/// What became of a command. A reader hands it to a sink.
struct Outcome {
  static Outcome untimed(std::string reason) {
    Outcome outcome;
    outcome.add_details().untimed_reason = std::move(reason);
    return outcome;
  }

  ProfileRecord& add_details() {
    if (!details) details = std::make_unique<ProfileRecord>();
    return *details;
  }

  /// The times are on the host's clock.
  std::optional<Timestamps> times;
  /// Holds what few commands have: the reason that there are no times, tiles and metrics.
  std::unique_ptr<ProfileRecord> details;
};

}  // namespace oclze
