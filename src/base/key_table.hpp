#pragma once

#include <algorithm>
#include <cstdint>
#include <utility>
#include <vector>

namespace oclze {

/// A cache by the value of a Key, for one thread. It grows with its contents, and forgets all of
/// them when it is full. A reference to a value holds until the next one is added.
template <class Value, std::size_t Most = 4096>
class KeyTable {
 public:
  std::size_t size() const { return size_; }
  bool is_full() const { return size_ == Most; }

  Value* find(std::uint64_t key) {
    if (size_ == 0) return nullptr;
    Cell& cell = cell_for(key);
    return cell.tag != 0 ? &cell.value : nullptr;
  }

  /// Calls `make` for a value that is missing.
  template <class Make>
  Value& get(std::uint64_t key, Make&& make) {
    Value* found = find(key);
    if (found != nullptr) [[likely]]
      return *found;
    return add_made(key, make);
  }
  Value& operator[](std::uint64_t key) {
    return get(key, [] { return Value(); });
  }

  [[gnu::noinline]] Value& set(std::uint64_t key, Value value) {
    if (Value* found = find(key)) return *found = std::move(value);
    if (is_full()) clear();
    if (2 * size_ == cells_.size()) grow();
    ++size_;
    return (cell_for(key) = {tag_of(key), std::move(value)}).value;
  }

  void clear() {
    size_ = 0;
    cells_ = std::vector<Cell>();
  }

 private:
  struct Cell {
    /// The tag is 0 in an empty cell.
    std::uint64_t tag = 0;
    Value value{};
  };

  template <class Make>
  [[gnu::noinline]] Value& add_made(std::uint64_t key, Make& make) {
    return set(key, make());
  }

  static std::uint64_t tag_of(std::uint64_t key) { return key | 1ULL << 63; }

  Cell& cell_for(std::uint64_t key) {
    std::size_t index = key & mask_;
    while (cells_[index].tag != tag_of(key) && cells_[index].tag != 0) index = (index + 1) & mask_;
    return cells_[index];
  }

  void grow() {
    auto old = std::exchange(cells_, std::vector<Cell>(std::max<std::size_t>(4 * size_, 8)));
    mask_ = cells_.size() - 1;
    for (Cell& cell : old) {
      if (cell.tag != 0) cell_for(cell.tag) = std::move(cell);
    }
  }

  std::vector<Cell> cells_;
  std::size_t mask_ = 0;
  std::size_t size_ = 0;
};

}  // namespace oclze
