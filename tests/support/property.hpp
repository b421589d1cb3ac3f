#pragma once

#include <cstdint>

#include <gtest/gtest.h>
#include <rapidcheck.h>

/// Runs a lambda that uses RC_ASSERT on generated arguments. CTest fixes the seed.
#define EXPECT_PROPERTY(...) EXPECT_TRUE(rc::check(__VA_ARGS__))

namespace oclze::test {

/// A number from `low` up to, but not including, `high`, from the whole range from the start.
inline std::uint64_t any_in(std::uint64_t low, std::uint64_t high) {
  return *rc::gen::resize(rc::kNominalSize, rc::gen::inRange(low, high));
}

}  // namespace oclze::test
