#pragma once

#include <cstddef>
#include <cstdint>

#include <oclze/bytes.hpp>
#include <oclze/ocl/launch.hpp>
#include <oclze/ocl/memory.hpp>
#include <oclze/profiler.hpp>

namespace oclze::ocl {

/// One end of a transfer: a buffer, USM, or any address. `{memory, 64}` starts 64 bytes in.
template <class Void>
struct TransferEnd {
  TransferEnd(Void* its_address) noexcept : address(its_address) {}
  TransferEnd(cl_mem its_buffer, std::size_t start = 0) noexcept
      : buffer(its_buffer), offset(start) {}
  TransferEnd(const Memory& memory, std::size_t start = 0) noexcept
      : TransferEnd(memory.get(), start) {}
  TransferEnd(const Usm& memory, std::size_t start = 0) noexcept
      : address(memory.get()), offset(start), size(memory.size()) {}

  cl_mem buffer = nullptr;
  Void* address = nullptr;
  std::size_t offset = 0;
  /// The size of the USM, which a transfer is checked against.
  std::size_t size = SIZE_MAX;
};

using Destination = TransferEnd<void>;
using Source = TransferEnd<const void>;

// With a profiler, a transfer is recorded as "memory copy" or "memory fill", with its size. One
// that has no buffer at either end needs Intel's USM extension. A transfer of 0 bytes only passes
// its events on.

/// Enqueues a copy, and does not wait. Host memory at either end must last until the copy is over.
OCLZE_API Result<void> copy(cl_command_queue queue, Destination destination, Source source,
                            std::size_t bytes, const LaunchEvents& events = {});
OCLZE_API Result<void> copy(Profiler& profiler, cl_command_queue queue, Destination destination,
                            Source source, std::size_t bytes, const LaunchEvents& events = {});

/// Enqueues a fill. The pattern's size is a power of two, up to 128, that divides `bytes` and the
/// offset. The pattern need not outlast the call.
OCLZE_API Result<void> fill(cl_command_queue queue, Destination destination, ByteView pattern,
                            std::size_t bytes, const LaunchEvents& events = {});
OCLZE_API Result<void> fill(Profiler& profiler, cl_command_queue queue, Destination destination,
                            ByteView pattern, std::size_t bytes, const LaunchEvents& events = {});

/// Copies to the host after all earlier work on the queue, and waits until that is done.
OCLZE_API Result<void> read(cl_command_queue queue, void* destination, Source source,
                            std::size_t bytes);
OCLZE_API Result<void> read(Profiler& profiler, cl_command_queue queue, void* destination,
                            Source source, std::size_t bytes);

/// Copies from the host after all earlier work on the queue, and waits until that is done.
OCLZE_API Result<void> write(cl_command_queue queue, Destination destination, const void* source,
                             std::size_t bytes);
OCLZE_API Result<void> write(Profiler& profiler, cl_command_queue queue, Destination destination,
                             const void* source, std::size_t bytes);

}  // namespace oclze::ocl
