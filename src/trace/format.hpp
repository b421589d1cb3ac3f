#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

#include "base/pick.hpp"

/// The bytes of a process's file in a recording. docs/recording-format.md describes them.
namespace oclze::trace {

inline constexpr std::array<char, 8> file_magic{'o', 'c', 'l', 'z', 'e', 'r', 'e', 'c'};
inline constexpr std::uint32_t format_version = 1;
inline constexpr const char* file_extension = ".oclze";

/// A multiple of every page size, so that each chunk can be mapped by itself.
inline constexpr std::size_t header_size = 64 << 10;
inline constexpr std::size_t chunk_size = 256 << 10;
inline constexpr std::size_t longest_text = 16 << 10;

struct FileHeader {
  std::array<char, 8> magic;
  std::uint32_t version;
  std::uint32_t pid;
  /// -1 outside MPI.
  std::int64_t rank;
  /// One moment on two clocks: the one that the records use, and the calendar's.
  std::uint64_t started_ns;
  std::uint64_t started_unix_ns;
  std::uint64_t dropped;
  /// How many chunks the file should have.
  std::uint64_t chunks;
  std::array<char, 72> host;
  std::array<char, 128> program;
};

enum class RecordKind : std::uint16_t { end_of_chunk, chunk, site, command, note, passed_over };

/// Starts each record, and is stored last, so that a record is there whole or not at all.
struct alignas(4) Head {
  RecordKind kind;
  /// The record's size, in units of 8 bytes.
  std::uint16_t words;
};

struct ChunkRecord {
  Head head;
  std::uint32_t thread;
};

enum class Activity : std::uint8_t { kernel, transfer, other_command, build, host_call };
enum class Direction : std::uint8_t { none, to_device, to_host, within_device, within_host };

/// What many commands have in common. Followed by the name and the device's name.
struct SiteRecord {
  Head head;
  /// Valid from here to the end of the chunk, or until it is defined again.
  std::uint16_t id;
  Activity activity;
  Direction direction;
  std::uint8_t level_zero;
  /// 0 if the shape is unknown.
  std::uint8_t dimensions;
  /// 0 for the whole device, or else the tile's number plus 1.
  std::uint16_t tile;
  std::uint32_t simd_width;
  std::uint32_t name_size;
  std::uint32_t device_size;
  std::uint64_t queue;
  /// The id of the build in the dump, or 0.
  std::uint64_t program;
  std::array<std::uint64_t, 3> global;
  /// Zeros if the driver chose.
  std::array<std::uint64_t, 3> local;
};

enum class State : std::uint8_t { calling, accepted, refused, timed, untimed };

/// Written before the driver is called, and updated in place. A transfer's has `bytes`; the others
/// end before it. One of the kind `passed_over` ends after `queued_ns`.
struct CommandRecord {
  Head head;
  std::uint16_t site;
  State state;
  Pick pick;
  std::uint64_t queued_ns;
  /// These three hold once the state is `timed`.
  std::uint64_t submit_ns;
  std::uint64_t start_ns;
  std::uint64_t end_ns;
  std::uint64_t bytes;
};

constexpr std::size_t size_of_command(Pick pick, bool has_bytes) {
  if (pick == Pick::passed_over) return offsetof(CommandRecord, submit_ns);
  return has_bytes ? sizeof(CommandRecord) : offsetof(CommandRecord, bytes);
}

/// Followed by its text.
struct NoteRecord {
  Head head;
  std::uint32_t size;
};

static_assert(sizeof(FileHeader) == 256 && sizeof(ChunkRecord) == 8 && sizeof(SiteRecord) == 88 &&
              sizeof(CommandRecord) == 48 && sizeof(NoteRecord) == 8);

}  // namespace oclze::trace
