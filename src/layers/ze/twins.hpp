#pragma once

// A rule launches a twin of the program's kernel, with its own group size, and if need be from a
// module of the layer's own. So the program's kernel and its module stay as they are.

#include <map>

#include "base/immortal.hpp"
#include "layers/common/changes.hpp"
#include "layers/ze/kernel_states.hpp"

namespace oclze::ze_tracer::rules {

/// The features inside this one. They see a twin as a kernel of the program's.
inline Chain& inner() {
  struct Inner : Chain {};
  return immortal<Inner>();
}

/// The twins of one kernel on one device.
class Twins {
 public:
  Twins(ze_kernel_handle_t kernel, std::string name, ze_context_handle_t context,
        ze_device_handle_t device)
      : kernel_(kernel), name_(std::move(name)), context_(context), device_(device) {}
  Twins(const Twins&) = delete;
  Twins& operator=(const Twins&) = delete;
  ~Twins();

  /// Gives the rule's twin, with the kernel's present settings but for its group size.
  Result<ze_kernel_handle_t> ready_for(const recorder::changes::Rule& rule,
                                       const KernelState& state);

 private:
  Result<ze_kernel_handle_t> make(const recorder::changes::Rule& rule,
                                  const KernelState& state) const;

  ze_kernel_handle_t kernel_;
  std::string name_;
  ze_context_handle_t context_;
  ze_device_handle_t device_;
  std::map<const recorder::changes::Rule*, Result<ze_kernel_handle_t>> by_rule_;
};

/// Destroys the modules that were built in the place of one that the program destroys.
void destroy_twin_modules(ze_module_handle_t original);

}  // namespace oclze::ze_tracer::rules
