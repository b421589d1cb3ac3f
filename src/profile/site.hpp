#pragma once

#include <memory>
#include <optional>
#include <string>

#include <oclze/profile_record.hpp>

#include "base/key.hpp"

namespace oclze {

/// Hashes all of the resources but the local memory, which changes with a kernel's arguments.
inline Key& add_resources(Key& key, const KernelResources& uses) {
  key.add(std::uint64_t{uses.simd_width.value_or(0)} << 32 | uses.registers.value_or(0));
  key.add_optional(uses.private_bytes).add_optional(uses.max_group_size);
  return key.add_optional(uses.driver_spill_bytes);
}

/// What a linked profiler times: a variant of a kernel, or other work that has a name.
struct Subject {
  std::string name;
  std::string device;
  /// The local memory is each site's own.
  KernelResources resources;
  /// Tells a kernel's program from those of its namesakes.
  std::uint64_t program = 0;
  std::uint64_t name_key = Key().add_text(name).value();
  /// Hashes all of the above.
  std::uint64_t key = [this] {
    Key all(name_key);
    all.add_text(device).add(program).add_optional(resources.spill_bytes);
    return add_resources(all.add_optional(resources.stack_bytes), resources).value();
  }();
};
using SharedSubject = std::shared_ptr<const Subject>;

/// All of a record that is known before the launch. Many launches share it.
struct Site {
  SharedSubject subject;
  std::optional<LaunchShape> shape;
  std::optional<std::uint64_t> local_bytes;
  std::optional<std::uint64_t> bytes;
  /// Hashes the variant, which is all that a first launch is told apart by.
  std::uint64_t variant = 0;
  /// Hashes what the launches that do the same work have in common.
  std::uint64_t work = 0;
};
using SharedSite = std::shared_ptr<const Site>;

}  // namespace oclze
