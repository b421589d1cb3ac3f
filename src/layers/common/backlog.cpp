#include "layers/common/backlog.hpp"

#include "base/fork_safe_mutex.hpp"
#include "base/immortal.hpp"

namespace oclze::recorder {
namespace {

using List = std::vector<std::shared_ptr<Backlog>>;

/// The list is replaced, never changed, so that visiting it needs no lock.
struct Registry {
  ForkSafeMutex mutex;
  std::shared_ptr<const List> list = std::make_shared<List>();

  std::shared_ptr<const List> get() {
    const std::lock_guard lock(mutex);
    return list;
  }

  template <class Change>
  void change(Change&& how) {
    const std::lock_guard lock(mutex);
    auto changed = std::make_shared<List>(*list);
    how(*changed);
    list = std::move(changed);
  }
};

void collect_at_exit() {
  // The process is ending normally, so no unwatched launch needs to stay in flight.
  for (const auto list = immortal<Registry>().get(); const auto& backlog : *list)
    backlog->unwatched().end_all();
  Backlog::collect_all();
}

}  // namespace

void Backlog::collect_after_wait() {
  if (collect(true) && retired_) delist();
}

void Backlog::collect_all() {
  const auto list = immortal<Registry>().get();
  for (const auto& backlog : *list) backlog->collect_after_wait();
}

void Backlog::collect_with_dependencies() {
  const auto list = immortal<Registry>().get();
  for (const auto& backlog : *list) {
    const bool matters =
        backlog.get() == this || backlog->exposed_ || backlog->retired_ || all_exposed;
    if (matters) backlog->collect_after_wait();
  }
}

void Backlog::retire() {
  retired_ = true;
  if (collect(true)) delist();
}

void Backlog::add_unwatched(trace::Slot slot) {
  unwatched_.add(std::move(slot));
  enlist();
}

void Backlog::add_to_list() {
  if (listed_.exchange(true)) return;
  run_at_exit<collect_at_exit>();
  retired_ = false;
  immortal<Registry>().change([&](List& list) { list.push_back(shared_from_this()); });
}

void Backlog::delist() {
  const auto self = shared_from_this();
  immortal<Registry>().change([&](List& list) {
    if (listed_.exchange(false)) std::erase(list, self);
  });
  // Another thread may hold a reference to the queue too, and have added work meanwhile.
  if (!collect(false)) enlist();
}

}  // namespace oclze::recorder
