#pragma once

#include <optional>
#include <string>

#include "base/error.hpp"
#include "ze/dispatch.hpp"

namespace oclze::ze {

struct Loader {
  Loader();

  /// Every function is callable. One that the loader lacks returns ERROR_UNSUPPORTED_FEATURE.
  Dispatch dispatch;
  std::string path;
  std::optional<Error> failure;
};

/// Opens libze_loader.so.1 on first use. If the host is linked to one, this is that one.
const Loader& loader();

/// Runs the body of a public function on the loader's table.
template <class Body>
auto with_loader(Body&& body) noexcept {
  return guarded([&] { return body(loader().dispatch); });
}

}  // namespace oclze::ze
