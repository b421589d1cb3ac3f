#pragma once

#include <atomic>

#include <oclze/dump.hpp>

#include "base/error.hpp"
#include "base/warnings.hpp"
#include "dump/build.hpp"

namespace oclze::dump {

/// True until the settings have been read, so that "off" needs no second test.
extern std::atomic<bool> possibly_wanted;

inline bool wanted() { return possibly_wanted.load(std::memory_order_relaxed) && dump_enabled(); }

/// Writes the build in each form that the settings ask for. Gives its id in the dump folder, or 0.
Result<std::uint64_t> write(const Build& build);

/// Runs a dump that is a side effect of a build, and so must not fail it.
template <class Dump>
void if_wanted(Dump&& dump) noexcept {
  if (!wanted()) return;
  const auto dumped = guarded([&]() -> Result<void> {
    auto result = dump();
    if (result) return {};
    return in_context("the JIT dump is incomplete", std::move(result).error());
  });
  if (!dumped) warn_once("dump", dumped.error().message);
}

}  // namespace oclze::dump
