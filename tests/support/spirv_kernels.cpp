#include "support/spirv_kernels.hpp"

namespace oclze::test {

ByteView spirv_kernels() {
  alignas(4) static const unsigned char module[] = {
#include "kernels.spv.inc"
  };
  return module;
}

}  // namespace oclze::test
