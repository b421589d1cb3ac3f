#pragma once

#include <cstdio>
#include <cstdlib>
#include <utility>

#include <oclze/result.hpp>

/// An example may stop at its first error. A library would pass the Result on.
template <class T>
T must(oclze::Result<T> result) {
  if (!result) {
    std::fprintf(stderr, "error: %s\n", to_string(result.error()).c_str());
    std::exit(EXIT_FAILURE);
  }
  return *std::move(result);
}
