#pragma once

#include <oclze/cache.hpp>

#include "cache/folder.hpp"

namespace oclze::cache {

/// The process's settings, with the environment and the defaults filled in.
struct Choices {
  bool enabled = false;
  /// Absolute. Empty if there is no home to put it in.
  fs::path directory;
  std::uint64_t max_bytes = 0;
  bool slow_fill = false;

  Result<Folder> folder() const;
};

Choices current_choices();

}  // namespace oclze::cache
