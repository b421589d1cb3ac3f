#pragma once

#include "dump/build.hpp"

namespace oclze::test {

inline dump::Build sample_build() {
  return {
      .device = {.name = "A GPU", .platform = "A platform", .driver_version = "1.2"},
      .input = {InputKind::source, std::string_view("kernel void add() {}"), "-DN=1"},
      .succeeded = true,
      .log = "a warning",
      .duration_ns = 1234,
      .kernels = {{"add", {.simd_width = 16, .spill_bytes = 0}, Bytes{'i', 's', 'a'}}},
      .fetch_binary = []() -> Result<Bytes> {
        return Bytes{'b', 'i', 'n'};
      },
  };
}

}  // namespace oclze::test
