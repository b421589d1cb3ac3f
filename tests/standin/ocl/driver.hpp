#pragma once

#include <cstring>
#include <map>
#include <mutex>
#include <string>
#include <string_view>
#include <vector>

#include <CL/cl_icd.h>

#include "standin/ocl/script.hpp"

/// Starts an entry point: takes the driver's lock, and fails if it is this call's turn.
#define STANDIN_ENTER(failure)                       \
  const std::lock_guard lock(standin::ocl::mutex()); \
  if (standin::ocl::must_fail(__func__)) return failure

namespace standin::ocl {

std::recursive_mutex& mutex();
bool must_fail(const char* call);
Observations& observations();

/// The loader finds an object's functions through its first member.
struct Object {
  const cl_icd_dispatch* dispatch = nullptr;
  cl_uint references = 1;
};

/// Answers to a clGet...Info call.
class Facts {
 public:
  template <class T>
  void set(cl_uint name, const T& value) {
    set(name, std::vector<T>{value});
  }
  template <class T>
  void set(cl_uint name, const std::vector<T>& values) {
    values_[name].assign(reinterpret_cast<const char*>(values.data()),
                         reinterpret_cast<const char*>(values.data() + values.size()));
  }
  void set_text(cl_uint name, const std::string& text) { values_[name] = text + '\0'; }

  cl_int answer(cl_uint name, std::size_t capacity, void* value, std::size_t* size) const;

 private:
  std::map<cl_uint, std::string> values_;
};

template <class T>
cl_int retain(T* object) {
  const std::lock_guard lock(mutex());
  ++object->references;
  ++observations().references;
  return CL_SUCCESS;
}

template <class T>
cl_int release(T* object) {
  const std::lock_guard lock(mutex());
  --observations().references;
  if (--object->references == 0) delete object;
  return CL_SUCCESS;
}

/// Keeps an object alive for as long as another needs it.
template <class T>
class Held {
 public:
  explicit Held(T* object) : object_(object) { retain(object); }
  Held(const Held& other) : Held(other.object_) {}
  Held& operator=(const Held&) = delete;
  ~Held() { release(object_); }

  T* get() const { return object_; }
  T* operator->() const { return object_; }

 private:
  T* object_;
};

inline std::nullptr_t refuse(cl_int* status, cl_int code = CL_OUT_OF_RESOURCES) {
  if (status != nullptr) *status = code;
  return nullptr;
}

template <class T>
T* created(T* object, cl_int* status) {
  if (status != nullptr) *status = CL_SUCCESS;
  ++observations().references;
  return object;
}

const cl_icd_dispatch* dispatch_table(bool opencl_3);
const std::vector<cl_platform_id>& platforms();

// Each adds its functions, and those newer than OpenCL 1.2 only if asked to.
void add_device_functions(cl_icd_dispatch& table);
void add_program_functions(cl_icd_dispatch& table, bool opencl_3);
void add_kernel_functions(cl_icd_dispatch& table, bool opencl_3);
void add_queue_functions(cl_icd_dispatch& table, bool opencl_3);
void* program_extension(std::string_view name);

}  // namespace standin::ocl
