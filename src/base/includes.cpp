#include "base/includes.hpp"

#include <algorithm>
#include <map>
#include <optional>
#include <set>

#include "base/build_options.hpp"
#include "base/source_lines.hpp"
#include "base/text.hpp"

namespace oclze {
namespace {

constexpr std::size_t most_files = 1024;
constexpr std::size_t largest_file = std::size_t{16} << 20;

std::vector<fs::path> search_folders(std::string_view options) {
  std::vector<fs::path> folders{"."};
  for (const auto& words : ways_to_split(options)) {
    for (std::size_t i = 0; i < words.size(); ++i) {
      if (words[i] == "-I" && i + 1 < words.size()) {
        folders.emplace_back(words[++i]);
      } else if (words[i].starts_with("-I")) {
        folders.emplace_back(words[i].substr(2));
      }
    }
  }
  return folders;
}

class Scanner {
 public:
  Scanner(std::string_view options, std::span<const IncludedFile> given)
      : folders_(search_folders(options)), given_(given), includes_{{given.begin(), given.end()}} {
    for (const auto& words : ways_to_split(options)) {
      for (const std::string& word : words)
        define(std::string_view(word).substr(word.starts_with("-D") ? 2 : 0), "=");
    }
  }

  /// Makes the scan stop at the first folder that has a header. The working folder then comes last.
  void take_only_first() {
    takes_all_ = false;
    std::rotate(folders_.begin(), folders_.begin() + 1, folders_.end());
  }

  /// Names each header by its path below the folder that it was found in.
  void name_by_place() { names_by_place_ = true; }

  /// `own_place` is the path of `own_folder` below a searched folder.
  void scan(std::string_view text, const fs::path& own_folder, const fs::path& own_place = {}) {
    for (const SourceLine& line : lines_of(without_byte_order_mark(text))) {
      const auto [directive, operand] = directive_in(line.code);
      if (directive == "define") define(operand, " \t");
      if (contains(line.code, "__has_include") || directive == "include_next")
        includes_.complete = false;
      if (directive != "include") continue;
      const auto name = header_name(operand);
      if (!name || !search(own_folder, own_place, *name)) includes_.complete = false;
      // A macro may name any header that it has been defined as, and perhaps others.
      const auto macro = name ? header_macros_.end() : header_macros_.find(std::string(operand));
      if (macro == header_macros_.end()) continue;
      for (const std::string& header : std::vector(macro->second))
        search(own_folder, own_place, header);
    }
  }

  Includes take() { return std::move(includes_); }

 private:
  /// Notes a macro whose value is a header's name. One of `separators` follows the macro's name.
  void define(std::string_view definition, std::string_view separators) {
    const std::size_t end = definition.find_first_of(separators);
    if (end == std::string_view::npos) return;
    if (const auto header = header_name(trim(definition.substr(end + 1))))
      header_macros_[std::string(definition.substr(0, end))].push_back(*header);
  }

  /// Says whether the header was found.
  bool search(const fs::path& own_folder, const fs::path& own_place, const std::string& name) {
    bool found = std::ranges::count(given_, name, &IncludedFile::name) > 0;
    if (takes_all_ || !found) found = visit(own_folder, name, own_place) || found;
    for (const auto& folder : folders_) {
      if (takes_all_ || !found) found = visit(folder, name) || found;
    }
    return found;
  }

  /// Whether the folder has such a file.
  bool visit(const fs::path& folder, const std::string& name, const fs::path& folders_place = {}) {
    std::error_code error;
    const fs::path path = fs::canonical(folder / name, error);
    if (error) return false;
    // A link counts apart from its target: the headers beside it are other ones.
    const fs::path spelt = folder / name;
    const fs::path place = names_by_place_ ? (folders_place / name).lexically_normal() : "";
    const fs::path file = fs::canonical(spelt.parent_path(), error) / spelt.filename();
    const std::string key = file.native() + '\0' + place.native();
    if (!seen_.insert(key).second) return true;

    const auto text = read_file(path, largest_file);
    if (!text || seen_.size() > most_files) {
      includes_.complete = false;
    } else {
      includes_.files.push_back({names_by_place_ ? place.native() : name, *text});
      scan(*text, spelt.parent_path(), place.parent_path());
    }
    return true;
  }

  std::vector<fs::path> folders_;
  std::span<const IncludedFile> given_;
  bool takes_all_ = true;
  bool names_by_place_ = false;
  /// Holds each file with its place.
  std::set<std::string> seen_;
  std::map<std::string, std::vector<std::string>> header_macros_;
  Includes includes_;
};

}  // namespace

std::string without_comments(std::string_view source) {
  std::string code;
  for (const SourceLine& line : lines_of(without_byte_order_mark(source))) code += line.code + '\n';
  return code;
}

Includes find_includes(std::string_view source, std::string_view options,
                       std::span<const IncludedFile> given) {
  Scanner scanner(options, given);
  for (const IncludedFile& header : given) scanner.scan(header.text, ".");
  scanner.scan(source, ".");
  return scanner.take();
}

Includes find_first_includes(std::string_view source, std::string_view options,
                             const fs::path& own_folder) {
  Scanner scanner(options, {});
  scanner.take_only_first();
  scanner.scan(source, own_folder);
  return scanner.take();
}

std::vector<IncludedFile> gather_includes(std::string_view source, std::string_view options,
                                          std::span<const IncludedFile> given,
                                          const fs::path& own_folder) {
  Scanner scanner(options, given);
  scanner.take_only_first();
  scanner.name_by_place();
  for (const IncludedFile& header : given)
    scanner.scan(header.text, ".", fs::path(header.name).parent_path());
  scanner.scan(source, own_folder);
  return scanner.take().files;
}

}  // namespace oclze
