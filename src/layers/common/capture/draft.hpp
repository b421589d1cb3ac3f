#pragma once

#include <oclze/device_info.hpp>
#include <oclze/kernel_info.hpp>

#include "capture/pointers.hpp"
#include "layers/common/capture/choice.hpp"
#include "layers/common/capture/live_memory.hpp"
#include "layers/common/passed.hpp"

namespace oclze::recorder::captures {

inline constexpr const char* program_variables =
    "the program-scope variables, which a replay starts from their initial values";

/// One piece of memory, and the place on the host to which the device copies it.
struct Staged {
  capture::Memory memory;
  /// Is null for a buffer or an image.
  SharedAllocation allocation;
  /// False for an allocation that is only copied in case a stored pointer leads to it.
  bool is_reached = true;
  std::shared_ptr<void> host;

  ByteView contents() const { return {host.get(), memory.size}; }
};

/// A capture before its memory has been copied.
struct Draft {
  Draft(const Launched& launched, const Result<DeviceInfo>& device);

  /// Gives the memory's position.
  std::size_t add_memory(capture::Memory memory);

  // Each of these adds the next argument.
  capture::Argument& add_argument(capture::Argument::Kind kind, const Passed& passed,
                                  const ArgumentInfo& declared);
  /// Adds a value, local memory, null, or an address of SVM or USM.
  void add_plain_argument(const Passed& passed, const ArgumentInfo& declared);
  void add_missing_argument(const ArgumentInfo& declared, std::string_view reason);

  /// Adds the allocation that the address lies in, if there is one, and gives its position.
  std::optional<std::size_t> add_allocation_at(std::uint64_t address);
  bool has_allocations() const;

  /// Says why the memory so far does not fit on the disk or in the host's memory.
  Result<void> check_room() const;

  /// Adds the context's other allocations, smallest first, for as long as there is room.
  void add_spare_allocations(const void* context, const void* device);

  /// Gives each memory a place on the host, from `allocate(staged)`, which may give null.
  Result<void> stage(const std::function<std::shared_ptr<void>(const Staged&)>& allocate);

  /// Marks the allocations that stored pointers lead to, once the memory has been copied.
  void follow_pointers();

  /// Its `memory` stays empty. That is in `staged`.
  capture::Launch launch;
  std::vector<Staged> staged;
  /// Has the context's allocations that are not staged, each under its size.
  capture::AddressMap left_out;
  std::shared_ptr<void> booking;
};

}  // namespace oclze::recorder::captures
