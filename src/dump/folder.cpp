#include "dump/folder.hpp"

#include <algorithm>

#include "base/error.hpp"
#include "base/hash.hpp"
#include "base/includes.hpp"
#include "base/text.hpp"
#include "dump/layout.hpp"
#include "dump/manifest.hpp"

namespace oclze::dump {
namespace {

/// Hashes what decides the code. The log and the binary stay out, because drivers put temporary
/// paths and cached leftovers in them, and the name must be the same in every run.
Hasher identity_of(const Build& build, const Includes& includes) {
  const DeviceInfo& device = build.device;
  Hasher hash;
  hash.add(to_string(device.api)).add(device.platform).add(device.name);
  hash.add(device.driver_version.value_or(""));
  hash.add(device.ip_version ? to_string(*device.ip_version) : "");
  const auto add_input = [&](const ProgramInput& input) {
    hash.add(to_string(input.kind)).add(input.bytes).add(input.options);
    for (const auto& constant : input.constants)
      hash.add_number(constant.id).add_number(constant.bits);
  };
  add_input(build.input);
  std::ranges::for_each(build.linked_inputs, add_input);
  for (const auto& file : includes.files) hash.add(file.text);
  hash.add_number(build.succeeded ? 1 : 0);
  for (const Kernel& kernel : build.kernels) {
    hash.add(kernel.name).add(kernel.isa ? ByteView(*kernel.isa) : ByteView());
  }
  return hash;
}

bool has_isa(const Build& build) {
  return std::ranges::any_of(build.kernels, [](const Kernel& k) { return k.isa.has_value(); });
}

Result<void> write_inputs(const fs::path& folder, const Entry& entry) {
  const Build& build = entry.build;
  OCLZE_TRY(make_directories(folder));
  OCLZE_TRY(write_new_file(folder / layout::input(build.input.kind), build.input.bytes));
  for (std::size_t i = 0; i < build.linked_inputs.size(); ++i) {
    const ProgramInput& linked = build.linked_inputs[i];
    OCLZE_TRY(write_new_file(folder / layout::linked_input(i, linked.kind), linked.bytes));
  }
  OCLZE_TRY(write_new_file(folder / layout::options, build.input.options));
  OCLZE_TRY(write_new_file(folder / layout::log, build.log));
  for (std::size_t i = 0; i < entry.includes.files.size(); ++i) {
    const IncludedFile& file = entry.includes.files[i];
    OCLZE_TRY(write_new_file(folder / layout::header(i, file.name), file.text));
  }
  return {};
}

Result<void> write_outputs(const fs::path& folder, const Entry& entry) {
  if (entry.binary) OCLZE_TRY(write_new_file(folder / layout::binary, *entry.binary));
  for (const Kernel& kernel : entry.build.kernels) {
    if (kernel.isa) OCLZE_TRY(write_new_file(folder / layout::isa(kernel.name), *kernel.isa));
  }
  return write_new_file(folder / layout::manifest, manifest_of(entry));
}

Result<void> link_by_name(const fs::path& folder, std::string_view kernel, const std::string& id) {
  const fs::path links = folder / layout::kernels / safe_file_name(kernel);
  OCLZE_TRY(make_directories(links));
  std::error_code error;
  fs::create_directory_symlink(fs::path("../..") / layout::builds / id, links / id, error);
  if (error && error != std::errc::file_exists) {
    return system_error("cannot create the link " + (links / id).native(), error.value());
  }
  return {};
}

}  // namespace

Result<std::uint64_t> store_build(const fs::path& folder, const Build& build) {
  const fs::path builds = folder / layout::builds;
  OCLZE_TRY(make_directories(builds));

  Entry entry{.build = build};
  if (build.input.kind == InputKind::source) {
    entry.includes = find_includes(as_text(build.input.bytes), build.input.options);
  }
  const auto fetch_binary = [&] {
    if (build.succeeded && !entry.binary) entry.binary = if_known(build.fetch_binary());
  };

  Hasher identity = identity_of(build, entry.includes);
  if (!entry.includes.complete && !has_isa(build)) {
    // Nothing else would tell this build from one with a changed header. Better twice than stale.
    fetch_binary();
    if (entry.binary) identity.add(*entry.binary);
  }
  entry.id = identity.hex();

  std::error_code ignored;
  if (!fs::exists(builds / entry.id / layout::manifest, ignored)) {
    const Staging staging(builds);
    OCLZE_TRY(write_inputs(staging.path(), entry));
    fetch_binary();  // On PoCL this runs the compiler. If that crashes, the inputs are on disk.
    OCLZE_TRY(write_outputs(staging.path(), entry));
    OCLZE_TRY(staging.publish(builds / entry.id));  // If the name is taken, it holds the same.
  }
  // Also for a build that was there: its writer may have died before this step.
  for (const Kernel& kernel : build.kernels) OCLZE_TRY(link_by_name(folder, kernel.name, entry.id));
  return identity.value();
}

}  // namespace oclze::dump
