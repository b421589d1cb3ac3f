#pragma once

#include <optional>
#include <utility>

#include <oclze/result.hpp>

namespace oclze::test {

struct Stopped {
  Error error;
};

/// The value. An error ends the enclosing `first_error`.
template <class T>
T step(Result<T> result) {
  if (!result) throw Stopped{std::move(result).error()};
  return *std::move(result);
}

template <class Steps>
std::optional<Error> first_error(Steps&& steps) try {
  steps();
  return std::nullopt;
} catch (const Stopped& stopped) {
  return stopped.error;
}

}  // namespace oclze::test
