#include "recipe/memory_headers.hpp"

#include <algorithm>
#include <charconv>
#include <map>

#include "base/error.hpp"
#include "base/files.hpp"
#include "base/hash.hpp"
#include "base/numbers.hpp"
#include "base/text.hpp"
#include "recipe/header_text.hpp"

namespace oclze {
namespace {

constexpr std::size_t largest_source = std::size_t{64} << 20;
/// Clang has the same limit.
constexpr std::size_t deepest_inclusion = 200;
constexpr std::string_view has_include = "__has_include";

std::string quoted_name(std::string_view name) {
  std::string quoted = "\"";
  for (const char character : name) quoted.append(character == '\\' ? 2 : 1, character);
  return quoted + '"';
}

struct Header : HeaderText {
  /// The macro that is defined once the file has been read, if a second reading then gives nothing.
  std::string read_macro;
  /// Lists the branches in which the file has been put.
  std::vector<std::size_t> branches;
  /// While the file is being put, counts the files around it that have a `read_macro`.
  std::optional<std::size_t> guarded_around;

  std::string once_macro() const { return "OCLZE_ONCE_" + Hasher().add(name).hex(); }
};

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
    Header file{OCLZE_TRY(HeaderText::read(name, header.text))};
    if (headers_.try_emplace(name, std::move(file)).second) return {};
    return make_error(ErrorKind::invalid_argument, "two headers are named '{}'", printable(name));
  }

  Result<std::string> expand(std::string_view source, std::string_view options) {
    const Header main{OCLZE_TRY(HeaderText::read("<source>", source))};
    if (!main.is_whole)
      return make_error(ErrorKind::build_failed,
                        "the source has an unmatched #if, #endif or comment");
    find_guards(main, options);
    OCLZE_TRY(put(main, 0));
    if (asks_through_macro_ && !named_in_macro_.empty()) {
      return make_error(ErrorKind::unsupported,
                        "__has_include cannot find '{}' in memory through a macro",
                        printable(named_in_macro_));
    }
    return std::move(text_);
  }

 private:
  /// A guard counts only if nothing but its own header changes it.
  void find_guards(const Header& main, std::string_view options) {
    std::map<std::string_view, std::size_t> changes;
    for (const std::string& macro : main.changed_macros) ++changes[macro];
    for (const auto& [name, header] : headers_) {
      for (const std::string& macro : header.changed_macros) ++changes[macro];
    }
    for (auto& [name, header] : headers_) {
      if (changes[header.guard] == 1 && !contains(options, header.guard))
        header.read_macro = header.guard;
      if (header.is_once) header.read_macro = header.once_macro();
    }
  }

  /// Gives the header that an operand names, or null. A name in quotes is first tried beside
  /// `from`.
  Header* find(std::string_view operand, const Header& from) {
    const auto name = header_name(operand);
    if (!name) return nullptr;
    const fs::path own_folder = operand[0] == '"' ? fs::path(from.name).parent_path() : "";
    for (const fs::path& path : {own_folder / *name, fs::path(*name)}) {
      const auto found = headers_.find(path.lexically_normal());
      if (found != headers_.end()) return &found->second;
    }
    return nullptr;
  }

  /// Gives a directive with 1 for each `__has_include` of one of the headers. It also notes the two
  /// halves of such a question that a macro may put together.
  std::string with_answers(std::string code, const Header& from) {
    for (auto at = code.find(has_include); at != std::string::npos;
         at = code.find(has_include, at + 1)) {
      const auto rest = trim(std::string_view(code).substr(at + has_include.size()));
      if (!rest.starts_with('(')) continue;
      const auto operand = trim(rest.substr(1));
      asks_through_macro_ = asks_through_macro_ || !header_name(operand);
      if (find(operand, from) != nullptr) code.replace(at, code.find(')', at) + 1 - at, "(1)");
    }
    for (auto at = code.find_first_of("\"<"); at != std::string::npos;
         at = code.find_first_of("\"<", at + 1)) {
      if (const Header* named = find(std::string_view(code).substr(at), from))
        named_in_macro_ = named->name;
    }
    return code;
  }

  /// Has the compiler stop here, unless `macro` is defined.
  void add_error(const std::string& macro, const Header& header, std::string_view what) {
    text_ += fmt::format("#if {}\n#error {} {}\n#endif\n",
                         macro.empty() ? "1" : "!defined " + macro, quoted_name(header.name), what);
  }

  Result<void> include(Header& header, std::size_t depth) {
    const bool is_guarded = !header.read_macro.empty();
    if (!header.is_whole) {
      add_error("", header, "has an unmatched #if, #endif or comment");
    } else if (is_guarded && header.guarded_around) {
      // Its guard is defined by now.
    } else if (is_guarded && std::ranges::find_first_of(header.branches, open_branches_) !=
                                 header.branches.end()) {
      add_error(header.read_macro, header, "was skipped, as an outer guard was defined elsewhere");
    } else if (header.guarded_around == open_guarded_) {
      add_error(header.guard, header, "is in memory, and includes itself without a guard");
    } else if (depth > deepest_inclusion || text_.size() > largest_source) {
      return make_error(ErrorKind::invalid_argument,
                        "the headers nest over {} deep, or make a source of over {} MiB",
                        deepest_inclusion, largest_source >> 20);
    } else {
      if (is_guarded) header.branches.push_back(open_branches_.back());
      if (header.may_be_once) text_ += fmt::format("#ifndef {}\n", header.once_macro());
      const auto outer = std::exchange(header.guarded_around, open_guarded_);
      open_guarded_ += is_guarded ? 1 : 0;
      OCLZE_TRY(put(header, depth));
      open_guarded_ -= is_guarded ? 1 : 0;
      header.guarded_around = outer;
      if (header.may_be_once) text_ += "#endif\n";
    }
    return {};
  }

