#pragma once

#include <functional>
#include <span>

#include "base/program_input.hpp"
#include "cache/compiler.hpp"
#include "cache/entry.hpp"

namespace oclze::cache {

/// One build's way through the cache: `find`, and if that fails, compile and `fill`. Whatever goes
/// wrong here is at most a warning. While the cache is off, no function passed to it is called.
class Lookup {
 public:
  /// The inputs are those of `key_of`, and must outlive the lookup.
  Lookup(const ProgramInput& input, const std::function<Result<Compiler>()>& identify,
         std::span<const ProgramInput> linked = {}) noexcept;
  Lookup(const Lookup&) = delete;
  Lookup& operator=(const Lookup&) = delete;
  ~Lookup();

  /// Whether there is an entry and `load` took it. Waits for whoever is compiling the same. After
  /// false, others wait in turn, until `fill` or destruction.
  bool find(const std::function<bool(const Entry&)>& load) noexcept;

  /// Stores what `extract` gives, if the program is to be kept. An `ErrorKind::unsupported` from it
  /// means that this program cannot be, and is no cause for a warning.
  void fill(const std::function<Result<Entry>()>& extract) noexcept;

 private:
  class Active;
  std::unique_ptr<Active> active_;
};

}  // namespace oclze::cache
