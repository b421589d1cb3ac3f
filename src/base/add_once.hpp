#pragma once

#include <algorithm>
#include <string>
#include <vector>

namespace oclze {

/// For short lists, such as notes, that keep the order in which they were met.
inline void add_once(std::vector<std::string>& list, std::string item) {
  if (std::ranges::find(list, item) == list.end()) list.push_back(std::move(item));
}

inline void add_once(std::vector<std::string>& list, const std::vector<std::string>& items) {
  for (const std::string& item : items) add_once(list, item);
}

}  // namespace oclze
