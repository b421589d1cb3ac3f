#pragma once

#include "base/key_table.hpp"
#include "profile/site.hpp"
#include "ze/list_timer.hpp"

namespace oclze::ze {

/// What one thread of a linked profiler knows about the caller's kernels.
///
/// The profiler does not see a native handle destroyed, so that is described anew at each launch. A
/// `Kernel` is described once.
class ProfiledKernels {
 public:
  struct Known {
    SharedSubject subject;
    std::uint32_t argument_count = 0;
  };

  /// The reference holds until this is next called.
  const Known& find(const Dispatch& ze, const KernelRef& kernel, const ListTimer& list);
  /// Gives the local memory of a work-group, with the arguments that are set now.
  static std::optional<std::uint64_t> local_bytes(const Dispatch& ze, const KernelRef& kernel,
                                                  const Known& known);

 private:
  KeyTable<Known> held_;
  Known native_;
};

}  // namespace oclze::ze
