#pragma once

#include <map>
#include <queue>

#include "recording/explain/wall.hpp"
#include "recording/name_table.hpp"

namespace oclze::recording {

/// Something that went on for a time.
struct Span {
  static constexpr double whole_share = UINT16_MAX;

  std::uint64_t start_ns;
  std::uint64_t end_ns;
  std::uint32_t name : 24;
  /// A Part. The host's stands for a stretch with short calls, which took these shares of it.
  std::uint32_t part : 8;
  std::uint16_t driver_share;
  std::uint16_t own_share;

  std::uint64_t order() const { return start_ns; }
};

/// Gives each instant to a part, from spans that come in the order of their starts.
class WallSweep {
 public:
  explicit WallSweep(const NameTable& names) : names_(names) {}

  void add(const Span& span);
  /// Sets the elapsed time, the parts, their estimates, the driver's calls and the gaps.
  Wall finish(std::uint64_t end_ns) &&;

 private:
  /// Of the spans of a part, this is the one that ends last.
  struct Latest {
    std::uint64_t end_ns = 0;
    std::uint32_t name = 0;
  };

  struct EndsLater {
    bool operator()(const Span& a, const Span& b) const { return a.end_ns > b.end_ns; }
  };

  void advance_to(std::uint64_t time_ns);
  void spend_in_call(Part part, std::uint32_t name, std::uint64_t ns);
  void spend_on_host(std::uint64_t ns);
  void end_gap(std::uint32_t next_name);

  const NameTable& names_;
  std::uint64_t now_ns_ = 0;
  std::array<Latest, part_names.size() - 1> latest_;
  Wall wall_;
  std::map<std::uint32_t, std::uint64_t> driver_ns_by_call_;

  std::priority_queue<Span, std::vector<Span>, EndsLater> short_calls_;
  std::uint64_t driver_shares_ = 0;
  std::uint64_t own_shares_ = 0;

  // These describe the gap that is going on, or that will follow the running commands.
  std::uint32_t last_command_ = 0;
  std::uint64_t gap_start_ns_ = 0;
  PartTimes parts_at_gap_start_;
  std::map<std::uint32_t, std::uint64_t> gap_ns_by_call_;
};

}  // namespace oclze::recording
