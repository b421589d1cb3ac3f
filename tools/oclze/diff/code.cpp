#include "diff/code.hpp"

#include <algorithm>

#include "base/error.hpp"
#include "base/text.hpp"
#include "inspect/code_text.hpp"
#include "system/tool.hpp"

namespace oclze::diff {
namespace {

constexpr system::Tool diff_tool{"diff", "it is in diffutils", std::chrono::minutes(5)};

void add_changes(std::size_t loop, const isa::Mix& before, const isa::Mix& after,
                 std::vector<MixChange>& changes) {
  std::map<isa::Operation, std::pair<std::uint64_t, std::uint64_t>> counts;
  for (const auto& [operation, count] : before) counts[operation].first = count;
  for (const auto& [operation, count] : after) counts[operation].second = count;
  for (const auto& [operation, both] : counts) {
    if (both.first != both.second) changes.push_back({loop, operation, both.first, both.second});
  }
}

struct AsmLine {
  std::string text;
  /// The text without what is no difference.
  std::string key;
  /// The labels that it defines or branches to.
  std::vector<std::string> labels;
};

AsmLine comparable(const std::string& line) {
  const std::size_t mark = line.find(inspect::relocation_mark);
  auto words = split(line.substr(0, mark), " ");
  // The driver fills in a relocated number, and a move to nowhere holds the compiler's hash.
  const bool ignores_number =
      mark != std::string::npos || (contains(line, " mov ") && contains(line, " null<1>:ud "));
  AsmLine result{join(split(line, " "), " ")};
  for (std::string& word : words) {
    if (word.starts_with("//")) break;
    if (inspect::is_label(word)) {
      result.labels.push_back(word.substr(0, word.find(':')));
      word = "L";
    }
    if (ignores_number && word.starts_with("0x")) word = "0x";
  }
  if (mark != std::string::npos) words.push_back(line.substr(line.rfind(' ') + 1));
  result.key = join(words, " ");
  return result;
}

std::vector<AsmLine> comparable_lines(const inspect::Kernel& kernel) {
  std::vector<AsmLine> lines;
  std::ranges::transform(split(*kernel.assembly, "\r\n"), std::back_inserter(lines), comparable);
  return lines;
}

/// Gives a character for each step from one side to the other: '=', '-' or '+'.
Result<std::string> edit_script(const std::vector<AsmLine>& before,
                                const std::vector<AsmLine>& after) {
  const auto scratch = OCLZE_TRY(system::make_scratch_folder());
  std::vector<std::string> arguments{"--text", "--unchanged-line-format==", "--old-line-format=-",
                                     "--new-line-format=+"};
  for (const auto* side : {&before, &after}) {
    std::string keys;
    for (const AsmLine& line : *side) keys += line.key + '\n';
    arguments.push_back(scratch->path() / (side == &before ? "old" : "new"));
    OCLZE_TRY(write_new_file(arguments.back(), keys));
  }
  auto output = OCLZE_TRY(system::run_tool(diff_tool, arguments));
  if (output.err.empty()) return std::move(output.out);
  return make_error(ErrorKind::system, "diff failed: {}", trim(output.err));
}

struct Edit {
  const AsmLine* before;
  const AsmLine* after;
};

/// Splits each pair of branches that look alike, and lead to places that are not each other's.
std::vector<Edit> with_changed_branches(const std::vector<Edit>& edits) {
  std::map<std::string, std::string> renamed;
  for (const auto& [before, after] : edits) {
    if (before != nullptr && after != nullptr && before->key == "L")
      renamed[before->labels[0]] = after->labels[0];
  }
  const auto is_counterpart = [&](const std::string& was, const std::string& is) {
    const auto found = renamed.find(was);
    return found == renamed.end() || found->second == is;
  };
  std::vector<Edit> split_edits;
  for (const Edit& edit : edits) {
    if (edit.before == nullptr || edit.after == nullptr ||
        std::ranges::equal(edit.before->labels, edit.after->labels, is_counterpart)) {
      split_edits.push_back(edit);
    } else {
      split_edits.insert(split_edits.end(), {{edit.before, nullptr}, {nullptr, edit.after}});
    }
  }
  return split_edits;
}

std::string hunks_of(const std::vector<Edit>& edits) {
  constexpr std::size_t around = 2;
  std::vector<bool> is_shown(edits.size() + around);
  for (std::size_t i = 0; i < edits.size(); ++i) {
    if (edits[i].before != nullptr && edits[i].after != nullptr) continue;
    for (std::size_t near = i - std::min(i, around); near <= i + around; ++near)
      is_shown[near] = true;
  }
  std::string text;
  for (std::size_t i = 0; i < edits.size(); ++i) {
    if (!is_shown[i]) continue;
    if (i > 0 && !is_shown[i - 1]) text += "  ...\n";
    const auto [before, after] = edits[i];
    text += fmt::format("{} {}\n",
                        before == nullptr  ? '+'
                        : after == nullptr ? '-'
                                           : ' ',
                        (after != nullptr ? after : before)->text);
  }
  return text;
}

}  // namespace

std::vector<MixChange> mix_changes(const isa::Analysis& before, const isa::Analysis& after) {
  std::vector<MixChange> changes;
  add_changes(0, before.mix, after.mix, changes);
  if (before.loops.size() != after.loops.size()) return changes;
  for (std::size_t i = 0; i < after.loops.size(); ++i)
    add_changes(i + 1, before.loops[i].mix, after.loops[i].mix, changes);
  return changes;
}

Result<std::string> assembly_changes(const inspect::Kernel& before, const inspect::Kernel& after) {
  const auto old_lines = comparable_lines(before);
  const auto new_lines = comparable_lines(after);
  const std::string script = OCLZE_TRY(edit_script(old_lines, new_lines));
  std::vector<Edit> edits;
  edits.reserve(script.size());
  std::size_t was = 0;
  std::size_t is = 0;
  for (const char step : script)
    edits.push_back({step != '+' ? &old_lines.at(was++) : nullptr,
                     step != '-' ? &new_lines.at(is++) : nullptr});
  return hunks_of(with_changed_branches(edits));
}

}  // namespace oclze::diff
