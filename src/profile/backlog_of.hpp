#pragma once

#include <algorithm>
#include <functional>
#include <iterator>
#include <span>
#include <unordered_map>

#include "profile/backlog.hpp"

namespace oclze {

/// Asks whether a command is over, on any thread, also after the command's work is gone. With
/// `flushes`, it sends a command that is still queued on its way.
using Question = std::function<Progress(bool flushes)>;

/// The backlog of one API. Only one thread at a time calls its `Reader`, which has:
///
///     struct Work;                     // What is kept of a command.
///     Progress read(Work&);            // If a timed command is over, hands it to the sink.
///     void pass(Work&);                // Tells the sink that a command without times is over.
///     Question question(const Work&);
///     void end_batch() noexcept;       // Has the sink publish what it was handed.
template <class Reader>
class BacklogOf final : public Backlog {
 public:
  using Work = typename Reader::Work;

  BacklogOf(std::weak_ptr<BacklogSet> set, const Rules& rules, Reader reader)
      : Backlog(std::move(set), rules), reader_(std::move(reader)) {}

  /// Gives the command's position. Now and then it also reads finished commands, so that a program
  /// that never waits uses little memory. `tick_ns` is host_tick_ns(), unless the command is
  /// unwatched.
  [[gnu::always_inline]] std::uint64_t add(Work&& work, Order&& order, std::uint64_t tick_ns) {
    std::unique_lock lock(mutex_);
    const std::uint64_t position = end();
    if (arrived_.size() == arrived_.capacity()) [[unlikely]]
      make_room();
    const Entry& entry = arrived_.emplace_back(std::move(work), std::move(order), position);
    const unsigned chores = count_arrival(entry.watch, tick_ns);
    lock.unlock();
    if (chores != 0) [[unlikely]]
      do_chores(chores);
    return position;
  }

  bool has_read_before(std::uint64_t position) override {
    if (unread() == 0 || is_read_by_this_thread()) return true;
    const Batch batch(*this, true);
    return batch && (first_ == waiting_.size() || waiting_[first_].position >= position);
  }

  void discard() override {
    if (const Batch batch{*this, true}) {
      for (Entry& entry : unread_entries()) remove(entry);
    }
  }

 private:
  struct Entry : Order {
    Entry(Work&& its_work, Order&& order, std::uint64_t its_position)
        : Order(std::move(order)), position(its_position), work(std::move(its_work)) {}

    bool is_watched() const { return watch <= Watch::marker; }

    std::uint64_t position;
    Work work;
  };
  using Entries = std::vector<Entry>;
  using Cursor = typename std::span<Entry>::iterator;

  /// A Reading during which `waiting_` has all commands that had arrived when it began.
  class Batch : public Reading {
   public:
    Batch(BacklogOf& backlog, bool waits) : Reading(backlog, waits), owner_(backlog) {
      if (*this) owner_.take_arrivals();
    }
    Batch(const Batch&) = delete;
    Batch& operator=(const Batch&) = delete;
    ~Batch() {
      if (*this) owner_.end_batch();
    }

   private:
    BacklogOf& owner_;
  };

  ForkSafeMutex& arrivals_mutex() override { return mutex_; }

  void read_all_before(std::uint64_t position, Links& links) override {
    if (const Batch batch{*this, true}) cover(unread_entries().begin(), position, links);
  }

  bool read_linked(const Link& command, Links& links) override {
    const Batch batch(*this, true);
    Entry* entry = batch ? find(command) : nullptr;
    if (entry == nullptr) return false;
    // Earlier commands are read first, since they relate the device's clock to the host's.
    cover(unread_entries().begin(), entry->all_before, links);
    settle(*entry, links);
    return true;
  }

