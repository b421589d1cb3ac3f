#pragma once

#include <atomic>

#include "base/loan.hpp"
#include "trace/chunk.hpp"
#include "trace/packed_times.hpp"

namespace oclze::trace {

/// A command's record in the file, until its state is settled. An empty slot ignores all calls.
class Slot {
 public:
  Slot() = default;
  Slot(Loan<Chunk> chunk, CommandRecord* record) : chunk_(std::move(chunk)), target_(record) {}
  /// Makes the empty slot of a command that was only counted. A refusal takes that count back.
  explicit Slot(GuardedWord& count) : target_(&count) {}
  Slot(Slot&& other) noexcept
      : chunk_(std::move(other.chunk_)), target_(std::exchange(other.target_, nullptr)) {}
  Slot& operator=(Slot&& other) noexcept {
    chunk_ = std::move(other.chunk_);
    target_ = std::exchange(other.target_, nullptr);
    return *this;
  }
  ~Slot() = default;

  explicit operator bool() const { return static_cast<bool>(chunk_); }

  [[gnu::always_inline]] void set_state(State state) const {
    if (chunk_) {
      std::atomic_ref(record().state).store(state, std::memory_order_release);
    } else if (state == State::refused && target_ != nullptr) {
      static_cast<GuardedWord*>(target_)->subtract(1);
    }
  }
  /// Requires that the command was not passed over.
  void set_times(const Timestamps& times) const {
    if (!chunk_) return;
    packed::store_times(record(), times);
    set_state(State::timed);
  }
  bool has_times() const { return chunk_ && record().state == State::timed; }

  /// Empties the slot.
  void end(Returns<Chunk>& returns) {
    returns.add(std::move(chunk_));
    target_ = nullptr;
  }

  // These require a record.
  Pick pick() const { return pick_of(record().kind); }
  void set_queued_ns(std::uint64_t ns) const { packed::store_queued(record(), ns); }

 private:
  CommandRecord& record() const { return *static_cast<CommandRecord*>(target_); }

  Loan<Chunk> chunk_;
  /// Points to the record if there is a chunk, and else to the count, if any.
  void* target_ = nullptr;
};

}  // namespace oclze::trace
