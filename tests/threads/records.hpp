#pragma once

#include <cstring>

#include <oclze/thread_times.hpp>

#include "support/results.hpp"
#include "threads/buffer.hpp"

namespace oclze::test {

using threads::Record;

inline ThreadMarks intel_marks() {
  return must(
      thread_marks_for({.type = DeviceType::gpu, .intel = true, .sub_group_sizes = {32, 8, 16}}));
}

inline ThreadMarks nvidia_marks() {
  return must(
      thread_marks_for({.type = DeviceType::gpu, .platform = "NVIDIA CUDA", .vendor_id = 0x10DE}));
}

inline Bytes buffer_of(const std::vector<Record>& records) {
  Bytes bytes = must(empty_thread_buffer(records.size()));
  std::memcpy(bytes.data() + sizeof(threads::BufferHeader), records.data(),
              records.size() * sizeof(Record));
  return bytes;
}

inline Record on(std::uint32_t unit, std::uint16_t slot, std::uint64_t start, std::uint64_t end) {
  return {.start = start, .end = end, .unit = unit, .slot = slot, .has_begun = 1};
}

}  // namespace oclze::test
