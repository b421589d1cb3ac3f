#pragma once

#include <map>
#include <set>
#include <string>

namespace oclze {

/// The names of kernels as one table shows them: demangled, and shortened so that they stay
/// distinct.
class ShortNames {
 public:
  explicit ShortNames(const std::set<std::string>& symbols);

  /// The symbol must have been among those given.
  const std::string& of(const std::string& symbol) const { return by_symbol_.at(symbol); }

 private:
  std::map<std::string, std::string> by_symbol_;
};

}  // namespace oclze
