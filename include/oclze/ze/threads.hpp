#pragma once

#include <cstddef>

#include <oclze/result.hpp>
#include <oclze/thread_times.hpp>
#include <oclze/ze/memory.hpp>

namespace oclze::ze {

/// Device memory. Destroy it after its launch has finished, and before its context.
class ThreadBuffer {
 public:
  void* const& get() const noexcept { return memory_.get(); }

 private:
  ThreadBuffer() = default;
  friend Result<ThreadBuffer> create_thread_buffer(ze_context_handle_t context,
                                                   ze_device_handle_t device, std::size_t capacity);
  friend Result<ThreadTimes> read_threads(const ThreadBuffer& buffer, const ThreadMarks& marks);

  ze_context_handle_t context_ = nullptr;
  ze_device_handle_t device_ = nullptr;
  Usm memory_;
};

// Both block while they copy, on a list of their own.

/// The last argument of a kernel with thread marks, for one launch. `thread_capacity` gives a
/// launch's `capacity`.
OCLZE_API Result<ThreadBuffer> create_thread_buffer(ze_context_handle_t context,
                                                    ze_device_handle_t device,
                                                    std::size_t capacity);

/// Wait for the launch first.
OCLZE_API Result<ThreadTimes> read_threads(const ThreadBuffer& buffer, const ThreadMarks& marks);

}  // namespace oclze::ze
