#pragma once

#include <list>
#include <utility>

#include "standin/last_address.hpp"
#include "standin/ocl/driver.hpp"

// OpenCL's headers fix these names.
// NOLINTBEGIN(bugprone-reserved-identifier,readability-identifier-naming)

struct _cl_platform_id : standin::ocl::Object {
  standin::ocl::Facts facts;
  std::vector<cl_device_id> devices;
  bool broken = false;
};

struct _cl_device_id : standin::ocl::Object {
  standin::ocl::Facts facts;
  std::string name;
  cl_device_id parent = nullptr;
  cl_uint tiles = 0;
};

struct _cl_context : standin::ocl::Object {
  std::vector<cl_device_id> devices;
};

struct _cl_program : standin::ocl::Object {
  standin::ocl::Held<_cl_context> context;
  std::vector<cl_device_id> devices;
  std::string source;
  std::string options;
  std::map<cl_device_id, cl_build_status> status;
  /// The declared type of each argument, by kernel name.
  std::map<std::string, std::vector<std::string>> kernels;
};

struct _cl_kernel : standin::ocl::Object {
  standin::ocl::Held<_cl_program> program;
  std::string name;
  std::vector<bool> argument_is_set;

  static inline standin::LastAddress last;
  static void* operator new(std::size_t size) { return last.take(size); }
  static void operator delete(void* address) {
    last.give_back(address, standin::ocl::script().reuses_kernel_handles);
  }
};

struct _cl_command_queue : standin::ocl::Object {
  standin::ocl::Held<_cl_context> context;
  cl_device_id device;
  bool profiling;
  std::size_t enqueued = 0;
  std::size_t flushed = 0;
  std::size_t waited_for = 0;
};

namespace standin::ocl {
/// Commands, each as its queue and its position there.
using Places = std::list<std::pair<Held<_cl_command_queue>, std::size_t>>;
}  // namespace standin::ocl

struct _cl_event : standin::ocl::Object {
  standin::ocl::Held<_cl_command_queue> queue;
  std::size_t position;
  cl_int final_status;
  std::array<cl_ulong, 4> times;
  standin::ocl::Places awaited;
};

// NOLINTEND(bugprone-reserved-identifier,readability-identifier-naming)
