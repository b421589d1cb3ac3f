#include "dump/folder.hpp"
#include <unistd.h>

#include <algorithm>

#include "base/error.hpp"
#include "base/hash.hpp"
#include "base/includes.hpp"
#include "base/random_name.hpp"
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

Includes includes_of(const Build& build) {
  Includes all;
  const auto add = [&](const ProgramInput& input) {
    if (input.kind != InputKind::source) return;
    Includes found = find_includes(as_text(input.bytes), input.options, build.given_headers);
    all.complete = all.complete && found.complete;
    const auto known = static_cast<std::ptrdiff_t>(all.files.size());
    for (IncludedFile& file : found.files) {
      if (std::count(all.files.begin(), all.files.begin() + known, file) == 0)
        all.files.push_back(std::move(file));
    }
  };
  // The first input of an OpenCL link is among the others too, with the options that it was
  // compiled with.
  const bool is_repeated = !build.linked_inputs.empty() &&
                           build.linked_inputs.front().bytes.data() == build.input.bytes.data();
  if (!is_repeated) add(build.input);
  std::ranges::for_each(build.linked_inputs, add);
  return all;
}

/// A build's folder while it is being written. It gives back the room that it took unless that is
/// kept.
class NewFolder {
 public:
  explicit NewFolder(const fs::path& builds) : staging_(builds) {}
  NewFolder(const NewFolder&) = delete;
  NewFolder& operator=(const NewFolder&) = delete;
  ~NewFolder() {
    if (taken_ > 0) take_room(-taken_);
  }

  Result<void> write(const std::string& name, ByteView contents) {
    constexpr std::int64_t overhead = 8
                                      << 10;  // A file's last block, and its share of the folders.
    const auto size = static_cast<std::int64_t>(contents.size()) + overhead;
    if (take_room != nullptr && !take_room(size))
      return make_error(ErrorKind::system, "it has reached the size limit or the disk's reserve");
    if (take_room != nullptr) taken_ += size;
    OCLZE_TRY(make_directories(staging_.path()));
    return write_new_file(staging_.path() / name, contents);
  }

  Result<bool> publish(const fs::path& target) const { return staging_.publish(target); }
  void keep_room() { taken_ = 0; }

 private:
  Staging staging_;
  std::int64_t taken_ = 0;
};

Result<void> write_inputs(NewFolder& folder, const Entry& entry) {
  const Build& build = entry.build;
  OCLZE_TRY(folder.write(layout::input(build.input.kind), build.input.bytes));
  for (std::size_t i = 0; i < build.linked_inputs.size(); ++i) {
    const ProgramInput& linked = build.linked_inputs[i];
    OCLZE_TRY(folder.write(layout::linked_input(i, linked.kind), linked.bytes));
  }
  OCLZE_TRY(folder.write(layout::options, build.input.options));
  OCLZE_TRY(folder.write(layout::log, build.log));
  for (std::size_t i = 0; i < entry.includes.files.size(); ++i) {
    const IncludedFile& file = entry.includes.files[i];
    OCLZE_TRY(folder.write(layout::header(i, file.name), file.text));
  }
  return {};
}

Result<void> write_outputs(NewFolder& folder, const Entry& entry) {
  if (entry.binary) OCLZE_TRY(folder.write(layout::binary, *entry.binary));
  for (const Kernel& kernel : entry.kernels) {
    if (kernel.isa) OCLZE_TRY(folder.write(layout::isa(kernel.name), *kernel.isa));
  }
  return folder.write(layout::manifest, manifest_of(entry));
}

/// Removes an attempt's folder, but not in a forked child, whose parent is still building.
struct StoredAttempt {
  explicit StoredAttempt(const fs::path& builds) : folder(builds) {}
  StoredAttempt(const StoredAttempt&) = delete;
  StoredAttempt& operator=(const StoredAttempt&) = delete;
  ~StoredAttempt() {
    std::error_code ignored;
    if (getpid() == writer) fs::remove_all(path, ignored);
  }

  NewFolder folder;
  fs::path path;
  pid_t writer = getpid();
};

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

Result<Attempt> store_attempt(const fs::path& folder, const Build& build) {
  const fs::path builds = fs::absolute(folder / layout::builds);
  OCLZE_TRY(make_directories(builds));
  // Other threads and processes may be building the same, and remove only their own attempts.
  const Entry entry{build, Hasher().add(random_name()).hex(), includes_of(build)};
  auto attempt = std::make_shared<StoredAttempt>(builds);
  OCLZE_TRY(write_inputs(attempt->folder, entry));
  OCLZE_TRY(write_outputs(attempt->folder, entry));
  if (OCLZE_TRY(attempt->folder.publish(builds / entry.id))) attempt->path = builds / entry.id;
  return Attempt(std::move(attempt));
}

Result<std::uint64_t> store_build(const fs::path& folder, const Build& build) {
  const fs::path builds = folder / layout::builds;
  OCLZE_TRY(make_directories(builds));

  Entry entry{.build = build, .includes = includes_of(build)};
  bool has_fetched = false;
  const auto fetch_binary = [&] {
    if (build.succeeded && !std::exchange(has_fetched, true))
      entry.binary = if_known(build.fetch_binary());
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
    NewFolder written(builds);
    OCLZE_TRY(write_inputs(written, entry));
    fetch_binary();
    if (build.add_slow_figures) build.add_slow_figures(entry.kernels);
    OCLZE_TRY(write_outputs(written, entry));
    // If the name is taken, it holds the same.
    if (OCLZE_TRY(written.publish(builds / entry.id))) written.keep_room();
  }
  // Also for a build that was there: its writer may have died before this step.
  for (const Kernel& kernel : build.kernels) OCLZE_TRY(link_by_name(folder, kernel.name, entry.id));
  return identity.value();
}

}  // namespace oclze::dump
