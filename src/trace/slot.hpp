#pragma once

#include <atomic>
#include <memory>

#include "trace/chunk.hpp"
#include "trace/packed_times.hpp"

namespace oclze::trace {

/// A command's record in the file, until its state is settled. An empty slot ignores all calls.
class Slot {
 public:
  Slot() = default;
  Slot(std::shared_ptr<Chunk> chunk, CommandRecord* record)
      : chunk_(std::move(chunk)), record_(record) {}
  /// Makes the empty slot of a command that was only counted. A refusal takes that count back.
  explicit Slot(GuardedWord& count) : count_(&count) {}

  explicit operator bool() const { return record_ != nullptr && chunk_ != nullptr; }

  void set_state(State state) const {
    if (chunk_) {
      std::atomic_ref(record_->state).store(state, std::memory_order_release);
    } else if (state == State::refused && count_ != nullptr) {
      count_->subtract(1);
    }
  }
  /// Requires that the command was not passed over.
  void set_times(const Timestamps& times) const {
    if (!chunk_) return;
    packed::store_times(*record_, times);
    set_state(State::timed);
  }
  bool has_times() const { return chunk_ && record_->state == State::timed; }

  // These require a record.
  Pick pick() const { return pick_of(record_->kind); }
  void set_queued_ns(std::uint64_t ns) const { packed::store_queued(*record_, ns); }

 private:
  std::shared_ptr<Chunk> chunk_;
  CommandRecord* record_ = nullptr;
  GuardedWord* count_ = nullptr;
};

}  // namespace oclze::trace
