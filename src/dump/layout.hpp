#pragma once

#include <string>

#include <fmt/core.h>

#include "base/files.hpp"
#include "base/hash.hpp"
#include "base/program_input.hpp"

/// The names in a dump folder. docs/formats/dump.md describes the format.
namespace oclze::dump::layout {

inline constexpr int version = 1;

inline constexpr const char* builds = "builds";
inline constexpr const char* kernels = "kernels";

inline constexpr const char* manifest = "manifest.json";
inline constexpr const char* options = "options.txt";
inline constexpr const char* log = "build.log";
inline constexpr const char* binary = "program.bin";

inline std::string checksum(ByteView file) { return Hasher().add(file).hex(); }

inline const char* input(InputKind kind) {
  return kind == InputKind::source  ? "source.cl"
         : kind == InputKind::spirv ? "il.spv"
                                    : "input.bin";
}

inline std::string linked_input(std::size_t index, InputKind kind) {
  return fmt::format("linked-{}-{}", index, input(kind));
}

inline std::string isa(std::string_view kernel) { return safe_file_name(kernel) + ".isa"; }

inline std::string header(std::size_t index, const fs::path& name) {
  return fmt::format("include-{}-{}", index, safe_file_name(name.filename().native()));
}

}  // namespace oclze::dump::layout