  [[gnu::flatten]] void read_finished(std::size_t most_overtaken, bool waits, bool flushes,
                                      Links& links) override {
    const Batch batch(*this, waits);
    if (!batch) return;
    auto covered = unread_entries().begin();
    std::size_t overtaken = 0;
    for (Entry& entry : unread_entries()) {
      if (!entry.is_watched()) continue;
      const bool is_timed = entry.watch == Watch::timed;
      const Progress progress = is_timed ? reader_.read(entry.work) : ask(entry, flushes);
      if (progress != Progress::running) {
        covered = end_asked(entry, progress, covered, links);
        continue;
      }
      if (flushes && is_timed) ask(entry, true);
      if (overtaken++ == most_overtaken) break;
    }
  }

  bool ask_next(std::uint64_t& position, std::uint64_t last, bool flushes, Links& links) override {
    Question question;
    if (const Batch batch{*this, true}) {
      const auto end = unread_entries().end();
      const auto next = std::find_if(from(position), end, std::mem_fn(&Entry::is_watched));
      if (next == end || next->position >= last) return false;
      position = next->position + 1;
      question = reader_.question(next->work);
    }
    if (!question) return false;
    Progress progress = question(flushes);
    if (progress == Progress::running) return rules().most_overtaken > 0;

    const Batch batch(*this, true);
    if (Entry* entry = batch ? find({.position = position - 1}) : nullptr) {
      if (entry->watch == Watch::timed) progress = reader_.read(entry->work);
      if (progress != Progress::running)
        end_asked(*entry, progress, unread_entries().begin(), links);
    }
    return true;
  }

  void drop_unwatched(std::size_t kept) override {
    const Batch batch(*this, true);
    if (!batch) return;
    const auto entries = unread_entries();
    for (auto entry = entries.rbegin(); entry != entries.rend(); ++entry) {
      if (entry->watch != Watch::unwatched) continue;
      if (kept > 0) {
        --kept;
        continue;
      }
      if (entry->waits_for) note_lost_links();
      reader_.pass(entry->work);
      remove(*entry);
    }
  }

  void free_memory() override {
    const Reading reading(*this, false);
    const std::lock_guard lock(mutex_);
    if (!reading || unread() > 0) return;
    arrived_ = Entries();
    waiting_ = Entries();
    by_event_ = ByEvent();
  }

  [[gnu::noinline]] Progress ask(const Entry& entry, bool flushes) {
    return reader_.question(entry.work)(flushes);
  }

  /// Removes a command that the driver said was over. One that failed need not have waited for
  /// anything, and may have failed through an earlier launch, which stays in flight.
  [[gnu::always_inline]] Cursor end_asked(Entry& entry, Progress progress, Cursor covered,
                                          Links& links) {
    if (progress == Progress::finished && entry.waits_for) take_links(entry, links);
    remove(entry);
    const bool covers = progress == Progress::finished && entry.all_before != 0;
    return covers ? cover(covered, entry.all_before, links) : covered;
  }

  /// Reads the commands from `next` on that lie before `position`, and gives the one after them.
  [[gnu::noinline, gnu::flatten]] Cursor cover(Cursor next, std::uint64_t position, Links& links) {
    for (const auto end = unread_entries().end(); next != end && next->position < position; ++next)
      settle(*next, links);
    return next;
  }

  /// Reads a command that is known to be over.
  [[gnu::always_inline]] void settle(Entry& entry, Links& links) {
    if (entry.watch == Watch::gone) return;
    if (entry.waits_for) take_links(entry, links);
    if (entry.watch != Watch::timed) {
      reader_.pass(entry.work);
    } else if (reader_.read(entry.work) == Progress::running) {
      return;  // A blocking call may return before the driver shows its event as complete.
    }
    remove(entry);
  }

  [[gnu::noinline]] static void take_links(Entry& entry, Links& links) {
    std::ranges::move(*entry.waits_for, std::back_inserter(links));
    entry.waits_for.reset();
  }

