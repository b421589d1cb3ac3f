#pragma once

#include <iterator>
#include <vector>

namespace oclze::recorder {

/// A queue that, unlike a deque, allocates nothing once it is warm.
template <class Item>
class Fifo {
 public:
  std::size_t size() const { return items_.size() - first_; }
  bool empty() const { return size() == 0; }

  /// Leaves `batch` empty.
  void append(std::vector<Item>& batch) {
    close_gap();
    if (items_.empty()) {
      if (items_.capacity() > most_room_kept) items_.shrink_to_fit();
      items_.swap(batch);
    } else {
      items_.insert(items_.end(), std::move_iterator(batch.begin()),
                    std::move_iterator(batch.end()));
      batch.clear();
    }
  }

  Item pop_front() { return std::move(items_[first_++]); }
  void push_back(Item&& item) {
    close_gap();
    items_.push_back(std::move(item));
  }
  void push_front(Item&& item) {
    if (first_ > 0) {
      items_[--first_] = std::move(item);
    } else {
      items_.insert(items_.begin(), std::move(item));
    }
  }

 private:
  static constexpr std::size_t most_room_kept = 8192;

  /// Moves the items to the front once the gap is as long as they are. That keeps the amortised
  /// cost of an item constant.
  void close_gap() {
    if (first_ < size()) return;
    items_.erase(items_.begin(), items_.begin() + static_cast<std::ptrdiff_t>(first_));
    first_ = 0;
  }

  /// The items before `first_` have been moved from.
  std::vector<Item> items_;
  std::size_t first_ = 0;
};

}  // namespace oclze::recorder
