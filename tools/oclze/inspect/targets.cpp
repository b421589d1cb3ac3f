#include "inspect/targets.hpp"

#include <algorithm>
#include <map>
#include <set>

#include "base/error.hpp"
#include "base/numbers.hpp"
#include "base/text.hpp"
#include "device/architecture.hpp"
#include "inspect/ocloc.hpp"

namespace oclze::inspect {
namespace {

using Versions = std::vector<std::string>;

/// Leaves out the revision, which the driver too lets differ.
std::string_view model_of(std::string_view version) {
  return version.substr(0, version.rfind('.'));
}

const Platform* platform_of_version(const std::string& version) {
  const auto [major, minor, revision] = parse_ip_version(version).value_or(IpVersion());
  return platform_of(architecture_of(major << 22 | minor << 14 | revision));
}

/// Asks ocloc about each name once.
class GpuNames {
 public:
  const Versions& versions_of(const std::string& name) {
    const auto [place, is_new] = known_.try_emplace(name);
    if (is_new) place->second = is_ip_version(name) ? Versions{name} : ocloc::ip_versions_of(name);
    return place->second;
  }

  const Platform* platform_for(const std::string& name) {
    if (const Platform* own = platform_named(name)) return own;
    const Versions& versions = versions_of(name);
    return versions.empty() ? nullptr : platform_of_version(versions.front());
  }

 private:
  std::map<std::string, Versions> known_;
};

/// How well a kernel fits a target. Only the best fit is kept.
enum class Fit { none, architecture, model, exact };

Fit fit_of(const Kernel& kernel, const std::string& target, GpuNames& names) {
  if (kernel.platform == nullptr)
    return target == to_lower(kernel.target.value_or("")) ? Fit::exact : Fit::none;
  if (kernel.member == target) return Fit::exact;
  const Versions own = kernel.ip_version ? Versions{*kernel.ip_version}
                       : kernel.member   ? names.versions_of(*kernel.member)
                                         : Versions();
  Fit best = Fit::none;
  for (const std::string& version : own) {
    for (const std::string& wanted : names.versions_of(target)) {
      if (model_of(wanted) == model_of(version))
        best = std::max(best, wanted == version ? Fit::exact : Fit::model);
    }
  }
  // Our own name of a platform stands for its whole architecture. Another name does so only if the
  // binary is no more precise.
  const bool is_broad = platform_named(target) != nullptr || own.empty();
  return best == Fit::none && is_broad && kernel.platform == names.platform_for(target)
             ? Fit::architecture
             : best;
}

Error nothing_for(const std::vector<std::string>& targets, const Kernels& kernels) {
  std::set<std::string> present;
  std::set<std::string> members;
  for (const Kernel& kernel : kernels) {
    if (kernel.target) present.insert(*kernel.target);
    if (kernel.member) members.insert(*kernel.member);
  }
  if (!present.empty()) {
    return make_error(ErrorKind::invalid_argument, "nothing here is for {}, only for {}{}",
                      join(targets, " or "), join({present.begin(), present.end()}, ", "),
                      members.empty() ? ""
                                      : fmt::format(" (its members are {})",
                                                    join({members.begin(), members.end()}, ", ")));
  }
  std::vector<std::string> known;
  for (const Platform& platform : platforms()) known.emplace_back(platform.name);
  return make_error(ErrorKind::invalid_argument,
                    "--target can name only the GPU of bare ISA here, as one of {}",
                    join(known, ", "));
}

}  // namespace

std::optional<IpVersion> parse_ip_version(std::string_view text) {
  std::vector<std::uint32_t> numbers;
  for (const std::string& part : split(text, ".")) {
    const auto number = parse_number<std::uint16_t>(part);
    if (!number) return std::nullopt;
    numbers.push_back(*number);
  }
  return numbers.size() == 3 ? std::optional(IpVersion{numbers[0], numbers[1], numbers[2]})
                             : std::nullopt;
}

bool is_ip_version(std::string_view text) { return parse_ip_version(text).has_value(); }

const Platform* platform_for(const std::string& gpu) { return GpuNames().platform_for(gpu); }

Result<void> apply_targets(const std::vector<std::string>& targets, Kernels& kernels) {
  if (kernels.empty()) return {};
  GpuNames names;
  for (Kernel& kernel : kernels) {
    if (!kernel.target && !kernel.isa.empty() && targets.size() == 1)
      kernel.set_platform(names.platform_for(targets[0]));
  }
  std::set<std::size_t> kept;
  for (const std::string& target : targets) {
    std::map<Fit, std::vector<std::size_t>> by_fit;
    for (std::size_t i = 0; i < kernels.size(); ++i)
      by_fit[fit_of(kernels[i], target, names)].push_back(i);
    by_fit.erase(Fit::none);
    if (!by_fit.empty())
      kept.insert(by_fit.rbegin()->second.begin(), by_fit.rbegin()->second.end());
  }
  if (kept.empty()) return nothing_for(targets, kernels);
  Kernels chosen;
  chosen.reserve(kept.size());
  for (const std::size_t i : kept) chosen.push_back(std::move(kernels[i]));
  kernels = std::move(chosen);
  return {};
}

}  // namespace oclze::inspect
