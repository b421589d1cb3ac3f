#pragma once

#include <string>
#include <vector>

#include <oclze/launch_shape.hpp>
#include <oclze/result.hpp>

namespace oclze::capture {

/// Asks for one launch of each variant whose name matches.
struct Request {
  std::string glob;
  std::uint64_t number = 1;
  /// If this is set, only launches with this `site_of` match, and only those are counted.
  std::optional<std::uint64_t> site;
};

/// Hashes what `oclze tune` tells launches apart by.
std::uint64_t site_of(std::string_view kernel, std::uint64_t input, const LaunchShape& shape);

/// Takes "GLOB" or "GLOB@N". "site:HASH" in place of a glob sets `site`.
Result<Request> parse_request(std::string_view text);

/// Takes requests that semicolons separate.
Result<std::vector<Request>> parse_requests(std::string_view text);

std::string to_string(const Request& request);

}  // namespace oclze::capture
