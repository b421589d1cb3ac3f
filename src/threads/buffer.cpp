#include "threads/buffer.hpp"

#include <algorithm>
#include <cstring>
#include <map>
#include <tuple>

#include <oclze/thread_times.hpp>

#include "base/error.hpp"
#include "profile/lanes.hpp"

namespace oclze {
namespace {

using threads::BufferHeader;
using threads::Record;

template <class T>
T load(ByteView bytes, std::size_t offset) {
  T value{};
  std::memcpy(&value, bytes.data() + offset, sizeof value);
  return value;
}

std::vector<std::uint32_t> ids_of(std::uint32_t unit, MarkVariant variant) {
  if (variant != MarkVariant::intel_gpu) return {unit};
  return {unit >> 24, (unit >> 16) & 0xFF, (unit >> 8) & 0xFF, unit & 0xFF};
}

/// Gives how many slots they take.
std::uint32_t assign_slots(std::vector<HardwareThread*>& threads) {
  std::ranges::sort(threads, {}, [](const HardwareThread* thread) {
    return std::tie(thread->hardware_slot, thread->start, thread->end);
  });
  std::uint32_t first_slot = 0;
  LanePacker packer;
  const HardwareThread* before = nullptr;
  for (HardwareThread* thread : threads) {
    if (before != nullptr && before->hardware_slot != thread->hardware_slot) {
      first_slot += std::exchange(packer, {}).lanes();
    }
    thread->slot = first_slot + packer.add(thread->start, thread->end);
    before = thread;
  }
  return first_slot + packer.lanes();
}

/// Until this, a thread's `unit` is the record's.
void make_dense(const ThreadMarks& marks, ThreadTimes& times) {
  std::map<std::uint32_t, std::vector<HardwareThread*>> by_unit;
  std::uint64_t launch_start = UINT64_MAX;
  for (HardwareThread& thread : times.threads) {
    by_unit[thread.unit].push_back(&thread);
    launch_start = std::min(launch_start, thread.raw_start);
  }
  for (auto& [id, threads] : by_unit) {
    const std::uint64_t unit_start =
        std::ranges::min(threads, {}, &HardwareThread::raw_start)->raw_start;
    const std::uint64_t origin = marks.shared_clock ? launch_start : unit_start;
    for (HardwareThread* thread : threads) {
      thread->unit = static_cast<std::uint32_t>(times.units.size());
      thread->start = thread->raw_start - origin;
      // A thread that moved to another core may end on a clock that is a little behind.
      thread->end = std::max(thread->raw_end, thread->raw_start) - origin;
    }
    times.units.push_back({ids_of(id, marks.variant), assign_slots(threads), unit_start});
  }
}

}  // namespace

Result<Bytes> empty_thread_buffer(std::size_t capacity) {
  return guarded([&]() -> Result<Bytes> {
    if (capacity > max_timed_threads) {
      return make_error(ErrorKind::invalid_argument, "a buffer holds at most {} threads, not {}",
                        max_timed_threads, capacity);
    }
    Bytes bytes(sizeof(BufferHeader) + capacity * sizeof(Record));
    const BufferHeader header{threads::buffer_magic, static_cast<std::uint32_t>(capacity)};
    std::memcpy(bytes.data(), &header, sizeof header);
    return bytes;
  });
}

Result<ThreadTimes> decode_threads(const ThreadMarks& marks, ByteView buffer) {
  return guarded([&]() -> Result<ThreadTimes> {
    const auto header =
        buffer.size() < sizeof(BufferHeader) ? BufferHeader() : load<BufferHeader>(buffer, 0);
    if (header.magic != threads::buffer_magic) {
      return make_error(ErrorKind::invalid_argument,
                        "this is not a thread buffer, or the kernel has written over it");
    }
    if (header.capacity > (buffer.size() - sizeof header) / sizeof(Record)) {
      return make_error(ErrorKind::invalid_argument,
                        "{} bytes are too few for a buffer of {} threads", buffer.size(),
                        header.capacity);
    }

    ThreadTimes times{.overflow = header.overflow};
    for (std::uint32_t index = 0; index < header.capacity; ++index) {
      const auto record = load<Record>(buffer, sizeof header + std::size_t{index} * sizeof(Record));
      if (record.has_begun == 0) continue;
      if (record.end == 0) {
        ++times.unfinished;
        continue;
      }
      times.threads.push_back({.dispatch_index = index,
                               .group = record.group,
                               .thread_in_group = record.thread,
                               .unit = record.unit,
                               .hardware_slot = record.slot,
                               .raw_start = record.start,
                               .raw_end = record.end});
    }
    make_dense(marks, times);
    return times;
  });
}

}  // namespace oclze
