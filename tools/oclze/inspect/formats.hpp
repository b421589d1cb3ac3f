#pragma once

#include "base/files.hpp"
#include "inspect/kernel.hpp"

/// The readers of each kind of input. They check every size, and refuse what is damaged.
namespace oclze::inspect {

inline constexpr std::size_t largest_binary = std::size_t{512} << 20;
/// Of a source, a manifest, a log or a zebin's description.
inline constexpr std::size_t largest_text = std::size_t{64} << 20;

/// Whether it starts like one of the formats that `read_binary` takes.
bool is_binary(ByteView file);
/// Takes any of the next four.
Result<Kernels> read_binary(ByteView file);

Result<Kernels> read_zebin(ByteView file);
Result<Kernels> read_patch_tokens(ByteView file);
/// One of ocloc's fat binaries, after its first line.
Result<Kernels> read_archive(ByteView file);
bool is_ptx(std::string_view text);
Result<Kernels> read_ptx(std::string_view text);

/// Named after its file, and for no known target.
Result<Kernel> read_bare_isa(const fs::path& path, ByteView code);
bool is_onednn_dump(const fs::path& path);

/// One build's folder in a dump.
Result<void> read_build(const fs::path& folder, Inspection& inspection);
/// A folder of those. One that is damaged is left out, with a note.
Result<void> read_builds(const fs::path& folder, Inspection& inspection);
Result<void> read_recording(const fs::path& folder, Inspection& inspection);

}  // namespace oclze::inspect
