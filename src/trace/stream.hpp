#pragma once

#include <atomic>
#include <string>
#include <string_view>
#include <unordered_map>
#include <utility>

#include "base/loan.hpp"
#include "trace/event_codec.hpp"
#include "trace/process_file.hpp"
#include "trace/site.hpp"

namespace oclze::trace {

/// Appends records to a series of chunks, each twice as large as the last. One thread at a time may
/// use it. A function that adds something gives false or null if there is no room for it.
class Stream {
 public:
  Stream(ProcessFile& file, Purpose purpose)
      : file_(file), number_(file.new_stream()), purpose_(purpose) {}

  bool has_room(std::size_t size) const { return size <= room_; }
  bool make_room(std::size_t size) { return has_room(size) || add_chunk(size); }
  /// Takes the next `size` bytes, which are zeros. It requires room.
  std::byte* claim(std::size_t size) {
    room_ -= size;
    return std::exchange(next_, next_ + size);
  }
  /// Gives the chunk of the last claim.
  Loan<Chunk> chunk() { return chunk_.lend(); }

  bool add_site(std::uint16_t id, const Site& site);
  bool add_note(std::string_view text);
  bool add_event(const Event& event);
  /// Gives the word that counts how often the event has happened.
  GuardedWord* add_counted_event(const Event& event);
  GuardedWord* add_tally(std::uint16_t site);
  /// Says that the calling thread writes what follows.
  void change_thread();

 private:
  bool add_chunk(std::size_t needed);
  std::byte* add(RecordKind kind, ByteView fixed, std::string_view text = {});
  std::optional<std::uint16_t> id_of(std::string_view text);
  std::optional<EncodedEvent> encoded(const Event& event);

  std::byte* next_ = nullptr;
  std::size_t room_ = 0;
  Lender<Chunk> chunk_;
  ProcessFile& file_;
  std::uint32_t number_;
  Purpose purpose_;
  std::size_t refusals_until_retry_ = 0;
  /// The ids of the texts that have been written, by their hashes.
  std::unordered_map<std::uint64_t, std::uint16_t> texts_;
};

}  // namespace oclze::trace
