#include "cache/key.hpp"

#include <algorithm>
#include <cctype>
#include <set>

#include <fmt/core.h>

#include "base/build_options.hpp"
#include "base/hash.hpp"
#include "base/includes.hpp"
#include "base/text.hpp"
#include "cache/entry.hpp"

namespace oclze::cache {
namespace {

/// Fields that do not run together.
class Fields {
 public:
  void add(std::string_view field) { text_.append(fmt::format("{}:", field.size())).append(field); }
  void add(const std::vector<std::string>& list) {
    add(std::to_string(list.size()));
    for (const auto& field : list) add(field);
  }
  std::string hash() const { return wide_hash(text_); }

 private:
  std::string text_;
};

constexpr std::string_view hidden_input_macros[] = {"__DATE__", "__TIME__", "__TIMESTAMP__",
                                                    "__has_include", "__has_embed"};

bool names_hidden_input(std::string_view text) {
  // The last two are the trigraphs for '#' and a backslash.
  constexpr std::string_view signs[] = {".incbin", "?\?=", "?\?/"};
  const auto is_in_text = [&](std::string_view sign) { return contains(text, sign); };
  return std::ranges::any_of(hidden_input_macros, is_in_text) ||
         std::ranges::any_of(signs, is_in_text);
}

/// Says whether pasting words of the text together can give the name of such a macro.
bool can_paste_hidden_input(std::string_view text) {
  if (!contains(text, "##") && !contains(text, "%:%:")) return false;
  const auto is_in_word = [](unsigned char c) { return c == '_' || std::isalnum(c) != 0; };
  std::set<std::string_view> words;
  for (const char* end = text.begin(); end != text.end();) {
    const char* start = std::find_if(end, text.end(), is_in_word);
    end = std::find_if_not(start, text.end(), is_in_word);
    words.emplace(start, end);
  }
  return std::ranges::any_of(hidden_input_macros, [&](std::string_view name) {
    std::set<std::size_t> spelt_lengths{0};
    for (const std::size_t start : spelt_lengths) {
      for (std::size_t end = start + 1; end <= name.size(); ++end) {
        if (words.contains(name.substr(start, end - start))) spelt_lengths.insert(end);
      }
    }
    return spelt_lengths.contains(name.size());
  });
}

/// Whether the compiler may read the clock here, or a file in a way that the scanner cannot follow.
bool has_hidden_input(std::string_view text) {
  if (names_hidden_input(text)) return true;
  return std::ranges::any_of(split(text, "\r\n"), [](std::string_view line) {
    line = trim(line);
    if (line.starts_with("%:")) return true;  // The digraph for '#'.
    if (!line.starts_with('#')) return false;
    line = trim(line.substr(1));
    return line.starts_with("import") || line.starts_with("embed");
  });
}

/// Says whether an option brings in files in a way that the scanner does not follow. It knows only
/// -I, and not -include, -isystem, @file, or "-I=" for a folder under the compiler's own root.
bool names_other_files(std::string_view options) {
  const auto is_other = [](std::string_view word) {
    return word.starts_with('@') || word.starts_with("--include") ||
           word.starts_with("--sysroot") || word.starts_with("-I=") || word.starts_with("-Wp,") ||
           (word.starts_with("-i") && !word.starts_with("-igc_opts"));
  };
  auto ways = ways_to_split(options);
  ways.push_back(split(options, " \t\r\n\"'"));
  return std::ranges::any_of(
      ways, [&](const auto& words) { return std::ranges::any_of(words, is_other); });
}

bool add_headers(Fields& fields, std::string_view source, const std::string& options) {
  if (names_hidden_input(options) || names_other_files(options)) return false;
  const Includes includes = find_includes(source, options);
  if (!includes.complete) return false;
  std::string code = without_comments(source);
  for (const IncludedFile& file : includes.files) {
    code += '\n' + without_comments(file.text);
    fields.add(file.name);
    fields.add(file.text);
  }
  return !has_hidden_input(code) && !can_paste_hidden_input(code + '\n' + options);
}

std::optional<std::string> key_of_link(std::span<const ProgramInput> units,
                                       std::string_view options, const Compiler& compiler) {
  // Loading a library's binary would make an executable of it.
  if (contains(options, "-create-library") || names_other_files(options)) return std::nullopt;
  Fields fields;
  fields.add("link");
  fields.add(options);
  for (const ProgramInput& unit : units) {
    const auto key = key_of(unit, compiler);
    if (!key) return std::nullopt;
    fields.add(*key);
  }
  return fields.hash();
}

}  // namespace

std::optional<std::string> key_of(const ProgramInput& input, const Compiler& compiler,
                                  std::span<const ProgramInput> linked) {
  if (!linked.empty()) return key_of_link(linked, input.options, compiler);
  const auto variables = compiler_variables();
  Fields fields;
  // Releases with different formats then share a folder without replacing each other's entries.
  fields.add(std::to_string(format_version));
  fields.add(identity_of(compiler));
  fields.add(variables);
  fields.add(to_string(input.kind));
  fields.add(input.options);

  if (input.kind != InputKind::source) {
    fields.add(as_text(input.bytes));
    for (const auto& constant : input.constants) {
      fields.add(fmt::format("{} {} {}", constant.id, constant.size, constant.bits));
    }
    return fields.hash();
  }

  const std::string_view source = without_byte_order_mark(as_text(input.bytes));
  fields.add(source);
  std::string options(input.options);  // Some variables add options, and so folders to search.
  for (const auto& variable : variables) options += ' ' + variable.substr(variable.find('=') + 1);
  if (!add_headers(fields, source, options)) return std::nullopt;
  return fields.hash();
}

}  // namespace oclze::cache
