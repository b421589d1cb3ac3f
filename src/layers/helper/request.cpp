// A request is a series of fields, each with its size and a colon in front.

#include "layers/helper/request.hpp"

#include <fmt/core.h>

#include "base/text.hpp"

namespace oclze::helper {

std::string encode(const Request& request) {
  std::string bytes;
  const auto add = [&](std::string_view field) {
    bytes += fmt::format("{}:{}", field.size(), field);
  };
  const auto add_number = [&](auto number) {
    add(std::to_string(static_cast<std::uint64_t>(number)));
  };
  add_number(request.task);
  for (const std::string* field : {&request.platform, &request.device, &request.link_options})
    add(*field);
  for (const Unit& unit : request.units) {
    add_number(unit.kind);
    add(as_text(unit.bytes));
    add(unit.options);
    add_number(unit.headers.size());
    for (const IncludedFile& header : unit.headers) add(header.name), add(header.text);
    add_number(unit.constants.size());
    for (const auto& constant : unit.constants)
      add_number(constant.id), add_number(constant.size), add_number(constant.bits);
  }
  return bytes;
}

Request decode_request(std::string_view bytes) {
  const auto next = [&] {
    const std::size_t start = bytes.find(':') + 1;
    const std::size_t size = std::stoull(std::string(bytes.substr(0, start)));
    return std::string(std::exchange(bytes, bytes.substr(start + size)).substr(start, size));
  };
  const auto next_number = [&] { return std::stoull(next()); };
  Request request{static_cast<Task>(next_number()), next(), next(), next()};
  while (!bytes.empty()) {
    Unit& unit = request.units.emplace_back(Unit{static_cast<InputKind>(next_number())});
    const std::string code = next();
    unit.bytes.assign(code.begin(), code.end());
    unit.options = next();
    for (auto left = next_number(); left > 0; --left) unit.headers.push_back({next(), next()});
    for (auto left = next_number(); left > 0; --left) {
      auto& constant =
          unit.constants.emplace_back(static_cast<std::uint32_t>(next_number()), std::uint64_t{0});
      constant.size = static_cast<std::uint32_t>(next_number());
      constant.bits = next_number();
    }
  }
  return request;
}

}  // namespace oclze::helper
