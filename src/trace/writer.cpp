#include "trace/writer.hpp"
#include <unistd.h>

#include <algorithm>
#include <cstring>

namespace oclze::trace {
namespace {

std::size_t padded(std::size_t size) { return (size + 7) / 8 * 8; }

template <class Record>
ByteView bytes_of(const Record& record) {
  return {&record, sizeof record};
}

SiteRecord encode(const Site& site, std::size_t name_size, std::size_t device_size) {
  SiteRecord record{.activity = site.activity,
                    .direction = site.direction,
                    .level_zero = static_cast<std::uint8_t>(site.api == Api::level_zero),
                    .tile = static_cast<std::uint16_t>(site.tile ? *site.tile + 1 : 0),
                    .simd_width = site.simd_width.value_or(0),
                    .name_size = static_cast<std::uint32_t>(name_size),
                    .device_size = static_cast<std::uint32_t>(device_size),
                    .queue = site.queue,
                    .program = site.program.value_or(0)};
  if (site.shape) {
    record.dimensions = static_cast<std::uint8_t>(site.shape->global.dimensions());
    std::copy_n(site.shape->global.data(), 3, record.global.begin());
    if (site.shape->local) std::copy_n(site.shape->local->data(), 3, record.local.begin());
  }
  return record;
}

}  // namespace

bool ThreadWriter::make_room(std::size_t size) {
  if (has_room(size)) return true;
  // Asking a full disk for every command would slow the program down.
  constexpr std::size_t drops_between_tries = 1024;
  if (drops_until_retry_ == 0) {
    chunk_ = file_.add_chunk();
    if (!chunk_) drops_until_retry_ = drops_between_tries;
  }
  if (!chunk_) {
    --drops_until_retry_;
    file_.count_dropped();
    return false;
  }
  used_ = sizeof(ChunkRecord);
  known_.fill({});
  known_count_ = 0;
  return true;
}

void ThreadWriter::change_thread() {
  if (!has_room(sizeof(ChunkRecord))) return;
  write(RecordKind::chunk, bytes_of(ChunkRecord{.thread = static_cast<std::uint32_t>(gettid())}));
}

void ThreadWriter::write(RecordKind kind, ByteView fixed, std::string_view text) {
  const std::size_t size = padded(fixed.size() + text.size());
  std::byte* start = claim(size);
  std::memcpy(start + sizeof(Head), fixed.data() + sizeof(Head), fixed.size() - sizeof(Head));
  text.copy(reinterpret_cast<char*>(start + fixed.size()), text.size());
  publish(*reinterpret_cast<Head*>(start), kind, size);
}

const ThreadWriter::Known* ThreadWriter::define(std::uint64_t key,
                                                const std::optional<Site>& site) {
  const std::string name = site ? site->name.substr(0, longest_text) : "";
  const std::string text = site ? name + site->device.substr(0, longest_text) : "";
  if (site && !make_room(padded(sizeof(SiteRecord) + text.size()) + sizeof(CommandRecord)))
    return nullptr;
  if (known_count_ == known_.size() / 2) {
    known_.fill({});
    known_count_ = 0;
  }

  Known& entry = entry_for(key) = {key, ++known_count_};
  if (site) {
    SiteRecord record = encode(*site, name.size(), text.size() - name.size());
    record.id = entry.id;
    write(RecordKind::site, bytes_of(record), text);
  } else {
    entry.id = left_out;
  }
  return &entry;
}

void ThreadWriter::add_note(std::string_view text) {
  text = text.substr(0, longest_text);
  if (!make_room(padded(sizeof(NoteRecord) + text.size()))) return;
  write(RecordKind::note, bytes_of(NoteRecord{.size = static_cast<std::uint32_t>(text.size())}),
        text);
}

}  // namespace oclze::trace
