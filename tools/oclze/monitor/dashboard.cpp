#include "monitor/dashboard.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include <fmt/format.h>

#include "base/table.hpp"
#include "base/text.hpp"
#include "base/units.hpp"

namespace oclze::monitor {
namespace {

using Lines = std::vector<std::string>;

constexpr std::size_t longest_history = 240;

struct Row {
  const char* label;
  Gauge Gauges::*gauge;
  std::string (*format)(double value);
};

constexpr std::array rows{
    Row{"Use", &Gauges::use, [](double share) { return fmt::format("{:.0f}%", share * 100); }},
    Row{"Memory", &Gauges::memory_bytes,
        [](double bytes) { return format_bytes(static_cast<std::uint64_t>(bytes)); }},
    Row{"Power", &Gauges::watts,
        [](double watts) { return fmt::format("{:.{}f} W", watts, watts < 10 ? 1 : 0); }},
    Row{"Frequency", &Gauges::mhz, [](double mhz) { return fmt::format("{:.0f} MHz", mhz); }},
    Row{"Temperature", &Gauges::celsius,
        [](double celsius) { return fmt::format("{:.0f} C", celsius); }}};

std::string brief(const Row& row, const Gauges& gauges) {
  const Gauge& gauge = gauges.*row.gauge;
  return gauge.value ? row.format(*gauge.value) : Table::unknown;
}

std::string in_full(const Row& row, const Gauges& gauges) {
  const Gauge& gauge = gauges.*row.gauge;
  if (!gauge.value) return in_words(gauge.value.absence());
  if (gauge.limit.value_or(0) <= 0 || row.gauge == &Gauges::use) return row.format(*gauge.value);
  return fmt::format("{} of {}", row.format(*gauge.value), row.format(*gauge.limit));
}

/// Shortens printable text to a number of columns. A wide character may still overrun the line,
/// which is harmless because the terminal's wrapping is off.
std::string cut(std::string_view text, std::size_t columns) {
  std::size_t size = 0;
  for (; columns > 0 && size < text.size(); --columns) size += utf8_length(text.substr(size));
  return std::string(text.substr(0, size));
}

std::string styled(const Screen& screen, const char* style, const std::string& text) {
  return screen.colour ? fmt::format("\x1b[{}m{}\x1b[m", style, text) : text;
}

std::size_t steps_of(double value, double full, std::size_t steps) {
  if (!(value > 0 && full > 0)) return 0;
  return static_cast<std::size_t>(
      std::lround(std::min(value / full, 1.0) * static_cast<double>(steps)));
}

std::string bar(const Screen& screen, double value, double full, std::size_t width) {
  const std::size_t filled = steps_of(value, full, width);
  const char* colour = value < 0.7 * full ? "32" : value < 0.9 * full ? "33" : "31";
  std::string done;
  std::string rest;
  for (std::size_t i = 0; i < filled; ++i) done += screen.unicode ? "■" : "#";
  for (std::size_t i = filled; i < width; ++i) rest += screen.unicode ? "·" : ".";
  return styled(screen, colour, done) + styled(screen, "2", rest);
}

/// Draws a gauge's history, with the newest sample on the right. A sample without a value is a gap.
std::string trend(const Screen& screen, const Row& row, const std::deque<Gauges>& history,
                  double full, std::size_t width) {
  constexpr std::array blocks{"▁", "▂", "▃", "▄", "▅", "▆", "▇"};
  constexpr std::array marks{"_", ".", "-", "~", "+", "*", "#"};
  const std::size_t shown = std::min(width, history.size());
  std::string text(width - shown, ' ');
  for (std::size_t i = history.size() - shown; i < history.size(); ++i) {
    const auto& value = (history[i].*row.gauge).value;
    text += value ? (screen.unicode ? blocks : marks).at(steps_of(*value, full, blocks.size() - 1))
                  : " ";
  }
  return styled(screen, "36", text);
}

std::string gauge_line(const Screen* screen, const Row& row, const std::deque<Gauges>& history) {
  constexpr std::size_t text_width = 36;
  constexpr std::size_t least_for_bars = text_width + 12;
  std::string text = fmt::format("  {:<12} {}", row.label, in_full(row, history.back()));
  if (screen == nullptr) return text;
  const Gauge& gauge = history.back().*row.gauge;
  if (!gauge.value || screen->columns < least_for_bars) return cut(text, screen->columns);

  // Without a limit, the highest value in the history fills the bar.
  double full = gauge.limit.value_or(0);
  for (const Gauges& past : history) {
    if (gauge.limit.value_or(0) <= 0) full = std::max(full, (past.*row.gauge).value.value_or(0));
  }
  const std::size_t room = screen->columns - text_width - 3;
  const std::size_t bar_width = std::min<std::size_t>(room / 2, 40);
  return fmt::format("{:<{}} {} {}", cut(text, text_width), text_width,
                     bar(*screen, *gauge.value, full, bar_width),
                     trend(*screen, row, history, full, room - bar_width));
}

std::string title_of(const Sample& sample) {
  const DeviceInfo& info = sample.snapshot.info;
  std::string title = fmt::format("{}: {}", sample.number, printable(info.name));
  if (info.simulated) title += " (simulated)";
  if (info.eu_count) title += fmt::format(", {} EUs", info.eu_count->count);
  if (sample.snapshot.pci.address) title += ", " + to_string(*sample.snapshot.pci.address);
  return title;
}

std::string tile_line(std::size_t number, const Gauges& gauges) {
  Lines figures;
  for (const Row& row : rows) figures.push_back(fmt::format("{:<9}", brief(row, gauges)));
  return fmt::format("  Tile {:<7} {}", number, trim(join(figures, " ")));
}

void append(Lines& lines, const Lines& more) {
  lines.insert(lines.end(), more.begin(), more.end());
}

Lines cut(Lines lines, std::size_t columns) {
  for (std::string& line : lines) line = cut(line, columns);
  return lines;
}

}  // namespace

void Dashboard::add(std::vector<Sample> samples) {
  latest_ = std::move(samples);
  for (const Sample& sample : latest_) {
    auto& history = histories_[sample.number];
    history.push_back(gauges_of(sample.snapshot));
    if (history.size() > longest_history) history.pop_front();
  }
}

Lines Dashboard::blocks(const Screen* screen) const {
  const Screen plain{.columns = SIZE_MAX};
  const Screen& style = screen != nullptr ? *screen : plain;
  Lines lines;
  for (const Sample& sample : latest_) {
    const auto& history = histories_.at(sample.number);
    lines.push_back(styled(style, "1", cut(title_of(sample), style.columns)));
    for (const Row& row : rows) lines.push_back(gauge_line(screen, row, history));
    if (const auto& reasons = history.back().throttle_reasons; !reasons.empty()) {
      lines.push_back(
          styled(style, "33", cut("  Throttled    " + join(reasons, ", "), style.columns)));
    }
    const auto& tiles = sample.snapshot.sub_devices;
    for (std::size_t i = 0; i < tiles.size(); ++i) {
      lines.push_back(cut(tile_line(i, gauges_of(tiles[i].components)), style.columns));
    }
    lines.emplace_back();
  }
  return lines;
}

Lines Dashboard::table() const {
  std::vector<Table::Column> columns{{"#"}};
  for (const Row& row : rows) columns.push_back({row.label, Table::Align::right});
  columns.push_back({"Name"});
  Table table(columns);
  for (const Sample& sample : latest_) {
    Lines cells{std::to_string(sample.number)};
    for (const Row& row : rows) cells.push_back(brief(row, histories_.at(sample.number).back()));
    cells.push_back(sample.snapshot.info.name);
    table.add_row(cells);
  }
  Lines lines = split(table.render(), "\n");
  lines.emplace_back();
  return lines;
}

Lines Dashboard::processes() const {
  constexpr auto right = Table::Align::right;
  Table table(
      {{"#"}, {"PID", right}, {"Memory", right}, {"Shared", right}, {"Engines"}, {"Executable"}});
  std::map<std::string, Lines> without;
  for (const Sample& sample : latest_) {
    const auto& found = sample.snapshot.processes;
    if (!found || found->empty()) {
      without[found ? "none" : in_words(found.absence())].push_back(std::to_string(sample.number));
    }
    auto largest_first = found.value_or({});
    std::ranges::stable_sort(largest_first, std::greater(), &DeviceProcess::device_bytes);
    for (const DeviceProcess& process : largest_first) {
      table.add_row({std::to_string(sample.number), std::to_string(process.pid),
                     format_bytes(process.device_bytes), format_bytes(process.shared_bytes),
                     process.engines.empty() ? Table::unknown : join(process.engines, ","),
                     process.executable.value_or(Table::unknown)});
    }
  }
  Lines lines;
  for (const auto& [reason, devices] : without) {
    lines.push_back(fmt::format("Processes on {}: {}", join(devices, ", "), reason));
  }
  append(lines, split(table.render(), "\n"));
  return lines;
}

Lines Dashboard::draw(const Screen& screen) const {
  Lines lower = processes();
  const std::size_t least_lower = std::min<std::size_t>(lower.size(), 3);
  for (const auto& note : notes_of(latest_)) lower.push_back(printable(note));

  Lines lines = blocks(&screen);
  if (lines.size() + least_lower > screen.rows) lines = cut(table(), screen.columns);
  append(lines, cut(lower, screen.columns));
  if (lines.size() > screen.rows && screen.rows > 0) {
    const std::size_t hidden = lines.size() - screen.rows + 1;
    lines[screen.rows - 1] = cut(fmt::format("({} more lines)", hidden), screen.columns);
  }
  lines.resize(std::min(lines.size(), screen.rows));
  return lines;
}

std::string Dashboard::plain() const {
  Lines lines = blocks(nullptr);
  append(lines, processes());
  return join(lines, "\n") + '\n';
}

Lines notes_of(const std::vector<Sample>& samples) {
  Lines notes;
  for (const Sample& sample : samples) {
    for (const auto& note : sample.snapshot.notes)
      notes.push_back(fmt::format("device {}: {}", sample.number, note));
  }
  return notes;
}

}  // namespace oclze::monitor
