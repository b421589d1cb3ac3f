#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <string_view>

#include "base/pick.hpp"
#include "trace/guarded_word.hpp"

/// The bytes of a process's file in a recording. docs/formats/recording.md describes them.
namespace oclze::trace {

inline constexpr std::array<char, 8> file_magic{'o', 'c', 'l', 'z', 'e', 'r', 'e', 'c'};
inline constexpr std::array<char, 4> chunk_magic{'c', 'h', 'n', 'k'};
inline constexpr std::uint32_t format_version = 2;
inline constexpr const char* file_extension = ".oclze";
/// An empty file of this kind is named after a program that was started without tracing.
inline constexpr std::string_view untraced_extension = ".untraced";

/// The header takes one block, and each chunk a whole number of them.
inline constexpr std::size_t block_size = 4 << 10;
inline constexpr std::size_t largest_chunk = 256 << 10;
inline constexpr std::size_t longest_text = 60 << 10;

/// The part of a file's header that never changes.
struct ProcessIdentity {
  std::array<char, 8> magic;
  std::uint32_t version;
  std::uint32_t pid;
  /// The rank is -1 outside MPI.
  std::int64_t rank;
  /// One moment on two clocks: the one that the records use, and the calendar's.
  std::uint64_t started_ns;
  std::uint64_t started_unix_ns;
  std::array<char, 72> host;
  std::array<char, 128> program;
};

struct FileHeader {
  ProcessIdentity identity;
  std::uint64_t identity_checksum;
  GuardedWord dropped;
  /// The offset at which the last chunk ends.
  GuardedWord size;
  /// A wait status and the flags below, or 0 while the process runs.
  GuardedWord ending;
  /// When the process reached `exit`, in microseconds, or 0.
  GuardedWord exited_us;
};

/// The process itself saw that it was exiting. It may still crash in an exit handler.
inline constexpr std::uint64_t ending_seen_inside = 1 << 16;
/// The process's parent has waited for it.
inline constexpr std::uint64_t ending_seen_by_parent = 1 << 17;

struct ChunkHeader {
  /// The number of 8-byte words that are sealed, above a 48-bit checksum of them.
  std::uint64_t seal;
  std::array<char, 4> magic;
  std::uint32_t size;
  /// The chunks of one stream share their texts and sites.
  std::uint32_t stream;
  std::uint32_t thread;
};

enum class RecordKind : std::uint8_t {
  end_of_chunk,
  thread,
  text,
  site,
  note,
  tally,
  event,
  counted_event
};

/// Starts each record but a command. The kind is stored last, so that a record is there whole or
/// not at all.
struct Head {
  RecordKind kind;
  std::uint8_t unused;
  /// The record's size, in units of 8 bytes.
  std::uint16_t words;
};

struct ThreadRecord {
  Head head;
  std::uint32_t thread;
};

/// Starts a note or a text, whose characters follow. Only a text has an id.
struct TextRecord {
  Head head;
  std::uint16_t id;
  std::uint16_t size;
};

enum class Activity : std::uint8_t { kernel, transfer, other_command, build, host_call };
enum class Direction : std::uint8_t { none, to_device, to_host, within_device, within_host };

/// What many commands have in common. Fields may be added at the end.
struct SiteRecord {
  Head head;
  /// Like a text's id, it holds in its stream until it is defined again.
  std::uint16_t id;
  Activity activity;
  Direction direction;
  std::uint8_t level_zero;
  /// 0 if the shape is unknown.
  std::uint8_t dimensions;
  /// 0 for the whole device, or else the tile's number plus 1.
  std::uint16_t tile;
  std::uint32_t simd_width;
  /// The ids of two texts. Version 1 has their sizes here, and the texts after the record.
  std::uint32_t name;
  std::uint32_t device;
  std::uint64_t queue;
  /// The id of the build in the dump, or 0.
  std::uint64_t program;
  std::array<std::uint64_t, 3> global;
  /// Zeros if the driver chose.
  std::array<std::uint64_t, 3> local;
  /// The hash of the program's code, or 0 if its input is unknown. Version 1 ends before this.
  std::uint64_t code;
  std::uint64_t device_address;
  std::uint32_t device_index;
  /// The ids of two more texts, if the input is known.
  std::uint16_t options;
  std::uint16_t constants;
  std::uint8_t input_kind;
  std::uint8_t in_order;
  /// The id of a text plus 1, or 0.
  std::uint16_t caller;
  /// These two stop at 65,535.
  std::uint16_t cores;
  std::uint16_t spill_bytes;
};

/// Counts the commands of a site that have no records of their own.
struct TallyRecord {
  Head head;
  std::uint32_t site;
  GuardedWord count;
};

/// Holds the fields of an Event. A text is stored as its id plus 1, or as 0 if it is empty.
struct EventRecord {
  Head head;
  /// The position of the event's type in `Event`.
  std::uint8_t type;
  /// The field of one byte, the first text, and then the other fields.
  std::uint8_t flag;
  std::uint16_t text;
  std::array<std::uint64_t, 5> words;
};

struct CountedEventRecord {
  EventRecord event;
  GuardedWord count;
};

enum class State : std::uint8_t { calling, accepted, refused, timed, untimed };

/// A command in one of these states never changes again.
constexpr bool is_settled(State state) { return state > State::accepted; }

/// A command's kind is this flag, its pick, the next flag if it has `bytes`, and its draw's level.
inline constexpr std::uint8_t command_flag = 0x80;
inline constexpr std::uint8_t bytes_flag = 0x04;

/// Written before the driver is called, and updated in place. trace/packed_times.hpp has the
/// encoding of its times.
struct CommandRecord {
  std::uint8_t kind;
  State state;
  std::uint16_t site;
  std::uint32_t queued_to_submit;
  /// The low 56 bits of the start, or of the queued time until the command is timed. Above them is
  /// the top of the duration.
  std::uint64_t time;
  /// A command that sampling passed over ends here.
  std::uint32_t duration_low;
  std::uint32_t submit_to_start;
  std::uint64_t bytes;
};

constexpr std::uint8_t command_kind(Draw draw, bool has_bytes) {
  return static_cast<std::uint8_t>(command_flag | draw.level << 3 | (has_bytes ? bytes_flag : 0) |
                                   static_cast<int>(draw.pick));
}
constexpr std::uint8_t level_of(std::uint8_t kind) { return kind >> 3 & 15; }
constexpr Pick pick_of(std::uint8_t kind) { return static_cast<Pick>(kind & 3); }

constexpr std::size_t size_of_command(std::uint8_t kind) {
  if ((kind & bytes_flag) != 0) return sizeof(CommandRecord);
  return pick_of(kind) == Pick::passed_over ? offsetof(CommandRecord, duration_low)
                                            : offsetof(CommandRecord, bytes);
}

static_assert(sizeof(FileHeader) == 280 && sizeof(CountedEventRecord) == 56 &&
              sizeof(ChunkHeader) == 24 && sizeof(TextRecord) == 8 && sizeof(SiteRecord) == 120 &&
              sizeof(TallyRecord) == 16 && sizeof(CommandRecord) == 32);

}  // namespace oclze::trace
