#pragma once

#include <algorithm>
#include <cstring>
#include <queue>
#include <type_traits>
#include <vector>

#include "recording/spool.hpp"

namespace oclze::recording {

/// Sorts any number of items by their `order()`, in a few megabytes. Equal items keep their order.
template <class Item, std::size_t items_a_run = 1 << 17>
class TimeOrder {
  static_assert(std::is_trivially_copyable_v<Item>);

 public:
  void add(const Item& item) {
    items_.push_back(item);
    if (items_.size() == items_a_run) end_run();
  }

  template <class Take>
  void drain(const Take& take) && {
    end_run();
    // The heap has each run's next item, and the run's number.
    using Next = std::pair<Item, std::size_t>;
    const auto is_later = [](const Next& a, const Next& b) {
      return std::pair(a.first.order(), a.second) > std::pair(b.first.order(), b.second);
    };
    std::priority_queue<Next, std::vector<Next>, decltype(is_later)> heap(is_later);
    Item item;
    for (std::size_t run = 0; run < runs_.size(); ++run) {
      if (read(runs_[run], item)) heap.emplace(item, run);
    }
    while (!heap.empty()) {
      Next next = heap.top();
      heap.pop();
      bool has_more = true;
      while (has_more && (heap.empty() || !is_later(next, heap.top()))) {
        take(next.first);
        has_more = read(runs_[next.second], next.first);
      }
      if (has_more) heap.push(next);
    }
  }

 private:
  struct Run {
    std::uint64_t position;
    std::uint64_t end;
    std::string buffer;
    std::string_view unread;
  };

  void end_run() {
    if (!std::ranges::is_sorted(items_, {}, &Item::order))
      std::ranges::stable_sort(items_, {}, &Item::order);
    const std::size_t size = items_.size() * sizeof(Item);
    const auto position = spool_.append({reinterpret_cast<const char*>(items_.data()), size});
    runs_.push_back({position, position + size});
    items_.clear();
  }

  bool read(Run& run, Item& item) const {
    if (run.unread.empty()) {
      const std::size_t size = std::min<std::uint64_t>(run.end - run.position, 512 * sizeof item);
      run.unread = spool_.read(run.position, size, run.buffer);
      run.position += size;
    }
    if (run.unread.size() < sizeof item) return false;
    std::memcpy(static_cast<void*>(&item), run.unread.data(), sizeof item);
    run.unread.remove_prefix(sizeof item);
    return true;
  }

  std::vector<Item> items_;
  std::vector<Run> runs_;
  Spool spool_;
};

}  // namespace oclze::recording
