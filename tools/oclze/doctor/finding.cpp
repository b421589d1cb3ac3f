#include "doctor/finding.hpp"

#include "base/table.hpp"

namespace oclze::doctor {

std::string render(const std::string& heading, const Findings& findings) {
  Table table({{}, {}});
  for (const Finding& finding : findings) {
    const char* verdict = finding.verdict == Verdict::ok     ? "  ok     "
                          : finding.verdict == Verdict::note ? "  note   "
                                                             : "  problem";
    table.add_row({verdict, finding.text});
    if (!finding.advice.empty()) table.add_row({"", finding.advice});
  }
  return heading + '\n' + table.render();
}

}  // namespace oclze::doctor
