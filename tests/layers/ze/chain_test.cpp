#include "layers/ze/chain.hpp"

#include <memory>

#include "support/results.hpp"

namespace oclze::test {
namespace {

using ze_tracer::Chain;
namespace fn = ze_tracer::fn;

std::vector<std::string> steps;

template <char Name>
struct Step {
  void finish(ze_result_t status) const { steps.push_back(fmt::format("/{} {}", Name, +status)); }
};

template <char Name>
auto begin_step(ze_kernel_set_group_size_params_t& p) {
  steps.push_back(fmt::format("{} {}", Name, (*p.pgroupSizeX)++));
  return std::make_unique<Step<Name>>();
}

void note_success(ze_kernel_set_group_size_params_t& /*p*/) { steps.emplace_back("succeeded"); }

/// Passes one call through the chain, as the loader would.
std::vector<std::string> steps_of_call(const Chain& chain, ze_result_t status) {
  std::uint32_t size = 8;
  ze_kernel_set_group_size_params_t parameters{.pgroupSizeX = &size};
  const std::size_t function = fn::zeKernelSetGroupSize.index();
  void* entered = chain.enter(function, &parameters);
  steps.push_back(fmt::format("driver {}", size));
  chain.leave(function, &parameters, status, entered);
  return std::exchange(steps, {});
}

TEST(LevelZeroChain, FeaturesNestAndEachSeesTheArgumentsThatTheOuterOneLeft) {
  Chain chain;
  chain.around<begin_step<'a'>>(fn::zeKernelSetGroupSize);
  EXPECT_THAT(steps_of_call(chain, ZE_RESULT_SUCCESS), ElementsAre("a 8", "driver 9", "/a 0"));

  chain.after<note_success>(fn::zeKernelSetGroupSize);
  chain.around<begin_step<'b'>>(fn::zeKernelSetGroupSize);
  EXPECT_THAT(steps_of_call(chain, ZE_RESULT_SUCCESS),
              ElementsAre("b 8", "a 9", "driver 10", "/a 0", "succeeded", "/b 0"));
  EXPECT_THAT(steps_of_call(chain, ZE_RESULT_NOT_READY),
              ElementsAre("b 8", "a 9", "driver 10", "/a 1", "/b 1"));
}

TEST(LevelZeroChain, EachFunctionHasItsOwnName) {
  EXPECT_STREQ(fn::zeCommandListAppendBarrier.name(), "zeCommandListAppendBarrier");
  EXPECT_STREQ(fn::zeDeviceGetP2PProperties.name(), "zeDeviceGetP2PProperties");
  EXPECT_STREQ(fn::zeMemGetPitchFor2dImage.name(), "zeMemGetPitchFor2dImage");
  EXPECT_STREQ(fn::zeDeviceSynchronize.name(), "zeDeviceSynchronize");
}

}  // namespace
}  // namespace oclze::test
