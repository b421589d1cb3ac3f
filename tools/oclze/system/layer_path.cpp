#include "system/layer_path.hpp"

#include "base/error.hpp"

namespace oclze::system {

Result<fs::path> layer_path(std::string_view file_name) {
  std::error_code error;
  const fs::path folder = fs::read_symlink("/proc/self/exe", error).parent_path();
  const fs::path installed = (folder / OCLZE_LAYERS_FROM_COMMAND / file_name).lexically_normal();
  const fs::path in_build_folder = folder / "layers" / file_name;
  for (const auto& path : {in_build_folder, installed}) {
    if (fs::exists(path, error)) return path;
  }
  return make_error(ErrorKind::system, "{} is missing from this install", installed.native());
}

}  // namespace oclze::system
