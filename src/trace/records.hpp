#pragma once

#include "trace/reader.hpp"

/// The readers of each version's records.
namespace oclze::trace {

/// What a file's records say besides their commands.
struct Findings {
  std::vector<std::string> notes;
  std::uint64_t chunks = 0;
  std::uint64_t damaged_chunks = 0;
  bool cut_short = false;
  bool has_unsealed_records = false;
  bool has_tallies = false;
};

Findings read_records(const Process& process, const SinkMaker& sink_for, const EventSink& on_event);

namespace v1 {

inline constexpr std::size_t file_header_size = 256;

Process decode_header(std::string_view bytes);
Findings read_records(const Process& process, const SinkMaker& sink_for);

}  // namespace v1
}  // namespace oclze::trace
