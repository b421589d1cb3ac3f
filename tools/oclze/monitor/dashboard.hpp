#pragma once

#include <deque>
#include <map>
#include <string>
#include <vector>

#include "monitor/gauges.hpp"
#include "monitor/watch.hpp"

namespace oclze::monitor {

struct Screen {
  std::size_t columns = 80;
  std::size_t rows = 24;
  bool colour = false;
  bool unicode = false;
};

/// What `oclze top` shows: the latest samples, and a short history.
class Dashboard {
 public:
  void add(std::vector<Sample> samples);

  /// Gives lines that fit the screen: a block for each device if there is room, or else one line
  /// each.
  std::vector<std::string> draw(const Screen& screen) const;
  /// Gives the view for a pipe, which has no bars or histories and is never cut.
  std::string plain() const;

 private:
  std::vector<std::string> blocks(const Screen* screen) const;
  std::vector<std::string> table() const;
  std::vector<std::string> processes() const;

  std::vector<Sample> latest_;
  /// Maps a device's number to its recent gauges, the oldest first.
  std::map<std::size_t, std::deque<Gauges>> histories_;
};

/// Collects the notes of all snapshots, each with the number of its device.
std::vector<std::string> notes_of(const std::vector<Sample>& samples);

}  // namespace oclze::monitor
