#pragma once

#include <functional>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "profile/distribution.hpp"

namespace oclze {

/// Statistics by name. Its memory grows with the number of names, not of launches.
class Aggregator {
 public:
  /// True if this is the first call under the name.
  bool add_call(std::string_view name);
  /// `first` is what add_call said: durations may arrive in another order than their calls.
  void add_duration(std::string_view name, std::uint64_t ns, bool first);

  std::optional<KernelStats> query(std::string_view name) const;
  /// By warm total, largest first; then by calls; then by name.
  std::vector<KernelStats> ranked() const;
  std::uint64_t total_ns() const { return total_ns_; }

 private:
  struct Entry {
    std::uint64_t calls = 0;
    std::optional<std::uint64_t> first_ns;
    Distribution later;
  };

  Entry& entry(std::string_view name);
  static KernelStats summarize(const std::string& name, const Entry& entry);

  std::map<std::string, Entry, std::less<>> entries_;
  std::uint64_t total_ns_ = 0;
};

}  // namespace oclze
