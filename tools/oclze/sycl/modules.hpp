#pragma once

#include <map>
#include <string>
#include <vector>

#include <oclze/bytes.hpp>
#include <oclze/result.hpp>

namespace oclze::sycl {

/// What a SPIR-V module offers and needs.
struct Interface {
  std::vector<std::string> kernels;
  std::vector<std::string> imports;
  std::vector<std::string> exports;
  /// True for the one of the compiler's two bfloat16 libraries that needs the GPU's own conversion.
  bool converts_bfloat16 = false;
};

/// Refuses a module that is cut short.
Result<Interface> interface_of(ByteView module);

/// Finds the modules that the runtime links together.
class Linker {
 public:
  explicit Linker(std::vector<const Interface*> modules);

  /// Gives a module's index, and then those of the modules that supply its imports and theirs.
  std::vector<std::size_t> closure_of(std::size_t module, bool gpu_converts_bfloat16) const;

 private:
  std::vector<const Interface*> modules_;
  std::map<std::string_view, std::vector<std::size_t>> exporters_;
};

/// Gives the module with only these kernels, so that a compiler drops the code of the others.
std::string with_only(ByteView module, const std::vector<std::string>& kernels);

}  // namespace oclze::sycl
