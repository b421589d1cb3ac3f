#pragma once

// What the readers of all versions have in common.

#include <fcntl.h>

#include <algorithm>
#include <cstring>
#include <string>

#include "base/descriptor.hpp"
#include "base/launch_shape.hpp"
#include "trace/site.hpp"

namespace oclze::trace {

inline Descriptor open_for_reading(const std::filesystem::path& path) {
  return open_file(path, O_RDONLY | O_NONBLOCK);
}

/// Gives fewer bytes at the file's end. Nothing is mapped, so a file that shrinks raises no SIGBUS.
inline std::string_view read_at(const Descriptor& file, std::uint64_t offset, std::size_t size,
                                std::string& buffer) {
  if (buffer.size() < size) buffer.resize(size);
  const auto count =
      TEMP_FAILURE_RETRY(pread(file.get(), buffer.data(), size, static_cast<off_t>(offset)));
  return {buffer.data(), static_cast<std::size_t>(std::max(count, 0L))};
}

/// A record that is shorter than this release's has zeros for the rest.
template <class Record>
Record decode(std::string_view bytes) {
  Record record{};
  std::memcpy(static_cast<void*>(&record), bytes.data(), std::min(sizeof record, bytes.size()));
  return record;
}

/// Gives the size of the chunk that starts with these bytes, or 0 if none does.
inline std::size_t size_of_chunk(std::string_view start) {
  const auto header = decode<ChunkHeader>(start);
  const bool sound =
      header.magic == chunk_magic && header.size % block_size == 0 && header.size <= largest_chunk;
  return sound ? header.size : 0;
}

/// Requires at most 3 dimensions.
inline Site site_of(const SiteRecord& record, std::string_view name, std::string_view device) {
  Site site{.activity = record.activity,
            .api = record.level_zero != 0 ? Api::level_zero : Api::opencl,
            .name = std::string(name),
            .device = std::string(device),
            .queue = record.queue,
            .direction = record.direction,
            .place = {record.device_index, record.device_address},
            .in_order = record.in_order != 0,
            .cores = record.cores,
            .spill_bytes = record.spill_bytes};
  if (record.dimensions != 0) {
    site.shape = LaunchShape{range_of(record.global.data(), record.dimensions)};
    if (record.local[0] != 0) site.shape->local = range_of(record.local.data(), record.dimensions);
  }
  if (record.simd_width != 0) site.simd_width = record.simd_width;
  if (record.program != 0) site.program = record.program;
  if (record.tile != 0) site.tile = record.tile - 1;
  return site;
}

}  // namespace oclze::trace
