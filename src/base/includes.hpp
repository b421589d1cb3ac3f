#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "base/files.hpp"

namespace oclze {

struct IncludedFile {
  /// As the directive spells it.
  std::string name;
  std::string text;

  bool operator==(const IncludedFile&) const = default;
};

struct Includes {
  /// In the order they were met, each once.
  std::vector<IncludedFile> files;
  /// False if the compiler may have read something else: a macro names a header, a header was not
  /// found, or there are more than 1,024 of them, or one is over 16 MiB.
  bool complete = true;
};

/// A source with its continued lines joined, and a space for each comment.
std::string without_comments(std::string_view source);

/// Finds the headers that an OpenCL C source may read, given its build options. It does not
/// evaluate conditions, and takes every file that a name could mean, so it errs towards too many.
/// The `given` headers are those passed with the source. They come first, whether it reads them or
/// not.
Includes find_includes(std::string_view source, std::string_view options,
                       std::span<const IncludedFile> given = {});

/// For a source file in `own_folder`. It takes only the first file that each name means.
Includes find_first_includes(std::string_view source, std::string_view options,
                             const fs::path& own_folder);

/// Finds the headers that a build on another machine needs. Each is named by its path below the
/// folder that it was found in, so one folder that holds them all can stand for all the others. Two
/// headers may have one name.
std::vector<IncludedFile> gather_includes(std::string_view source, std::string_view options,
                                          std::span<const IncludedFile> given = {},
                                          const fs::path& own_folder = ".");

}  // namespace oclze
