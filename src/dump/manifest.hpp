#pragma once

#include <optional>
#include <string>

#include "base/includes.hpp"
#include "dump/build.hpp"

namespace oclze::dump {

/// A build as it goes into a dump folder.
struct Entry {
  const Build& build;
  std::string id;
  Includes includes;
  std::optional<Bytes> binary;
  std::vector<Kernel> kernels = build.kernels;
};

std::string manifest_of(const Entry& entry);

}  // namespace oclze::dump
