#include "trace/chunk.hpp"

#include "base/hash.hpp"
#include "trace/decode.hpp"

namespace oclze::trace {
namespace {

/// Gives 0 at the end of the records, or for one that can still change.
std::size_t size_if_settled(std::byte* start) {
  auto& command = *reinterpret_cast<CommandRecord*>(start);
  const std::uint8_t kind = std::atomic_ref(command.kind).load(std::memory_order_acquire);
  if ((kind & command_flag) != 0) {
    const State state = std::atomic_ref(command.state).load(std::memory_order_acquire);
    return is_settled(state) ? size_of_command(kind) : 0;
  }
  const bool fixed = RecordKind{kind} != RecordKind::end_of_chunk &&
                     RecordKind{kind} != RecordKind::tally &&
                     RecordKind{kind} != RecordKind::counted_event;
  return fixed ? std::size_t{reinterpret_cast<Head*>(start)->words} * 8 : 0;
}

}  // namespace

std::uint64_t seal_of(std::string_view sealed, std::uint64_t offset) {
  const auto hash = Hasher().add_number(offset).add(sealed.substr(sizeof(ChunkHeader::seal)));
  return sealed.size() / 8 << checksum_bits | hash.value() >> (64 - checksum_bits);
}

std::optional<std::size_t> check_seal(std::string_view chunk, std::uint64_t offset) {
  const std::uint64_t seal = decode<ChunkHeader>(chunk).seal;
  if (seal == 0) return 0;
  const std::size_t size = sealed_size(seal);
  if (size < sizeof(ChunkHeader) || seal != seal_of(chunk.substr(0, size), offset))
    return std::nullopt;
  return size;
}

Chunk::Chunk(Mapping mapping, std::uint64_t offset, std::size_t size)
    : mapping_(std::move(mapping)), offset_(offset), size_(size), writer_(getpid()) {}

Chunk::~Chunk() {
  // A forked child holds a copy of this object, while its parent may still write to the chunk.
  if (getpid() == writer_) seal(size_);
}

void Chunk::seal_settled() const {
  std::size_t settled = sizeof(ChunkHeader);
  while (const std::size_t size = settled < size_ ? size_if_settled(data() + settled) : 0)
    settled += size;
  seal(settled);
}

void Chunk::seal(std::size_t size) const {
  std::atomic_ref(reinterpret_cast<ChunkHeader*>(data())->seal)
      .store(seal_of({reinterpret_cast<const char*>(data()), size}, offset_),
             std::memory_order_release);
}

}  // namespace oclze::trace
