#pragma once

#include "base/files.hpp"
#include "inspect/kernel.hpp"
#include "recording/model.hpp"

/// The readers of each kind of input. They check every size, and refuse what is damaged.
namespace oclze::inspect {

inline constexpr std::size_t largest_binary = std::size_t{512} << 20;
/// The size limit of an executable or a library.
inline constexpr std::size_t largest_host_file = std::size_t{8} << 30;
/// The size limit of a source, a manifest, a log or a zebin's description.
inline constexpr std::size_t largest_text = std::size_t{64} << 20;

/// Says whether a file starts like one of the formats that `read_binary` takes.
bool is_binary(ByteView file);
/// Reads a zebin, a patch-token binary, a fat binary or PTX.
Result<Kernels> read_binary(ByteView file);

Result<Kernels> read_zebin(ByteView file);
Result<Kernels> read_patch_tokens(ByteView file);

inline constexpr std::string_view archive_magic = "!<arch>\n";

struct Member {
  std::string_view name;
  ByteView contents;
};

Result<std::vector<Member>> members_of(ByteView archive);
/// Reads one of ocloc's fat binaries.
Result<Kernels> read_archive(ByteView file);
inline bool is_spirv(std::string_view file) { return file.starts_with("\x03\x02\x23\x07"); }
bool is_ptx(std::string_view text);
Result<Kernels> read_ptx(std::string_view text);

/// Gives a kernel that is named after the file, and has no known target.
Result<Kernel> read_bare_isa(const fs::path& path, ByteView code);
bool is_onednn_dump(const fs::path& path);

/// Reads one build's folder in a dump.
Result<void> read_build(const fs::path& folder, Inspection& inspection);
/// Reads a folder of builds. A damaged build is left out, with a note.
Result<void> read_builds(const fs::path& folder, Inspection& inspection);
/// Joins a recording's launches to its dump. The model must have `needed_summaries()`.
Result<void> read_recording(const fs::path& folder, const recording::Model& model,
                            Inspection& inspection);

}  // namespace oclze::inspect
