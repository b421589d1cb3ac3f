#pragma once

#include <memory>

#include "base/descriptor.hpp"
#include "base/files.hpp"

namespace oclze::trace {

/// Part of a file, in memory. It is unmapped when the last owner lets go.
using Mapping = std::shared_ptr<std::byte>;

/// Gives null on failure.
Mapping map_file(const Descriptor& file, std::size_t offset, std::size_t size, bool writable);

/// Takes disk space for a part of a file, so that writing to its mapping cannot raise SIGBUS.
/// Leaves the cause of a failure in errno.
bool allocate(const Descriptor& file, std::size_t offset, std::size_t size);

/// Creates a file that is safe to map, with `contents` at the start of `size` bytes.
Result<Descriptor> create_mappable(const Staging& staging, ByteView contents, std::size_t size);

}  // namespace oclze::trace
