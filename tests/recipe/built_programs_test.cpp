#include "recipe/built_programs.hpp"

#include <latch>
#include <set>

#include "support/results.hpp"

namespace oclze::test {
namespace {

TEST(BuiltPrograms, EveryPartOfARecipeTellsItApart) {
  const std::string_view code = "a";
  const std::vector<BuildRecipe> recipes{from_source(code),
                                         from_source("b"),
                                         from_source(code, "b"),
                                         from_source(code, "", {{"b", ""}}),
                                         from_source(code, "", {{"b", "c"}}),
                                         from_source(code, "", {{"bc", ""}}),
                                         from_binary(code),
                                         from_spirv(code),
                                         from_spirv(code, "", {{1, 1}}),
                                         from_spirv(code, "", {{1, 2}}),
                                         linked({from_source(code)}),
                                         linked({from_source(code)}, "b"),
                                         linked({from_source(code), from_source(code)})};
  std::set<std::string> fingerprints;
  for (const BuildRecipe& recipe : recipes) fingerprints.insert(fingerprint_of(recipe));
  EXPECT_THAT(fingerprints, SizeIs(recipes.size()));
  EXPECT_TRUE(fingerprints.contains(fingerprint_of(from_source(std::string("a")))));
}

TEST(BuiltPrograms, DifferentRecipesAreBuiltAtOnceAndAFailureIsTriedAgain) {
  // The first two builds each wait until the other has begun.
  std::latch both(2);
  std::atomic<int> builds = 0;
  BuiltPrograms<std::unique_ptr<int>, int*> store(
      [&](const BuildRecipe& recipe) -> Result<std::unique_ptr<int>> {
        if (++builds <= 2) both.arrive_and_wait();
        if (recipe.units[0].options == "bad") return Error{ErrorKind::build_failed};
        return std::make_unique<int>();
      });
  const auto get = [&](const BuildRecipe& recipe) { return store.get(recipe); };
  const auto first = build_each({from_source("a"), from_source("a", "bad")}, 2, get);
  EXPECT_EQ(must(get(from_source("a"))), must(first[0]));
  EXPECT_EQ(builds, 2);
  must_fail(get(from_source("a", "bad")));
  EXPECT_EQ(builds, 3);
}

}  // namespace
}  // namespace oclze::test
