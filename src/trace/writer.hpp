#pragma once

#include <array>
#include <atomic>
#include <optional>
#include <string_view>

#include <oclze/profile_record.hpp>

#include "trace/process_file.hpp"
#include "trace/site.hpp"

namespace oclze::trace {

/// A command's record in the file, for as long as it may change. An empty one ignores all calls.
class Slot {
 public:
  Slot() = default;
  Slot(Mapping chunk, CommandRecord* record) : chunk_(std::move(chunk)), record_(record) {}

  explicit operator bool() const { return chunk_ != nullptr; }

  void set_state(State state) const {
    if (chunk_) std::atomic_ref(record_->state).store(state, std::memory_order_release);
  }
  void set_times(const Timestamps& times) const;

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
  template <class Describe>
  Slot add_command(std::uint64_t key, Describe&& describe, std::uint64_t now_ns,
                   std::optional<std::uint64_t> bytes = std::nullopt) {
    // Without a chunk every command is described, to learn whether it counts as dropped.
    const Known* known = has_room(sizeof(CommandRecord)) ? find(key) : nullptr;
    if (known == nullptr) known = define(key, describe());
    if (known == nullptr || known->id == left_out) return {};
    return write_command(known->id, now_ns, bytes);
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
  Known& entry_for(std::uint64_t key);
  const Known* find(std::uint64_t key);
  const Known* define(std::uint64_t key, const std::optional<Site>& site);
  Slot write_command(std::uint16_t site, std::uint64_t now_ns, std::optional<std::uint64_t> bytes);
  /// Requires room.
  std::byte* write(RecordKind kind, ByteView fixed, std::string_view text = {});

  ProcessFile& file_;
  Mapping chunk_;
  std::size_t used_ = 0;
  std::size_t drops_until_retry_ = 0;
  std::array<Known, 2048> known_{};
  std::uint16_t known_count_ = 0;
};

}  // namespace oclze::trace
