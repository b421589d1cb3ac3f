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
constexpr unsigned char common_script[] = {
#include "common.js.inc"
};
constexpr unsigned char lanes_script[] = {
#include "lanes.js.inc"
};
constexpr unsigned char tables_script[] = {
#include "tables.js.inc"
};
constexpr unsigned char report_script[] = {
#include "report.js.inc"
};
constexpr unsigned char threads_script[] = {
#include "threads.js.inc"
};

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
  out << as_text(common_script) << as_text(lanes_script);
  if (kind == Kind::report) out << as_text(tables_script) << as_text(report_script);
  if (kind == Kind::threads) out << as_text(threads_script);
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
