#pragma once

#include "tools/commands/fixture.hpp"

namespace oclze::test {

class Run : public Command {
 protected:
  Run() { sandbox.set("OCL_ICD_VENDORS", "pocl.icd"); }

  /// Records the program in a new folder "r".
  static Outcome record(const std::vector<std::string>& program,
                        std::vector<std::string> options = {"-q"}) {
    fs::remove_all("r");
    options.insert(options.begin(), {"run", "-o", "r"});
    options.emplace_back("--");
    options.insert(options.end(), program.begin(), program.end());
    return oclze(options);
  }

  static json report() { return oclze_json({"report", "r"}); }

  /// The given keys of each row, as "a b c", by the row's name.
  static std::map<std::string, std::string> rows(const char* table,
                                                 std::initializer_list<const char*> keys = {
                                                     "calls", "timed"}) {
    std::map<std::string, std::string> found;
    const json document = report();
    for (const json& row : document.at(table)) {
      std::string& text = found[row.at("name")];
      for (const char* key : keys) {
        if (!text.empty()) text += ' ';
        text += row.at(key).is_string() ? row[key].get<std::string>() : row[key].dump();
      }
    }
    return found;
  }
};

using Rows = std::map<std::string, std::string>;

}  // namespace oclze::test
