#pragma once

#include <cstring>
#include <map>
#include <optional>

#include <oclze/bytes.hpp>

namespace oclze::capture {

/// Finds the allocation that an address points into.
class AddressMap {
 public:
  struct Target {
    std::size_t index;
    std::uint64_t offset;
  };

  void add(std::uint64_t start, std::uint64_t size, std::size_t index);

  /// The address right after an allocation counts as its own, unless another starts there.
  std::optional<Target> find(std::uint64_t address) const;

  /// Calls `visit(position, target)` for each aligned word that points into an allocation. Whether
  /// such a word is a pointer is a guess.
  template <class Visit>
  void scan(ByteView bytes, const Visit& visit) const {
    std::uint64_t word = 0;
    for (std::size_t at = 0; !ranges_.empty() && at + sizeof word <= bytes.size();
         at += sizeof word) {
      std::memcpy(&word, bytes.data() + at, sizeof word);
      if (word < lowest_ || word > highest_) continue;
      if (const auto target = find(word)) visit(at, *target);
    }
  }

 private:
  struct Extent {
    std::uint64_t size;
    std::size_t index;
  };

  std::map<std::uint64_t, Extent, std::greater<>> ranges_;
  std::uint64_t lowest_ = UINT64_MAX;
  std::uint64_t highest_ = 0;
};

}  // namespace oclze::capture
