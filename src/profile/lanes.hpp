#pragma once

#include <cstdint>
#include <functional>
#include <queue>
#include <utility>
#include <vector>

namespace oclze {

/// Puts spans of time into as few lanes as keep them from overlapping.
class LanePacker {
 public:
  /// Takes the spans in the order of their starts, and gives the lowest lane that is free.
  std::uint32_t add(std::uint64_t start, std::uint64_t end) {
    for (; !busy_.empty() && busy_.top().first <= start; busy_.pop())
      free_.push(busy_.top().second);
    if (free_.empty()) free_.push(lanes_++);
    const std::uint32_t lane = free_.top();
    free_.pop();
    busy_.emplace(end, lane);
    return lane;
  }

  std::uint32_t lanes() const { return lanes_; }

 private:
  template <class T>
  using LowestFirst = std::priority_queue<T, std::vector<T>, std::greater<>>;

  LowestFirst<std::pair<std::uint64_t, std::uint32_t>> busy_;
  LowestFirst<std::uint32_t> free_;
  std::uint32_t lanes_ = 0;
};

}  // namespace oclze
