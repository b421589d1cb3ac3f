#pragma once

#include "layers/ze/chain.hpp"
#include "ze/module_description.hpp"

namespace oclze::ze_tracer {

/// Has a call of zeModuleCreate build something else, for as long as it lives. The inputs must
/// outlive it.
class Substitute {
 public:
  Substitute(ze_module_create_params_t& p, std::span<const ProgramInput> inputs)
      : description_(inputs, inputs.size() > 1),
        argument_(*p.pdesc),
        own_(std::exchange(argument_, description_.get())) {}
  Substitute(const Substitute&) = delete;
  Substitute& operator=(const Substitute&) = delete;
  ~Substitute() { argument_ = own_; }

 private:
  ze::ModuleDescription description_;
  const ze_module_desc_t*& argument_;
  const ze_module_desc_t* own_;
};

}  // namespace oclze::ze_tracer
