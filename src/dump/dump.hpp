#pragma once

#include <atomic>
#include <memory>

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

/// Asks for room for so many bytes, or gives room back for a negative count. Null means no limit.
inline bool (*take_room)(std::int64_t bytes) = nullptr;

/// Keeps a build's inputs in the dump while the compiler runs, as a build that has not finished. So
/// a compiler that kills the process leaves its case behind. Letting go of it removes them.
using Attempt = std::shared_ptr<void>;

/// Needs only the device and the inputs of `build`. One that has succeeded is kept as finished,
/// while its outputs are fetched. Gives null if there is no dump folder.
Result<Attempt> write_attempt(Build build);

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

/// Gives null if no dump is wanted, or it fails. `describe` gives the Build for `write_attempt`.
template <class Describe>
Attempt attempt_if_wanted(Describe&& describe) noexcept {
  Attempt attempt;
  if_wanted([&]() -> Result<void> {
    auto build = OCLZE_TRY(describe());
    attempt = OCLZE_TRY(write_attempt(std::move(build)));
    return {};
  });
  return attempt;
}

}  // namespace oclze::dump
