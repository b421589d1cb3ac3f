#pragma once

#include <string>
#include <vector>

#include <oclze/kernel_stats.hpp>
#include <oclze/profile_record.hpp>

namespace oclze {

/// A row a name. A cold first launch has a column of its own, and is in no other time.
std::string render_statistics(const std::vector<KernelStats>& kernels);

/// A row a record. A column that no record has a value for is left out.
std::string render_records(const std::vector<ProfileRecord>& records);

/// "1 launch", "2 launches".
std::string launches(std::uint64_t count);

}  // namespace oclze
