#pragma once

#include <functional>
#include <type_traits>

#include <oclze/reading.hpp>

namespace oclze {

/// A function or a member of a reading's value. An absence is passed on.
template <class T, class Function>
auto transform(const Reading<T>& reading, Function function)
    -> Reading<std::remove_cvref_t<std::invoke_result_t<Function, const T&>>> {
  if (!reading) return reading.absence();
  return std::invoke(function, *reading);
}

inline Reading<double> scaled(const Reading<double>& reading, double factor) {
  return transform(reading, [=](double value) { return value * factor; });
}

}  // namespace oclze
