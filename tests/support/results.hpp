#pragma once

#include <stdexcept>
#include <utility>

#include <gmock/gmock.h>

#include <oclze/result.hpp>

namespace oclze::test {

using testing::AllOf;
using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Not;
using testing::SizeIs;

/// The value. An error ends the test, and shows its message.
template <class T>
T must(Result<T> result) {  // NOLINT(performance-unnecessary-value-param): it is moved from
  if (!result) throw std::runtime_error(to_string(result.error()));
  return *std::move(result);
}

/// The error. Success ends the test.
template <class T>
Error must_fail(Result<T> result) {
  if (result) throw std::runtime_error("the call succeeded, but should have failed");
  return std::move(result).error();
}

}  // namespace oclze::test
