#pragma once

#include <functional>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include <oclze/profile_record.hpp>

#include "profile/tally.hpp"

namespace oclze {

/// Statistics by name. Its memory grows with the number of names, not of launches.
class Aggregator {
 public:
  /// Gives what `add_duration` needs, since durations may arrive in another order than their calls.
  Likeness add_call(const ProfileRecord& record, Draw draw = {});
  void pass_over(std::string_view name, Draw draw);
  void add_duration(std::string_view name, std::uint64_t ns, Likeness likeness, Draw draw = {});

  std::optional<KernelStats> query(std::string_view name) const;
  /// By warm total, largest first; then by calls; then by name.
  std::vector<KernelStats> ranked() const;
  std::uint64_t total_ns() const;

 private:
  struct Entry {
    Tally tally;
    std::set<std::uint64_t> variants;
  };

  Entry& entry(std::string_view name);

  std::map<std::string, Entry, std::less<>> entries_;
  std::uint64_t timed_ns_ = 0;
  bool has_passed_over_ = false;
};

}  // namespace oclze
