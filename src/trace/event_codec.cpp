#include "trace/event_codec.hpp"

namespace oclze::trace {
namespace {

/// Calls `text`, or else `number`, with each of the event's fields and its place in the record.
template <class Record, class Text, class Number>
void pair_fields(Event& event, Record& record, const Text& text, const Number& number) {
  std::size_t words = 0;
  bool has_text = false;
  const auto pair = [&]<class Field>(Field& field) {
    if constexpr (std::is_same_v<Field, std::string_view>) {
      std::exchange(has_text, true) ? text(field, record.words[words++]) : text(field, record.text);
    } else if constexpr (sizeof(Field) == 1) {
      number(field, record.flag);
    } else {
      number(field, record.words[words++]);
    }
  };
  std::visit(
      [&](auto& typed) { std::apply([&](auto&... all) { (pair(all), ...); }, typed.fields()); },
      event);
}

template <std::size_t... types>
Event empty_event(std::size_t type, std::index_sequence<types...> /*all*/) {
  return std::array{Event(std::in_place_index<types>)...}[type];
}

}  // namespace

std::optional<EncodedEvent> encode(
    Event event, const std::function<std::optional<std::uint16_t>(std::string_view)>& id_of) {
  EncodedEvent encoded{{.type = static_cast<std::uint8_t>(event.index())}, sizeof(EventRecord)};
  bool has_all_texts = true;
  pair_fields(
      event, encoded.record,
      [&](std::string_view text, auto& place) {
        if (text.empty()) return;
        const auto id = id_of(text);
        has_all_texts = has_all_texts && id;
        place = static_cast<std::uint16_t>(id.value_or(0) + 1);
      },
      []<class Place>(auto number, Place& place) { place = static_cast<Place>(number); });
  const auto& words = encoded.record.words;
  for (auto word = words.rbegin(); word != words.rend() && *word == 0; ++word) encoded.size -= 8;
  return has_all_texts ? std::optional(encoded) : std::nullopt;
}

std::optional<Event> decode_event(const EventRecord& record,
                                  const std::function<std::string_view(std::uint16_t)>& text_of) {
  constexpr std::size_t types = std::variant_size_v<Event>;
  if (record.type >= types) return std::nullopt;
  Event event = empty_event(record.type, std::make_index_sequence<types>());
  pair_fields(
      event, record,
      [&](std::string_view& text, auto place) {
        if (place != 0) text = text_of(static_cast<std::uint16_t>(place - 1));
      },
      []<class Field>(Field& field, auto place) { field = static_cast<Field>(place); });
  return event;
}

}  // namespace oclze::trace
