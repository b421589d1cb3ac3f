#include "cache/compiler.hpp"
#include <dlfcn.h>
#include <link.h>
#include <sys/stat.h>
#include <unistd.h>
#if defined(__x86_64__)
#include <cpuid.h>
#endif

#include <algorithm>

#include <fmt/format.h>

#include "base/add_once.hpp"
#include "base/settings.hpp"
#include "base/text.hpp"

namespace oclze::cache {
namespace {

void add_stamp(std::vector<std::string>& facts, const fs::path& file) {
  struct stat status {};
  if (stat(file.c_str(), &status) != 0) return;
  add_once(facts, fmt::format("{} {} {}.{}", file.filename().native(), status.st_size,
                              status.st_mtim.tv_sec, status.st_mtim.tv_nsec));
}

/// Intel's GPU compiler is a package of its own, whose version no API gives. It is not loaded
/// before the first compilation, so this looks wherever the driver might find it.
void add_intel_gpu_files(std::vector<std::string>& facts, const fs::path& driver_folder) {
  auto folders = split(read_environment("LD_LIBRARY_PATH").value_or(""), ":");
  folders.insert(folders.end(), {driver_folder, driver_folder.parent_path(), "/usr/local/lib",
                                 "/usr/local/lib64"});
  for (const fs::path folder : folders) {
    for (const char* name : {"libigc.so.1", "libigc.so.2", "libigdfcl.so.1", "libigdfcl.so.2"}) {
      add_stamp(facts, folder / name);
    }
  }
  for (const char* debug_keys : {"igdrcl.config", "neo.config"}) add_stamp(facts, debug_keys);
}

/// Virtual machines give processors with different instructions the same name.
std::string processor_features() {
#if defined(__x86_64__)
  unsigned model = 0, unused = 0, basic = 0, extended = 0, more = 0;
  __get_cpuid(1, &model, &unused, &basic, &unused);
  __get_cpuid_count(7, 0, &unused, &extended, &more, &unused);
  return fmt::format("{:x} {:x} {:x} {:x}", model, basic, extended, more);
#else
  return "";
#endif
}

bool affects_compiler(std::string_view name) {
  if (name.empty() || contains(name, "_CACHE")) return false;  // A driver's own cache does not.
  // The debug keys of Intel's GPU driver have no prefix, but few other variables are in CamelCase.
  const auto is_lower = [](char c) { return c >= 'a' && c <= 'z'; };
  if (name[0] >= 'A' && name[0] <= 'Z' && std::ranges::any_of(name, is_lower)) return true;

  constexpr std::string_view prefixes[] = {"AMD_OCL_", "CL_CONFIG_", "CLOVER_",
                                           "IGC_",     "NEO_",       "POCL_",
                                           "RUSTICL_", "VOLCANO_",   "ZET_ENABLE_PROGRAM_"};
  return std::ranges::any_of(prefixes, [&](auto prefix) { return name.starts_with(prefix); });
}

}  // namespace

std::vector<std::string> identity_of(const Compiler& compiler) {
  const DeviceInfo& device = compiler.device;
  std::vector<std::string> facts{
      std::string(to_string(device.api)),
      device.platform,
      device.name,
      fmt::format("{} {}", device.vendor_id, device.device_id.value_or(0)),
      device.ip_version ? to_string(*device.ip_version) : "",
      device.driver_version.value_or(""),
      device.api_version.value_or(""),
      join(device.extensions, " ")};
  // A driver that is patched or built from source keeps its version number.
  add_stamp(facts, compiler.library);
  if (device.type == DeviceType::cpu) {
    facts.push_back(processor_features());
    if (device.intel) add_stamp(facts, compiler.library.parent_path() / "cl.cfg");
  } else if (device.intel) {
    add_intel_gpu_files(facts, compiler.library.parent_path());
  }
  return facts;
}

std::vector<std::string> compiler_variables() {
  std::vector<std::string> variables;
  for (char** next = environ; next != nullptr && *next != nullptr; ++next) {
    const std::string_view variable = *next;
    if (affects_compiler(variable.substr(0, variable.find('=')))) variables.emplace_back(variable);
  }
  std::ranges::sort(variables);
  return variables;
}

fs::path library_at(const void* address) {
  Dl_info found{};
  return dladdr(address, &found) != 0 && found.dli_fname != nullptr ? found.dli_fname : "";
}

fs::path library_named(std::string_view prefix) {
  struct Search {
    std::string_view prefix;
    const char* found = "";
  } search{prefix};
  dl_iterate_phdr(
      [](dl_phdr_info* library, std::size_t, void* data) {
        auto& wanted = *static_cast<Search*>(data);
        const std::string_view path = library->dlpi_name;
        if (!path.substr(path.rfind('/') + 1).starts_with(wanted.prefix)) return 0;
        wanted.found = library->dlpi_name;
        return 1;
      },
      &search);
  return search.found;
}

}  // namespace oclze::cache
