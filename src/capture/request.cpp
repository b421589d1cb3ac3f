#include "capture/request.hpp"

#include "base/error.hpp"
#include "base/hash.hpp"
#include "base/settings.hpp"
#include "base/text.hpp"

namespace oclze::capture {

constexpr std::string_view site_prefix = "site:";

std::uint64_t site_of(std::string_view kernel, std::uint64_t input, const LaunchShape& shape) {
  return Hasher()
      .add(kernel)
      .add_number(input)
      .add(oclze::to_string(shape.global))
      .add(shape.local ? oclze::to_string(*shape.local) : "")
      .value();
}

Result<Request> parse_request(std::string_view text) {
  const std::size_t at = text.rfind('@');
  Request request{std::string(trim(text.substr(0, at)))};
  if (request.glob.empty())
    return make_error(ErrorKind::invalid_argument, "'{}' names no kernel", text);
  if (request.glob.starts_with(site_prefix)) {
    request.site = parse_hex(std::string_view(request.glob).substr(site_prefix.size()));
    if (request.site) request.glob = std::string(1, '*');
  }
  if (at == std::string_view::npos) return request;
  const auto number = parse_count(text.substr(at + 1));
  if (!number) {
    return make_error(ErrorKind::invalid_argument,
                      "after the @ of '{}' comes a launch's number, from 1 to {}", text,
                      UINT32_MAX);
  }
  request.number = *number;
  return request;
}

Result<std::vector<Request>> parse_requests(std::string_view text) {
  std::vector<Request> requests;
  for (const std::string& each : split(text, ";")) {
    if (!trim(each).empty()) requests.push_back(OCLZE_TRY(parse_request(each)));
  }
  return requests;
}

std::string to_string(const Request& request) {
  if (request.site)
    return fmt::format("{}{}@{}", site_prefix, to_hex(*request.site), request.number);
  return fmt::format("{}@{}", request.glob, request.number);
}

}  // namespace oclze::capture
