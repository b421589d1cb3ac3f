#include "base/transfers.hpp"

#include <bit>

#include "base/error.hpp"

namespace oclze {

std::string_view to_string(MemoryKind kind) noexcept {
  switch (kind) {
    case MemoryKind::device: return "device";
    case MemoryKind::host: return "host";
    case MemoryKind::shared: return "shared";
    case MemoryKind::other: break;
  }
  return "other";
}

Result<void> check_allocation(MemoryKind kind, std::size_t bytes) {
  if (bytes == 0) return make_error(ErrorKind::invalid_argument, "an allocation has 0 bytes");
  if (kind == MemoryKind::device || kind == MemoryKind::host || kind == MemoryKind::shared)
    return {};
  return make_error(ErrorKind::invalid_argument, "memory is allocated as device, host or shared");
}

Error allocation_error(MemoryKind kind, std::size_t bytes, Error refusal) {
  return in_context(fmt::format("allocating {} bytes of {} memory", bytes, to_string(kind)),
                    std::move(refusal));
}

Result<void> check_place(const char* side, bool is_null, std::size_t offset, std::size_t size,
                         std::size_t bytes) {
  if (is_null) return make_error(ErrorKind::invalid_argument, "the {} is null", side);
  if (offset <= size && bytes <= size - offset) return {};
  return make_error(ErrorKind::invalid_argument,
                    "{} bytes at offset {} do not fit the {}, which has {}", bytes, offset, side,
                    size);
}

Result<void> check_pattern(ByteView pattern) {
  if (std::has_single_bit(pattern.size())) return {};
  return make_error(ErrorKind::invalid_argument, "a fill pattern of {} bytes is not a power of two",
                    pattern.size());
}

}  // namespace oclze
