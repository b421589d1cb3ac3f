#pragma once

#include <string>
#include <vector>

#include <oclze/kernel_stats.hpp>
#include <oclze/profile_record.hpp>

#include "base/table.hpp"

namespace oclze {

/// The name goes last, where a long one cannot push the figures off the screen.
Table figures_then_name(std::initializer_list<const char*> headings);

/// A row a name. A cold first launch has a column of its own, and is in no other time.
std::string render_statistics(const std::vector<KernelStats>& kernels);

/// A row a record. A column that no record has a value for is left out.
std::string render_records(const std::vector<ProfileRecord>& records);

/// "1 launch", "2 launches".
std::string launches(std::uint64_t count);

}  // namespace oclze