  [[gnu::always_inline]] void remove(Entry& entry) {
    if (entry.watch == Watch::gone) return;
    ++(entry.is_watched() ? watched_removed_ : unwatched_removed_);
    if (entry.position < indexed_before_) [[unlikely]]
      unindex(entry.event);
    entry.watch = Watch::gone;
    entry.event = nullptr;
    [[maybe_unused]] const Work released = std::move(entry.work);
  }

  [[gnu::noinline]] void unindex(const void* event) { by_event_.erase(event); }

  std::span<Entry> unread_entries() { return std::span(waiting_).subspan(first_); }
  Cursor from(std::uint64_t position) {
    return std::ranges::lower_bound(unread_entries(), position, {}, &Entry::position);
  }

  Entry* find(const Link& command) {
    const auto entries = unread_entries();
    const auto found = from(command.position);
    if (command.event == nullptr) {
      const bool is_there = found != entries.end() && found->position == command.position;
      return is_there && found->watch != Watch::gone ? &*found : nullptr;
    }
    // Most waits are for the newest command, so events are indexed only on demand.
    if (found != entries.begin() && found[-1].event == command.event) return &found[-1];
    for (auto entry = from(indexed_before_); entry != entries.end(); ++entry) {
      if (entry->event != nullptr) by_event_[entry->event] = entry->position;
      indexed_before_ = entry->position + 1;
    }
    const auto indexed = by_event_.find(command.event);
    const bool is_known = indexed != by_event_.end() && indexed->second < command.position;
    return is_known ? &*from(indexed->second) : nullptr;
  }

  [[gnu::noinline]] void make_room() {
    arrived_.reserve(std::max<std::size_t>(2 * arrived_.size(), 4));
  }

  [[gnu::noinline]] void take_arrivals() {
    const std::lock_guard lock(mutex_);
    if (waiting_.empty()) return waiting_.swap(arrived_);
    waiting_.insert(waiting_.end(), std::move_iterator(arrived_.begin()),
                    std::move_iterator(arrived_.end()));
    arrived_.clear();
  }

  [[gnu::noinline]] void end_batch() noexcept {
    reader_.end_batch();
    holes_ += watched_removed_ + unwatched_removed_;
    count_departures(std::exchange(watched_removed_, 0), std::exchange(unwatched_removed_, 0));
    const auto is_gone = [](const Entry& entry) { return entry.watch == Watch::gone; };
    // Closing the holes only once they are half of all keeps the cost of a command constant.
    if (holes_ == waiting_.size()) {
      waiting_.clear();
      holes_ = first_ = 0;
    } else if (2 * holes_ > waiting_.size()) {
      std::erase_if(waiting_, is_gone);
      holes_ = first_ = 0;
    }
    while (first_ < waiting_.size() && is_gone(waiting_[first_])) ++first_;
  }

  /// Releasing the work that came through a fork would call a driver whose threads did not.
  void set_inherited_aside() {
    if (unread() > 0) {
      inherited_.push_back(new Inherited{std::exchange(arrived_, {}), std::exchange(waiting_, {}),
                                         std::exchange(by_event_, {})});
    }
    first_ = holes_ = watched_removed_ = unwatched_removed_ = 0;
    count_none();
  }

  using ByEvent = std::unordered_map<const void*, std::uint64_t>;
  struct Inherited {
    Entries arrived;
    Entries waiting;
    ByEvent by_event;
  };

  // A Reading guards these. The entries are in the order of their positions.
  Reader reader_;
  Entries waiting_;
  /// The entries before `first_` are gone. `holes_` counts all that are.
  std::size_t first_ = 0;
  std::size_t holes_ = 0;
  std::size_t watched_removed_ = 0;
  std::size_t unwatched_removed_ = 0;
  ByEvent by_event_;
  std::uint64_t indexed_before_ = 0;

  std::vector<Inherited*> inherited_;
  Entries arrived_;
  /// Guards `arrived_`, and is never held while the driver is called. It comes last, so that a fork
  /// sees only a whole backlog.
  ForkSafeMutex mutex_{[this] { set_inherited_aside(); }};
};

}  // namespace oclze
