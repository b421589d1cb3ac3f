#include "page/document.hpp"

#include "base/text.hpp"

namespace oclze::page {
namespace {

constexpr unsigned char skeleton[] = {
#include "page.html.inc"
};
constexpr unsigned char style[] = {
#include "page.css.inc"
};
// A page's own script comes last, since it starts the drawing.
// clang-format off
constexpr unsigned char shared_scripts[] = {
#include "common.js.inc"
#include "chart.js.inc"
#include "chart_drawing.js.inc"
#include "chart_input.js.inc"
};
constexpr unsigned char report_scripts[] = {
#include "dialog.js.inc"
#include "figures.js.inc"
#include "histogram.js.inc"
#include "listing.js.inc"
#include "linked_code.js.inc"
#include "tables.js.inc"
#include "explanation.js.inc"
#include "row_details.js.inc"
#include "report.js.inc"
};
constexpr unsigned char threads_scripts[] = {
#include "threads.js.inc"
};
// clang-format on

}  // namespace

void write_document(std::ostream& out, Kind kind, const std::function<void()>& write_data) {
  std::string_view rest = as_text(skeleton);
  const auto copy_up_to = [&](std::string_view mark) {
    const std::size_t position = rest.find(mark);
    out << rest.substr(0, position);
    rest.remove_prefix(position + mark.size());
  };
  copy_up_to("/* style */");
  out << as_text(style);
  copy_up_to("/* data */");
  write_data();
  copy_up_to("/* script */");
  out << as_text(shared_scripts)
      << (kind == Kind::report ? as_text(report_scripts) : as_text(threads_scripts));
  out << rest;
}

std::string embeddable(const report::Json& value) {
  std::string text;
  for (const char c : report::to_line(value)) {
    if (c == '<') {
      text += "\\u003c";
    } else {
      text += c;
    }
  }
  return text;
}

}  // namespace oclze::page
