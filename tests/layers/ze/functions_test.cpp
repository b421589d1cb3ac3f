// Headers 1.8 cannot check the spelling of newer functions, so a current loader does.

#include "layers/ze/functions.hpp"

#include "support/results.hpp"
#include "ze/loader.hpp"

namespace oclze::test {
namespace {

TEST(OnCurrentLoader, EveryFunctionInTheTableCanBeHooked) {
  const SharedLibrary loader = must(ze::loader().library);
  for (const char* name : ze_tracer::function_names) {
    const auto registers = fmt::format("zelTracer{}RegisterCallback", name + 2);
    EXPECT_NE(loader.find<void*>(registers.c_str()), nullptr) << name;
  }
}

}  // namespace
}  // namespace oclze::test
