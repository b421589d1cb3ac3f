#pragma once

#include <ostream>
#include <string>

#include "probe/probe.hpp"
#include "threads/summary_text.hpp"

namespace oclze::probe {

/// Lists what was run, the summary, and the time that the event measured.
threads::Facts facts_of(const Run& run, const ThreadSummary& summary);

std::string run_json(const Run& run, const ThreadSummary& summary);

/// Writes a row for each thread.
void write_csv(const Run& run, std::ostream& out);

}  // namespace oclze::probe
