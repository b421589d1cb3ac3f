#pragma once

#include <functional>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "profile/distribution.hpp"

namespace oclze {

/// The statistics of one name.
class Tally {
 public:
  /// Gives the number of calls so far.
  std::uint64_t add_call() { return ++calls_; }
  /// `first` marks a process's first launch, which may turn out to be cold.
  void add_duration(std::uint64_t ns, bool first);
  KernelStats summary(const std::string& name) const;

 private:
  std::uint64_t calls_ = 0;
  std::vector<std::uint64_t> firsts_;
  Distribution later_;
};

/// The order of a ranking: by warm total, and then by calls.
bool costs_more(const KernelStats& a, const KernelStats& b);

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
  Tally& entry(std::string_view name);

  std::map<std::string, Tally, std::less<>> entries_;
  std::uint64_t total_ns_ = 0;
};

}  // namespace oclze
