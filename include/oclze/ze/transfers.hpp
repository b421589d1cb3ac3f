#pragma once

#include <cstddef>
#include <cstdint>

#include <oclze/bytes.hpp>
#include <oclze/profiler.hpp>
#include <oclze/ze/command_list.hpp>
#include <oclze/ze/launch.hpp>
#include <oclze/ze/memory.hpp>

namespace oclze::ze {

/// One end of a transfer: USM, or any address. `{memory, 64}` starts 64 bytes in.
template <class Void>
struct TransferEnd {
  TransferEnd(Void* its_address) noexcept : address(its_address) {}
  TransferEnd(const Usm& memory, std::size_t start = 0) noexcept
      : address(memory.get()), offset(start), size(memory.size()) {}

  Void* address;
  std::size_t offset = 0;
  /// The size of the USM, which a transfer is checked against.
  std::size_t size = SIZE_MAX;
};

using Destination = TransferEnd<void>;
using Source = TransferEnd<const void>;

// With a profiler, a transfer is recorded as "memory copy" or "memory fill", with its size. A
// transfer of 0 bytes only passes its events on.

/// Appends a copy, and does not wait. Host memory at either end must last until the copy is over.
OCLZE_API Result<void> copy(ze_command_list_handle_t list, Destination destination, Source source,
                            std::size_t bytes, const LaunchEvents& events = {});
OCLZE_API Result<void> copy(Profiler& profiler, CommandList& list, Destination destination,
                            Source source, std::size_t bytes, const LaunchEvents& events = {});

/// Appends a fill. The pattern's size is a power of two. The pattern need not outlast the call.
OCLZE_API Result<void> fill(ze_command_list_handle_t list, Destination destination,
                            ByteView pattern, std::size_t bytes, const LaunchEvents& events = {});
OCLZE_API Result<void> fill(Profiler& profiler, CommandList& list, Destination destination,
                            ByteView pattern, std::size_t bytes, const LaunchEvents& events = {});

/// Copies to the host after all earlier work on an immediate list, and waits until that is done.
OCLZE_API Result<void> read(CommandList& list, void* destination, Source source, std::size_t bytes);
OCLZE_API Result<void> read(Profiler& profiler, CommandList& list, void* destination, Source source,
                            std::size_t bytes);

/// Copies from the host after all earlier work on an immediate list, and waits until that is done.
OCLZE_API Result<void> write(CommandList& list, Destination destination, const void* source,
                             std::size_t bytes);
OCLZE_API Result<void> write(Profiler& profiler, CommandList& list, Destination destination,
                             const void* source, std::size_t bytes);

}  // namespace oclze::ze
