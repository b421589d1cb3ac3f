#include "recipe/memory_headers.hpp"

#include <algorithm>
#include <map>

#include "base/error.hpp"
#include "base/files.hpp"
#include "base/hash.hpp"
#include "base/numbers.hpp"
#include "base/program_input.hpp"
#include "base/source_lines.hpp"
#include "base/text.hpp"

namespace oclze {
namespace {

constexpr std::size_t largest_source = std::size_t{64} << 20;
/// Clang has the same limit.
constexpr std::size_t deepest_inclusion = 200;

bool opens_condition(std::string_view directive) {
  return directive == "if" || directive == "ifdef" || directive == "ifndef";
}

bool switches_branch(std::string_view directive) {
  return directive == "else" || directive.starts_with("elif");
}

bool is_pragma_once(const Directive& directive) {
  return directive.name == "pragma" && directive.operand == "once";
}

/// Gives the macro of "#ifndef MACRO" or "#if !defined(MACRO)", or nothing.
std::string macro_if_undefined(const Directive& directive) {
  if (directive.name == "ifndef") return std::string(directive.operand);
  const auto words = split(directive.operand, "() \t");
  const std::string test = join(words, "");
  if (directive.name != "if" || words.size() < 2 || test != "!defined" + words.back()) return "";
  return words.back();
}

struct TextFile {
  std::string name;
  std::vector<SourceLine> lines;
  /// The file has "#pragma once".
  bool is_once = false;
  /// The macro whose test encloses the whole file, if nothing but the file itself changes it.
  std::string guard;
  bool is_open = false;
  /// Lists the branches in which the file has been put.
  std::vector<std::size_t> branches;
};

/// Says whether the file's first line of code is a condition that lasts until its last, and whose
/// macro the second line defines. Gives that macro.
std::string guard_of(const TextFile& file) {
  std::vector<Directive> code;
  for (const SourceLine& line : file.lines) {
    if (!trim(line.code).empty()) code.push_back(directive_in(line.code));
  }
  if (code.size() < 3 || code[1].name != "define") return "";
  std::string macro = macro_if_undefined(code[0]);
  if (leading_identifier(code[1].operand) != macro) return "";
  std::size_t depth = 0;
  for (const Directive& directive : code) {
    if (opens_condition(directive.name)) ++depth;
    if (depth == 1 && switches_branch(directive.name)) return "";
    if (directive.name == "endif" && --depth == 0) return &directive == &code.back() ? macro : "";
  }
  return "";
}

/// The conditions of a source are the compiler's to decide. So a header is put at every directive
/// that names it, unless it is guarded and an earlier copy is certain to have been read.
class Expander {
 public:
  Result<void> add_header(const SourceHeader& header) {
    const std::string name = fs::path(header.name).lexically_normal();
    if (name.empty() || name.find_first_of({"\"\r\n\0", 4}) != std::string::npos) {
      return make_error(ErrorKind::invalid_argument, "'{}' is no header's name",
                        printable(header.name));
    }
    auto file = OCLZE_TRY(read(name, header.text));
    const auto [known, is_new] = headers_.try_emplace(name, std::move(file));
    if (is_new) return {};
    return make_error(ErrorKind::invalid_argument, "two headers are named '{}'", printable(name));
  }

  Result<std::string> expand(std::string_view source, std::string_view options) {
    TextFile main = OCLZE_TRY(read("<source>", source));
    for (auto& [name, header] : headers_) {
      const std::string guard = guard_of(header);
      if (changes_[guard] == 1 && !contains(options, guard)) header.guard = guard;
    }
    OCLZE_TRY(put(main, 0));
    return std::move(text_);
  }

 private:
  Result<TextFile> read(const std::string& name, std::string_view text) {
    if (auto checked = check_source(text); !checked)
      return in_context(printable(name), std::move(checked).error());
    TextFile file{name, lines_of(source_text(text))};
    std::size_t depth = 0;
    bool is_balanced = true;
    for (const SourceLine& line : file.lines) {
      const Directive directive = directive_in(line.code);
      file.is_once = file.is_once || is_pragma_once(directive);
      if (directive.name == "define" || directive.name == "undef")
        ++changes_[std::string(leading_identifier(directive.operand))];
      if (opens_condition(directive.name)) ++depth;
      if (switches_branch(directive.name) || directive.name == "endif")
        is_balanced = is_balanced && depth > 0;
      if (directive.name == "endif") --depth;
    }
    // What a file leaves open would take in the lines after it, where a compiler stops at its end.
    if (!is_balanced || depth != 0 || (!file.lines.empty() && file.lines.back().ends_in_comment)) {
      return make_error(ErrorKind::build_failed, "{} has an unmatched #if, #endif or comment",
                        printable(name));
    }
    return file;
  }

