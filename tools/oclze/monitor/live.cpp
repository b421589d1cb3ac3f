#include "monitor/live.hpp"

#include "base/error.hpp"
#include "monitor/dashboard.hpp"
#include "monitor/pace.hpp"
#include "monitor/terminal.hpp"

namespace oclze::monitor {

Result<void> show_live(Watch& watch, std::chrono::milliseconds interval) {
  using Event = Terminal::Event;
  const std::string heading = fmt::format("oclze top, every {} ms; q quits", interval.count());
  const Terminal terminal;
  Dashboard dashboard;
  auto due = Clock::now();
  for (Event event = Event::time_is_up; event != Event::quit; event = terminal.wait_until(due)) {
    if (event == Event::time_is_up) {
      dashboard.add(OCLZE_TRY(watch.sample()));
      due = next_due(due, interval);
    }
    Screen below_heading = terminal.screen();
    --below_heading.rows;
    auto lines = dashboard.draw(below_heading);
    lines.insert(lines.begin(), heading.substr(0, below_heading.columns));
    terminal.show(lines);
  }
  return {};
}

}  // namespace oclze::monitor
