#include "system/layer_path.hpp"

#include "base/error.hpp"
#include "base/text.hpp"

namespace oclze::system {
namespace {

/// The loaders split a list of paths at a colon, and expand these names. A path with a space goes
/// into LD_LIBRARY_PATH, which a semicolon splits too.
Result<fs::path> loadable(const fs::path& path) {
  const std::string& text = path.native();
  for (const std::string_view part :
       {":", ";", "$LIB", "$ORIGIN", "$PLATFORM", "${LIB}", "${ORIGIN}", "${PLATFORM}"}) {
    if (!contains(text, part) || (part == ";" && !contains(text, " "))) continue;
    return make_error(ErrorKind::unsupported,
                      "loaders cannot take the '{}' in {}; move oclze to another folder", part,
                      text);
  }
  return path;
}

}  // namespace

Result<fs::path> layer_path(std::string_view file_name) {
  std::error_code error;
  const fs::path folder = fs::read_symlink("/proc/self/exe", error).parent_path();
  const fs::path installed = (folder / OCLZE_LAYERS_FROM_COMMAND / file_name).lexically_normal();
  const fs::path from_wheel = folder.parent_path() / "libexec/oclze" / file_name;
  const fs::path in_build_folder = folder / "layers" / file_name;
  for (const auto& path : {in_build_folder, from_wheel, installed}) {
    if (fs::exists(path, error)) return loadable(path);
  }
  return make_error(ErrorKind::system, "{} is missing from this install", installed.native());
}

}  // namespace oclze::system
