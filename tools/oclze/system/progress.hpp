#pragma once

#include <cstddef>
#include <functional>
#include <string_view>

namespace oclze::system {

/// Calls `job` with each index below `count`, on up to eight threads. If that takes over two
/// seconds, stderr shows how far it is, as in "compiled 12 of 300 images".
void work_through(std::size_t count, std::string_view verb, std::string_view things,
                  const std::function<void(std::size_t)>& job);

}  // namespace oclze::system
