#include "run/opencl_loader.hpp"

#include <cstdlib>
#include <set>

#include "base/settings.hpp"
#include "base/shared_library.hpp"
#include "base/text.hpp"
#include "ocl/discovery.hpp"
#include "ocl/info.hpp"
#include "run/environment.hpp"
#include "system/child_process.hpp"
#include "system/icd.hpp"
#include "system/loaders.hpp"

namespace oclze::run {
namespace {

Result<std::string> platform_names() {
  const ocl::Dispatch& cl = ocl::loader().dispatch;
  std::string names;
  for (cl_platform_id platform : ocl::list_platforms(cl).value_or({})) {
    names += fmt::format("{}\n",
                         trim(ocl::info<std::string>(cl, platform, CL_PLATFORM_NAME).value_or("")));
  }
  return names;
}

/// Lists the file of each driver that loads, one on a line. A driver may appear under several
/// names.
Result<std::string> driver_files() {
  std::set<std::string> files;
  for (const auto& icd : system::selected_icds()) {
    const auto library = icd.library ? SharedLibrary::open(*icd.library) : icd.library.error();
    if (library) files.insert(fs::canonical(library->path()));
  }
  return join({files.begin(), files.end()}, "\n");
}

/// Loaders read different variables, but all read a folder of .icd files.
Result<void> pass_drivers_on(const fs::path& folder) {
  const std::string files = OCLZE_TRY(system::run_isolated(driver_files));
  OCLZE_TRY(make_directories(folder));
  for (const auto& file : split(files, "\n")) {
    OCLZE_TRY(publish_file(folder / (safe_file_name(file) + ".icd"), file));
  }
  unsetenv("OCL_ICD_FILENAMES");
  setenv("OCL_ICD_VENDORS", folder.c_str(), 1);
  return {};
}

}  // namespace

std::optional<std::string> ensure_layers_are_honoured(const Session& session) {
  const std::string own = system::run_isolated([]() -> Result<std::string> {
                            return OCLZE_TRY(ocl::loader().library).path();
                          }).value_or("");
  if (own.empty() || system::knows_layers(own)) return std::nullopt;

  const auto refusal = [&](std::string_view cause) {
    return fmt::format("OpenCL cannot be traced: the loader {} ignores layers, and {}", own, cause);
  };
  const auto other = system::loader_with_layers();
  if (!other) return refusal("there is no other; install ocl-icd 2.3 or later");

  const std::string order = system::run_isolated(platform_names).value_or("");
  const auto passed =
      pass_drivers_on(session.folder / trace::layout::drivers / safe_file_name(trace::host_name()));
  if (!passed) return refusal(passed.error().message);
  setenv(setting::platform_order, order.c_str(), 1);
  prepend("LD_PRELOAD", *other);
  return fmt::format("the loader {} ignores layers, so the program uses {} instead", own,
                     other->native());
}

}  // namespace oclze::run
