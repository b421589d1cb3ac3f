#pragma once

#include <string>
#include <utility>
#include <vector>

#include <oclze/thread_times.hpp>

namespace oclze::threads {

/// Each a label and its value.
using Facts = std::vector<std::pair<std::string, std::string>>;

/// All but the residency over time.
Facts facts_of(const ThreadSummary& summary, const ThreadMarks& marks);

/// The facts, and then that residency.
std::string summary_text(const Facts& facts, const ThreadSummary& summary);

}  // namespace oclze::threads
