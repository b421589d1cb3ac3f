#pragma once

#include <oclze/bytes.hpp>

namespace oclze::test {

/// The module made from kernels.cl.
ByteView spirv_kernels();

}  // namespace oclze::test
