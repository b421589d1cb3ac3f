#pragma once

#include <optional>
#include <string>

#include <CL/cl_icd.h>

#include "base/error.hpp"

namespace oclze::ocl {

/// The functions that the backend calls: the loader's, or those below a layer.
using Dispatch = cl_icd_dispatch;

struct Loader {
  Loader();

  /// Every function that the backend uses is callable. One that the loader lacks returns an error.
  Dispatch dispatch{};
  std::string path;
  std::optional<Error> failure;
};

/// Opens libOpenCL.so.1 on first use. If the host is linked to one, this is that one.
const Loader& loader();

/// Runs the body of a public function on the loader's table.
template <class Body>
auto with_loader(Body&& body) noexcept {
  return guarded([&] { return body(loader().dispatch); });
}

}  // namespace oclze::ocl
