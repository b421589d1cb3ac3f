#pragma once

#include <array>
#include <atomic>
#include <optional>
#include <string_view>
#include <utility>

#include <oclze/profile_record.hpp>

#include "trace/process_file.hpp"
#include "trace/site.hpp"

namespace oclze::trace {

/// A command's record in the file, for as long as it may change. An empty one ignores all calls.
class Slot {
 public:
  Slot() = default;
  Slot(Mapping chunk, CommandRecord* record) : chunk_(std::move(chunk)), record_(record) {}

  explicit operator bool() const { return record_ != nullptr && chunk_ != nullptr; }

  void set_state(State state) const {
    if (chunk_) std::atomic_ref(record_->state).store(state, std::memory_order_release);
  }
  /// Requires that it was not passed over.
  void set_times(const Timestamps& times) const {
    if (!chunk_) return;
    record_->queued_ns = times.queued_ns;
    record_->submit_ns = times.submit_ns;
    record_->start_ns = times.start_ns;
    record_->end_ns = times.end_ns;
    set_state(State::timed);
  }
  bool has_times() const { return chunk_ && record_->state == State::timed; }

  // These require a record.
  Pick pick() const { return record_->pick; }
  std::uint64_t queued_ns() const { return record_->queued_ns; }
  void set_queued_ns(std::uint64_t ns) const { record_->queued_ns = ns; }

 private:
  Mapping chunk_;
  CommandRecord* record_ = nullptr;
};

/// Appends one thread's records, to chunks of its own. Between chunks it takes no lock and
/// allocates nothing. Each chunk describes its sites anew, so that it can be read alone.
class ThreadWriter {
 public:
  explicit ThreadWriter(ProcessFile& file) : file_(file) {}

  /// Writes a command in the state `calling`. `key` stands for its site. `describe` is called if
  /// the chunk does not know that yet, and gives the Site, or nothing to leave such commands out.
  /// One that is passed over has no `bytes`.
  template <class Describe>
  Slot add_command(std::uint64_t key, Describe&& describe, std::uint64_t now_ns,
                   const std::optional<std::uint64_t>& bytes = std::nullopt,
                   Pick pick = Pick::certain) {
    // Without a chunk every command is described, to learn whether it counts as dropped.
    const Known* known = has_room(sizeof(CommandRecord)) ? find(key) : nullptr;
    if (known == nullptr) known = define(key, describe());
    if (known == nullptr || known->id == left_out) return {};
    return write_command(known->id, now_ns, bytes, pick);
  }

  void add_note(std::string_view text);

  /// The calling thread takes over from one that has ended.
  void change_thread();

 private:
  struct Known {
    std::uint64_t key = 0;
    /// 0 marks a free entry.
    std::uint16_t id = 0;
  };
  static constexpr std::uint16_t left_out = 0xFFFF;

  bool has_room(std::size_t size) const { return chunk_ && used_ + size <= chunk_size; }
  /// Counts a dropped record if there is none to be had.
  bool make_room(std::size_t size);
  Known& entry_for(std::uint64_t key) {
    std::size_t index = key % known_.size();
    while (known_[index].id != 0 && known_[index].key != key) index = (index + 1) % known_.size();
    return known_[index];
  }
  const Known* find(std::uint64_t key) {
    const Known& entry = entry_for(key);
    return entry.id != 0 ? &entry : nullptr;
  }
  const Known* define(std::uint64_t key, const std::optional<Site>& site);
  Slot write_command(std::uint16_t site, std::uint64_t now_ns,
                     const std::optional<std::uint64_t>& bytes, Pick pick) {
    const std::size_t size = size_of_command(pick, bytes.has_value());
    auto* record = reinterpret_cast<CommandRecord*>(claim(size));
    record->site = site;
    record->state = State::calling;
    record->pick = pick;
    record->queued_ns = now_ns;
    if (bytes) record->bytes = *bytes;
    publish(record->head, pick == Pick::passed_over ? RecordKind::passed_over : RecordKind::command,
            size);
    return {chunk_, record};
  }
  static void publish(Head& head, RecordKind kind, std::size_t size) {
    std::atomic_ref(head).store({kind, static_cast<std::uint16_t>(size / 8)},
                                std::memory_order_release);
  }
  /// Takes the next `size` bytes, which are zeros. Like the writes, it requires room.
  std::byte* claim(std::size_t size) { return chunk_.get() + std::exchange(used_, used_ + size); }
  void write(RecordKind kind, ByteView fixed, std::string_view text = {});

  ProcessFile& file_;
  Mapping chunk_;
  std::size_t used_ = 0;
  std::size_t drops_until_retry_ = 0;
  std::array<Known, 2048> known_{};
  std::uint16_t known_count_ = 0;
};

}  // namespace oclze::trace