  /// Gives the header that an operand names, or null. A name in quotes is first tried beside
  /// `from`.
  TextFile* find(std::string_view operand, const TextFile& from) {
    const auto name = header_name(operand);
    if (!name) return nullptr;
    const fs::path own_folder = operand[0] == '"' ? fs::path(from.name).parent_path() : "";
    for (const fs::path& path : {own_folder / *name, fs::path(*name)}) {
      const auto found = headers_.find(path.lexically_normal());
      if (found != headers_.end()) return &found->second;
    }
    return nullptr;
  }

  /// Gives the directive with 1 for each `__has_include` of one of the headers.
  std::string with_answers(std::string code, const TextFile& from) {
    constexpr std::string_view question = "__has_include";
    for (auto at = code.find(question); at != std::string::npos; at = code.find(question, at + 1)) {
      const auto rest = trim(std::string_view(code).substr(at + question.size()));
      if (rest.starts_with('(') && find(trim(rest.substr(1)), from) != nullptr)
        code.replace(at, code.find(')', at) + 1 - at, "(1)");
    }
    return code;
  }

  bool has_been_read(const TextFile& header) const {
    return std::ranges::find_first_of(header.branches, open_branches_) != header.branches.end();
  }

  Result<void> include(TextFile& header, std::size_t depth) {
    if (header.is_once || !header.guard.empty()) {
      if (header.is_open || has_been_read(header)) return {};
      header.branches.push_back(open_branches_.back());
    } else if (header.is_open) {
      // The compiler may never come here. If it does, only a guard of its own ends the recursion.
      const std::string guard = guard_of(header);
      text_ += fmt::format("#if {}\n#error a header in memory includes itself\n#endif\n",
                           guard.empty() ? "1" : "!defined(" + guard + ")");
      return {};
    }
    if (depth > deepest_inclusion || text_.size() > largest_source) {
      return make_error(ErrorKind::invalid_argument,
                        "the headers nest over {} deep, or make a source of over {} MiB",
                        deepest_inclusion, largest_source >> 20);
    }
    if (header.is_once) text_ += fmt::format("#ifndef {}\n", once_macro(header));
    header.is_open = true;
    OCLZE_TRY(put(header, depth));
    header.is_open = false;
    if (header.is_once) text_ += "#endif\n";
    return {};
  }

  static std::string once_macro(const TextFile& header) {
    return "OCLZE_ONCE_" + Hasher().add(header.name).hex();
  }

  /// Follows the compiler into a branch and out of it. A guard's own condition is none.
  void follow_branches(std::string_view directive, const TextFile& file, std::size_t& open) {
    const std::size_t own = file.guard.empty() ? 0 : 1;
    if (opens_condition(directive) && ++open > own) open_branches_.push_back(++last_branch_);
    if (switches_branch(directive)) open_branches_.back() = ++last_branch_;
    if (directive == "endif" && open-- > own) open_branches_.pop_back();
  }

  Result<void> put(const TextFile& file, std::size_t depth) {
    std::string spelt_name = "\"";
    for (const char character : file.name) spelt_name.append(character == '\\' ? 2 : 1, character);
    spelt_name += '"';
    std::size_t number = 1;
    const auto renumber = [&] { text_ += fmt::format("#line {} {}\n", number, spelt_name); };
    renumber();

    std::size_t open_conditions = 0;
    bool has_included = false;
    for (const SourceLine& line : file.lines) {
      number += line.endings;
      const auto [directive, operand] = directive_in(line.code);
      follow_branches(directive, file, open_conditions);
      if (TextFile* header = directive == "include" ? find(operand, file) : nullptr) {
        OCLZE_TRY(include(*header, depth + 1));
        has_included = true;
      } else if (depth > 0 && is_pragma_once({directive, operand})) {
        text_ += fmt::format("#define {}\n", once_macro(file));
      } else if (!directive.empty() && contains(operand, "__has_include")) {
        text_ += with_answers(line.code, file) + '\n';
      } else {
        text_ += line.text;
        // The second ending stops a last line that ends in a backslash.
        if (&line == &file.lines.back()) text_ += "\n\n";
        if (directive == "line") {
          const auto digits = operand.substr(0, operand.find_first_of(" \t"));
          number = parse_number<std::size_t>(digits).value_or(number);
          if (const auto rest = trim(operand.substr(digits.size())); !rest.empty())
            spelt_name = rest;
        }
        // A #line does nothing in a branch that is skipped, so each branch's end has another.
        if (!has_included || !(switches_branch(directive) || directive == "endif")) continue;
      }
      renumber();
    }
    return {};
  }

  std::map<std::string, TextFile> headers_;
  /// Counts the directives that define or undefine each macro.
  std::map<std::string, std::size_t> changes_;
  std::vector<std::size_t> open_branches_{0};
  std::size_t last_branch_ = 0;
  std::string text_;
};

}  // namespace

Result<std::string> with_headers(std::string_view source, const SourceHeaders& headers,
                                 std::string_view options) {
  Expander expander;
  for (const SourceHeader& header : headers) OCLZE_TRY(expander.add_header(header));
  return expander.expand(source, options);
}

}  // namespace oclze
