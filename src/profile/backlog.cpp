#include "profile/backlog.hpp"

#include "profile/backlog_set.hpp"

namespace oclze {

Backlog::Reading::Reading(Backlog& backlog, bool waits) : backlog_(backlog) {
  if (backlog.is_read_by_this_thread()) return;
  // A driver may hold a lock of its own while its callback leads here, so the wait is short.
  using namespace std::chrono_literals;
  is_held_ = backlog.reading_.try_lock() || (waits && backlog.reading_.try_lock_for(100ms));
  if (is_held_) backlog.reader_.store(std::this_thread::get_id(), std::memory_order_relaxed);
}

Backlog::Reading::~Reading() {
  if (!is_held_) return;
  backlog_.reader_.store({}, std::memory_order_relaxed);
  backlog_.reading_.unlock();
}

Backlog::Backlog(std::weak_ptr<BacklogSet> set, const Rules& rules)
    : set_(std::move(set)), rules_(rules) {
  if (rules.asking_may_block) aside_.emplace();
}

void Backlog::follow(Links& links) {
  while (!links.empty()) {
    const Link link = std::move(links.back());
    links.pop_back();
    const auto backlog = link.backlog.lock();
    if (backlog && backlog->unread() > 0) backlog->read_linked(link, links);
  }
}

void Backlog::after_wait(Links& links) {
  follow(links);
  if (!has_lost_links_.load(std::memory_order_relaxed)) return;
  if (unread() == 0) has_lost_links_ = false;
  if (const auto set = set_.lock()) set->sweep({});
}

void Backlog::read_before(std::uint64_t position) {
  Links links;
  if (unread() > 0) read_all_before(position, links);
  after_wait(links);
}

void Backlog::read_at(std::uint64_t position) {
  Links links;
  read_linked({.position = position}, links);
  after_wait(links);
}

bool Backlog::read_event(const void* event) {
  Links links;
  const bool was_unread = unread() > 0 && read_linked({.position = end(), .event = event}, links);
  after_wait(links);
  return was_unread;
}

void Backlog::sweep(Effort effort) { sweep(effort, true); }

void Backlog::sweep(Effort effort, bool waits) {
  if (unread() == 0) return;
  if (!aside_) {
    Links links;
    read_finished(rules_.most_overtaken, waits, effort.flushes, links);
    return follow(links);
  }
  auto step = [self = shared_from_this(), position = std::uint64_t{0}, last = end(),
               flushes = effort.flushes]() mutable {
    Links links;
    const bool goes_on = self->ask_next(position, last, flushes, links);
    follow(links);
    return goes_on;
  };
  aside_->run(std::move(step), effort.patience);
}

void Backlog::poll() {
  if (unread() == 0 || aside_) return;
  Links links;
  read_finished(0, false, false, links);
  follow(links);
}

void Backlog::end_unwatched(std::size_t kept) {
  if (unread() > kept) drop_unwatched(kept);
}

void Backlog::do_chores(unsigned chores) {
  if (const auto set = (chores & enlist) != 0 ? set_.lock() : nullptr) set->add(shared_from_this());
  if ((chores & sweep_all) != 0) sweep({}, false);
  if ((chores & (poll_oldest | thin_out)) != 0) poll();
  if ((chores & thin_out) != 0) end_unwatched(most_unwatched);
}

void Backlog::count_departures(std::uint64_t watched, std::uint64_t unwatched) {
  const auto add = [](std::atomic<std::uint64_t>& count, std::uint64_t more) {
    count.store(count.load(std::memory_order_relaxed) + more, std::memory_order_release);
  };
  add(watched_gone_, watched);
  add(unwatched_gone_, unwatched);
  add(gone_, watched + unwatched);
}

void Backlog::count_none() {
  // A thread of the parent may have been reading, or asking aside.
  reading_.unlock();
  reader_ = std::thread::id();
  if (aside_) aside_.emplace();
  gone_ = end();
  watched_gone_ = watched_;
  unwatched_gone_ = unwatched_;
}

bool Backlog::delist_if_idle() {
  const std::lock_guard lock(arrivals_mutex());
  is_listed_ = std::exchange(end_at_last_visit_, end()) != end() || unread() > 0;
  return !is_listed_;
}

}  // namespace oclze
