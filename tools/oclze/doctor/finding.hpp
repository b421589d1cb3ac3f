#pragma once

#include <string>
#include <vector>

namespace oclze::doctor {

enum class Verdict { ok, note, problem };

struct Finding {
  Verdict verdict{};
  std::string text;
  /// The advice says what to do about the finding. It may be empty.
  std::string advice;
};

using Findings = std::vector<Finding>;

std::string render(const std::string& heading, const Findings& findings);

}  // namespace oclze::doctor
