#include "trace/writer.hpp"

namespace oclze::trace {

std::uint16_t ThreadWriter::define(std::uint64_t key, const std::optional<Site>& site) {
  if (!stream_.make_room(sizeof(CommandRecord))) return unknown;
  if (const std::uint16_t known = id_of(key)) return known;
  if (known_.is_full()) known_.clear();
  const auto id = static_cast<std::uint16_t>(known_.size() + 1);
  if (site && !(stream_.add_site(id, *site) && stream_.make_room(sizeof(CommandRecord))))
    return unknown;
  return known_.set(key, site ? id : left_out);
}

std::optional<GuardedWord*> ThreadWriter::known_count(std::uint64_t key) const {
  const auto known = counts_.find(key);
  return known != counts_.end() ? std::optional(known->second) : std::nullopt;
}

GuardedWord* ThreadWriter::find_count(std::uint64_t key, const std::optional<Site>& site) {
  if (counts_.size() >= most_sites) counts_.clear();
  // A tile's share is not a command of its own.
  return counts_[key] = site && !site->tile ? &tallies_.count_for(*site) : nullptr;
}

Slot ThreadWriter::count_in(GuardedWord* count) {
  if (count == nullptr) return {};
  count->add(1);
  return Slot(*count);
}

void ThreadWriter::add_event(const Event& event) {
  if (!stream_.add_event(event)) tallies_.add_omission(Omission::Kind::events);
}

void ThreadWriter::add_note(std::string_view text) {
  if (!stream_.add_note(text)) tallies_.add_note(text);
}

}  // namespace oclze::trace
