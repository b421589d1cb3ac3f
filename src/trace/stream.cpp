#include "trace/stream.hpp"

#include <algorithm>
#include <cstring>

#include "base/hash.hpp"

namespace oclze::trace {
namespace {

constexpr std::size_t most_texts = 4096;

constexpr std::size_t rounded_up(std::size_t size, std::size_t unit) {
  return (size + unit - 1) / unit * unit;
}

template <class Record>
ByteView bytes_of(const Record& record) {
  return {&record, sizeof record};
}

SiteRecord record_of(const Site& site) {
  SiteRecord record{
      .activity = site.activity,
      .direction = site.direction,
      .level_zero = static_cast<std::uint8_t>(site.api == Api::level_zero),
      .tile = static_cast<std::uint16_t>(site.tile ? *site.tile + 1 : 0),
      .simd_width = site.simd_width.value_or(0),
      .queue = site.queue,
      .program = site.program.value_or(0),
      .device_address = site.place.address,
      .device_index = site.place.index,
      .in_order = static_cast<std::uint8_t>(site.in_order),
      .cores = static_cast<std::uint16_t>(std::min(site.cores, 0xFFFFU)),
      .spill_bytes = static_cast<std::uint16_t>(std::min<std::uint64_t>(site.spill_bytes, 0xFFFF))};
  if (site.shape) {
    record.dimensions = static_cast<std::uint8_t>(site.shape->global.dimensions());
    std::copy_n(site.shape->global.data(), 3, record.global.begin());
    if (site.shape->local) std::copy_n(site.shape->local->data(), 3, record.local.begin());
  }
  return record;
}

}  // namespace

bool Stream::add_chunk(std::size_t needed) {
  // Asking a full disk for every command would slow the program down.
  constexpr std::size_t refusals_between_tries = 1024;
  if (refusals_until_retry_ > 0) {
    --refusals_until_retry_;
    return false;
  }
  const std::size_t least = rounded_up(sizeof(ChunkHeader) + needed, block_size);
  const std::size_t wanted =
      std::clamp(chunk_ ? 2 * chunk_.object()->size() : 0, least, largest_chunk);
  auto chunk = file_.add_chunk(wanted, number_, purpose_);
  if (!chunk && wanted > least) chunk = file_.add_chunk(least, number_, purpose_);
  if (!chunk) {
    refusals_until_retry_ = refusals_between_tries;
    return false;
  }
  chunk_ = Lender(chunk);
  next_ = chunk->data() + sizeof(ChunkHeader);
  room_ = chunk->size() - sizeof(ChunkHeader);
  return true;
}

std::byte* Stream::add(RecordKind kind, ByteView fixed, std::string_view text) {
  const std::size_t size = rounded_up(fixed.size() + text.size(), 8);
  if (!make_room(size)) return nullptr;
  std::byte* start = claim(size);
  std::memcpy(start + sizeof(Head), fixed.data() + sizeof(Head), fixed.size() - sizeof(Head));
  text.copy(reinterpret_cast<char*>(start + fixed.size()), text.size());
  auto& head = *reinterpret_cast<Head*>(start);
  head.words = static_cast<std::uint16_t>(size / 8);
  std::atomic_ref(head.kind).store(kind, std::memory_order_release);
  return start;
}

std::optional<std::uint16_t> Stream::id_of(std::string_view text) {
  const std::uint64_t hash = Hasher().add(text).value();
  if (const auto known = texts_.find(hash); known != texts_.end()) return known->second;
  // A text that is cut ends in the hash of the whole, so that it stays distinct.
  std::string cut;
  if (text.size() > longest_text)
    text = cut.append(text.substr(0, longest_text - 19)).append("...").append(to_hex(hash));
  const TextRecord record{.id = static_cast<std::uint16_t>(texts_.size()),
                          .size = static_cast<std::uint16_t>(text.size())};
  if (add(RecordKind::text, bytes_of(record), text) == nullptr) return std::nullopt;
  return texts_[hash] = record.id;
}

bool Stream::add_site(std::uint16_t id, const Site& site) {
  if (texts_.size() >= most_texts) texts_.clear();
  const auto name = id_of(site.name);
  const auto device = id_of(site.device);
  if (!name || !device) return false;
  SiteRecord record = record_of(site);
  record.id = id;
  record.name = *name;
  record.device = *device;
  if (site.input) {
    const auto options = id_of(site.input->options);
    const auto constants = id_of(site.input->constants);
    if (!options || !constants) return false;
    record.code = site.input->code;
    record.options = *options;
    record.constants = *constants;
    record.input_kind = static_cast<std::uint8_t>(site.input->kind);
  }
  if (!site.caller.empty()) {
    const auto caller = id_of(site.caller);
    if (!caller) return false;
    record.caller = static_cast<std::uint16_t>(*caller + 1);
  }
  return add(RecordKind::site, bytes_of(record)) != nullptr;
}

std::optional<EncodedEvent> Stream::encoded(const Event& event) {
  if (texts_.size() >= most_texts) texts_.clear();
  return encode(event, [this](std::string_view text) { return id_of(text); });
}

bool Stream::add_event(const Event& event) {
  const auto bytes = encoded(event);
  return bytes && add(RecordKind::event, {&bytes->record, bytes->size}) != nullptr;
}

GuardedWord* Stream::add_counted_event(const Event& event) {
  const auto bytes = encoded(event);
  std::byte* start =
      bytes ? add(RecordKind::counted_event, bytes_of(CountedEventRecord{bytes->record})) : nullptr;
  return start != nullptr ? &reinterpret_cast<CountedEventRecord*>(start)->count : nullptr;
}

bool Stream::add_note(std::string_view text) {
  text = text.substr(0, longest_text);
  const TextRecord record{.size = static_cast<std::uint16_t>(text.size())};
  return add(RecordKind::note, bytes_of(record), text) != nullptr;
}

GuardedWord* Stream::add_tally(std::uint16_t site) {
  std::byte* start = add(RecordKind::tally, bytes_of(TallyRecord{.site = site}));
  return start != nullptr ? &reinterpret_cast<TallyRecord*>(start)->count : nullptr;
}

void Stream::change_thread() {
  // Without room, the next chunk's header names the thread.
  if (room_ >= sizeof(ThreadRecord))
    add(RecordKind::thread, bytes_of(ThreadRecord{.thread = static_cast<std::uint32_t>(gettid())}));
}

}  // namespace oclze::trace
