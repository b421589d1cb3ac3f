#pragma once

#include <functional>
#include <optional>

#include "trace/events.hpp"
#include "trace/format.hpp"

namespace oclze::trace {

struct EncodedEvent {
  EventRecord record{};
  /// The record's words beyond this size are zeros, and need not be stored.
  std::size_t size = 0;
};

/// `id_of` writes a text if it is new, and gives its id. Gives nothing if that does.
std::optional<EncodedEvent> encode(
    Event event, const std::function<std::optional<std::uint16_t>(std::string_view)>& id_of);

/// `text_of` gives the text with an id. Gives nothing for a type from a later release.
std::optional<Event> decode_event(const EventRecord& record,
                                  const std::function<std::string_view(std::uint16_t)>& text_of);

}  // namespace oclze::trace
