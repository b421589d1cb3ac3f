#include "system/icd.hpp"

#include "base/error.hpp"
#include "base/settings.hpp"
#include "base/text.hpp"

namespace oclze::system {
namespace {

Icd read_icd(const fs::path& file) {
  constexpr std::size_t longest_path = 4096;
  auto library = read_file(file, longest_path);
  if (library && library->ends_with('\n')) library->pop_back();
  if (library && library->empty()) {
    library = make_error(ErrorKind::invalid_argument, "the file is empty");
  }
  return {file.native(), std::move(library)};
}

std::vector<Icd> named_by_vendors_variable(const fs::path& value) {
  std::error_code ignored;
  if (fs::is_directory(value, ignored)) return icds_in(value);
  if (value.extension() != ".icd") return {{"OCL_ICD_VENDORS", value.native()}};
  const fs::path installed = vendors_folder() / value;
  return {read_icd(!value.has_parent_path() && fs::exists(installed, ignored) ? installed : value)};
}

}  // namespace

fs::path vendors_folder() {
  return read_environment("OPENCL_VENDOR_PATH").value_or("/etc/OpenCL/vendors");
}

std::vector<Icd> icds_in(const fs::path& folder) {
  std::vector<Icd> icds;
  for (const auto& file : list_folder(folder)) {
    if (file.extension() == ".icd") icds.push_back(read_icd(file));
  }
  return icds;
}

std::vector<Icd> selected_icds() {
  const auto vendors = read_environment("OCL_ICD_VENDORS");
  auto icds = vendors ? named_by_vendors_variable(*vendors) : icds_in(vendors_folder());
  for (const auto& library : split(read_environment("OCL_ICD_FILENAMES").value_or(""), ":")) {
    icds.push_back({"OCL_ICD_FILENAMES", library});
  }
  return icds;
}

}  // namespace oclze::system
