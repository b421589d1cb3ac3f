#include "system/loaders.hpp"

#include "base/text.hpp"

namespace oclze::system {

bool knows_layers(const fs::path& loader) {
  return contains(read_file(loader, std::size_t{64} << 20).value_or(""), "OPENCL_LAYERS");
}

std::optional<fs::path> loader_with_layers() {
  for (const fs::path folder :
       {"/usr/lib/" OCLZE_LIBRARY_ARCHITECTURE, "/usr/lib64", "/usr/lib", "/usr/local/lib"}) {
    if (knows_layers(folder / "libOpenCL.so.1")) return folder / "libOpenCL.so.1";
  }
  return std::nullopt;
}

}  // namespace oclze::system
