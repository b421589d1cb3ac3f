#pragma once

#include <sys/types.h>

#include <optional>
#include <string_view>

#include "trace/format.hpp"
#include "trace/mapping.hpp"

namespace oclze::trace {

inline constexpr int checksum_bits = 48;
constexpr std::size_t sealed_size(std::uint64_t seal) { return (seal >> checksum_bits) * 8; }

/// Gives the seal of a chunk's first bytes. The chunk's offset in its file is part of the checksum.
std::uint64_t seal_of(std::string_view sealed, std::uint64_t offset);

/// Gives the number of bytes that the chunk's seal covers, or nothing if they do not match it.
std::optional<std::size_t> check_seal(std::string_view chunk, std::uint64_t offset);

/// A chunk that this process writes to. It is sealed when its writer and all of its slots have let
/// go of it.
class Chunk {
 public:
  Chunk(Mapping mapping, std::uint64_t offset, std::size_t size);
  Chunk(const Chunk&) = delete;
  Chunk& operator=(const Chunk&) = delete;
  ~Chunk();

  std::byte* data() const { return mapping_.get(); }
  std::size_t size() const { return size_; }

  /// Seals the records before the first that can still change. Other threads may go on writing.
  void seal_settled() const;

 private:
  void seal(std::size_t size) const;

  Mapping mapping_;
  std::uint64_t offset_;
  std::size_t size_;
  pid_t writer_;
};

}  // namespace oclze::trace
