#include <grp.h>
#include <sys/stat.h>
#include <unistd.h>

#include <fmt/core.h>

#include "base/text.hpp"
#include "doctor/checks.hpp"

namespace oclze::doctor {
namespace {

std::vector<std::string> intel_gpus_on_bus(const fs::path& root) {
  constexpr std::size_t page = 4096;
  std::vector<std::string> addresses;
  for (const auto& device : list_folder(root / "sys/bus/pci/devices")) {
    const bool intel = read_file(device / "vendor", page).value_or("").starts_with("0x8086");
    const bool display = read_file(device / "class", page).value_or("").starts_with("0x03");
    if (intel && display) addresses.push_back(device.filename());
  }
  return addresses;
}

Finding check_access(const fs::path& node) {
  if (access(node.c_str(), R_OK | W_OK) == 0) return {Verdict::ok, node.native() + " can be used"};
  struct stat status {};
  stat(node.c_str(), &status);
  const group* owner = getgrgid(status.st_gid);
  const std::string name = owner != nullptr ? owner->gr_name : std::to_string(status.st_gid);
  return {Verdict::problem, "this user has no access to " + node.native(),
          fmt::format("It belongs to group {0}: run 'sudo usermod -aG {0} $USER' and log in again.",
                      name)};
}

}  // namespace

Findings check_render_nodes(const fs::path& root) {
  const fs::path folder = root / "dev/dri";
  Findings findings;
  for (const auto& node : list_folder(folder)) {
    if (node.filename().native().starts_with("renderD")) findings.push_back(check_access(node));
  }
  if (!findings.empty()) return findings;

  const auto gpus = intel_gpus_on_bus(root);
  if (gpus.empty()) {
    return {
        {Verdict::note,
         fmt::format("{} has no render node, and the PCI bus has no Intel GPU", folder.native()),
         "'oclze devices --simulate tgllp' runs Intel's driver without one."}};
  }
  return {{Verdict::problem,
           fmt::format("there is an Intel GPU at {}, but {} has no render node", join(gpus, ", "),
                       folder.native()),
           "Load the i915 or xe kernel driver. In a container, pass /dev/dri through."}};
}

}  // namespace oclze::doctor