  /// Where a file has got to, as the compiler's log should name it.
  struct Position {
    std::string name;
    std::size_t line = 1;
    /// Counts the conditions that are open. A guard that counts is none, so it starts at -1.
    std::ptrdiff_t conditions = 0;
  };

  void follow(const Directive& directive, Position& position) {
    const auto [name, operand] = directive;
    if (opens_condition(name) && ++position.conditions > 0)
      open_branches_.push_back(++last_branch_);
    if (switches_branch(name)) open_branches_.back() = ++last_branch_;
    if (name == "endif" && position.conditions-- > 0) open_branches_.pop_back();
    // The compiler may skip one that is under a condition.
    if (name != "line" || position.conditions > 0) return;
    const auto digits = operand.substr(0, operand.find_first_of(" \t"));
    position.line = parse_number<std::size_t>(digits).value_or(position.line);
    if (const auto rest = trim(operand.substr(digits.size())); !rest.empty()) position.name = rest;
  }

  /// Adds what stands for a line that cannot stay as it is, and says whether it is such a one.
  Result<bool> replace(const SourceLine& line, const Header& file, std::size_t depth) {
    const auto [directive, operand] = directive_in(line.code);
    if (Header* header = directive == "include" ? find(operand, file) : nullptr) {
      OCLZE_TRY(include(*header, depth + 1));
    } else if (depth > 0 && is_pragma_once(line.code)) {
      text_ += fmt::format("#define {}\n", file.once_macro());
    } else if (directive == "if" || directive == "elif" || directive == "define") {
      const std::string answered = with_answers(line.code, file);
      if (answered == line.code) return false;
      text_ += answered + '\n';
    } else {
      // Outside a header, this pragma is a warning.
      return depth > 0 && directive == "pragma" && operand.ends_with(" system_header");
    }
    return true;
  }

  Result<void> put(const Header& file, std::size_t depth) {
    Position position{quoted_name(file.name)};
    if (!file.guard.empty() && file.read_macro == file.guard) position.conditions = -1;
    const auto renumber = [&] {
      text_ += fmt::format("#line {} {}\n", position.line, position.name);
    };
    renumber();
    bool has_shifted = false;
    for (const SourceLine& line : file.lines) {
      position.line += line.endings;
      const Directive directive = directive_in(line.code);
      follow(directive, position);
      const bool is_replaced = OCLZE_TRY(replace(line, file, depth));
      // The second ending stops a last line that ends in a backslash.
      if (!is_replaced) text_.append(line.text).append(&line == &file.lines.back() ? "\n\n" : "");
      has_shifted = has_shifted || is_replaced;
      // A #line does nothing in a branch that is skipped, so each branch's end has another.
      if (is_replaced ||
          (has_shifted && (switches_branch(directive.name) || directive.name == "endif")))
        renumber();
    }
    return {};
  }

  std::map<std::string, Header> headers_;
  std::vector<std::size_t> open_branches_{0};
  std::size_t last_branch_ = 0;
  std::size_t open_guarded_ = 0;
  bool asks_through_macro_ = false;
  std::string named_in_macro_;
  std::string text_;
};

}  // namespace

Result<std::string> with_headers(std::string_view source, const SourceHeaders& headers,
                                 std::string_view options) {
  Expander expander;
  for (const SourceHeader& header : headers) OCLZE_TRY(expander.add_header(header));
  return expander.expand(source, options);
}

std::string with_header_places(std::string_view log, std::string_view source) {
  constexpr std::string_view mark = "<kernel>:";
  if (!contains(log, mark)) return std::string(log);
  // Maps the line after each directive to the number and the name that the directive gives it.
  std::map<std::size_t, std::pair<std::size_t, std::string>> places;
  std::size_t next_line = 1;
  for (const SourceLine& line : lines_of(source)) {
    next_line += line.endings;
    const auto [directive, operand] = directive_in(line.code);
    if (directive != "line") continue;
    std::size_t number = 0;
    const char* rest = std::from_chars(operand.begin(), operand.end(), number).ptr;
    if (const auto name = header_name(trim({rest, operand.end()})))
      places[next_line] = {number, *name};
  }
  std::string renamed;
  for (auto at = log.find(mark); at != std::string_view::npos; at = log.find(mark)) {
    std::size_t line = 0;
    const char* rest = std::from_chars(log.begin() + at + mark.size(), log.end(), line).ptr;
    const auto after = places.upper_bound(line);
    if (after == places.begin()) {
      renamed.append(log.begin(), rest);
    } else {
      const auto& [first_line, place] = *std::prev(after);
      renamed +=
          fmt::format("{}{}:{}", log.substr(0, at), place.second, place.first + line - first_line);
    }
    log = {rest, log.end()};
  }
  return renamed.append(log);
}

}  // namespace oclze
