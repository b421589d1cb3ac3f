#pragma once

#include <functional>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "profile/distribution.hpp"
#include "profile/extrapolation.hpp"

namespace oclze {

/// The statistics of one name.
class Tally {
 public:
  /// Gives the number of calls so far.
  std::uint64_t add_call(Draw draw = {}) {
    extrapolation_.add_call(draw);
    return ++calls_;
  }
  /// `first` marks a process's first launch, which may turn out to be cold.
  void add_duration(std::uint64_t ns, bool first, Draw draw = {});
  KernelStats summary(const std::string& name) const;
  /// Without cold launches.
  Spread spread() const { return warm().spread(); }

 private:
  Distribution warm() const;

  std::uint64_t calls_ = 0;
  std::vector<std::uint64_t> firsts_;
  Distribution later_;
  Extrapolation extrapolation_;
};

/// The order of a ranking: by warm total, and then by calls.
bool costs_more(const KernelStats& a, const KernelStats& b);

/// Statistics by name. Its memory grows with the number of names, not of launches.
class Aggregator {
 public:
  /// True if this is the first call under the name.
  bool add_call(std::string_view name, Draw draw = {});
  /// `first` is what add_call said: durations may arrive in another order than their calls.
  void add_duration(std::string_view name, std::uint64_t ns, bool first, Draw draw = {});

  std::optional<KernelStats> query(std::string_view name) const;
  /// By warm total, largest first; then by calls; then by name.
  std::vector<KernelStats> ranked() const;
  std::uint64_t total_ns() const;

 private:
  Tally& entry(std::string_view name);

  std::map<std::string, Tally, std::less<>> entries_;
  std::uint64_t timed_ns_ = 0;
  bool has_passed_over_ = false;
};

}  // namespace oclze
