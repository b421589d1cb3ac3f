#pragma once

#include <string>

#include "recording/summary.hpp"

/// The forms in which `oclze report` prints a summary.
namespace oclze::report {

using recording::Row;
using recording::Summary;

/// Gives the tables for a person. `submission` adds how long commands waited.
std::string summary_text(const Summary& summary, bool submission = false);
std::string summary_json(const Summary& summary);
std::string summary_csv(const Summary& summary);
/// Gives the "Device Timing" and "Kernel Submission" tables of pti-gpu's tracers.
std::string summary_pti(const Summary& summary);

}  // namespace oclze::report
