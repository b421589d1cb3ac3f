// Each rule has a run in which it fires, and one that just misses it.

#include <fmt/core.h>

#include "recording/explain/explanation.hpp"
#include "recording/model.hpp"
#include "trace/made_up_run.hpp"

namespace oclze::test {
namespace {

using trace::CallKind;

/// The parameter says whether the run has the fault.
class Findings : public MadeUpRun, public testing::WithParamInterface<bool> {
 protected:
  static bool fires() { return GetParam(); }

  static void expect(std::string_view rule, std::uint64_t saving_us, const char* evidence) {
    const auto findings = must(recording::explain("r")).explanation->findings;
    ASSERT_EQ(findings.size(), fires() ? 1U : 0U) << (fires() ? "" : findings[0].message);
    if (!fires()) return;
    EXPECT_EQ(findings[0].rule, rule);
    EXPECT_EQ(findings[0].saving_ns, 1000 * saving_us);
    EXPECT_THAT(findings[0].message, HasSubstr(evidence));
  }

  static trace::Site kernel_from(std::uint64_t code, const std::string& name = "k") {
    return {.name = name, .input = std::make_shared<trace::Input>(trace::Input{.code = code})};
  }
};

INSTANTIATE_TEST_SUITE_P(Rule, Findings, testing::Bool());

TEST_P(Findings, OneProgramIsBuiltAgainButNotSeveralOnce) {
  for (std::uint64_t i = 0; i < 3; ++i) {
    const trace::Site site = fires() ? kernel_from(1) : kernel_from(i + 1, fmt::format("k{}", i));
    build(6000 * i, 5000, *site.input);
    command(site, 6000 * i + 5000, 1000);
  }
  expect("repeated_build", 10'000, "the program of k was built 3 times");
}

TEST_P(Findings, FormsThatReplaceEachOtherButNotFormsThatAreKept) {
  for (std::uint64_t i = 0; i < 6; ++i) {
    build(6000 * i, 5000, *kernel_from(i + 1).input);
    command(kernel_from(i + 1), 6000 * i + 5000, 1000);
  }
  for (std::uint64_t i = 0; i < 6 && !fires(); ++i) command(kernel_from(i + 1), 40'000 + i, 1);
  expect("build_in_loop", 25'000, "k was built anew 5 times");
}

TEST_P(Findings, AWaitAfterEachLaunchButNotOneForAResult) {
  for (std::uint64_t i = 0; i < 101; ++i) {
    kernel("k", 100 * i, 60);
    call(CallKind::wait, "clFinish", 100 * i, 90);
    if (!fires()) transfer(100 * i + 90, 5, 1 << 20);
  }
  expect("wait_after_launch", 4000, "100 times, for 9.00 ms");
}

TEST_P(Findings, SmallTransfersCostTheirCallsButNotTheKernelsThatTheyAwait) {
  for (std::uint64_t i = 0; i < 200; ++i) {
    const std::uint64_t kernel_us = fires() ? 70 : 970;
    const std::uint64_t start = (kernel_us + 30) * i;
    kernel("k", start, kernel_us);
    transfer(start + kernel_us + 5, 2, 4);
    call(CallKind::slow, "clEnqueueReadBuffer", start + 1, kernel_us + 19);
  }
  expect("small_transfers", 4000, "200 transfers");
}

TEST_P(Findings, SmallTransfersThatDoNotBlockCostTheirCallsToo) {
  for (std::uint64_t i = 0; i < (fires() ? 100 : 99); ++i) {
    transfer(10'000 + 5 * i, 5, 4);
    call(CallKind::slow, "clEnqueueWriteBuffer", 20 * i, 20);
  }
  expect("small_transfers", 2500, "100 transfers");
}

TEST_P(Findings, TransfersOutweighKernelsButNotWhileTheyOverlap) {
  for (std::uint64_t i = 0; i < 20; ++i) {
    transfer(1050 * i, 600, 1 << 20);
    call(CallKind::slow, "write", 1050 * i + 1000, 50);
    kernel("k", 1050 * i + (fires() ? 600 : 200), 400);
  }
  expect("transfer_bound", 13'000, "write, for 20.0 MiB");
}

TEST_P(Findings, MemoryIsMadeAgainButNotMoreOfIt) {
  for (std::uint64_t i = 0; i < 25; ++i) {
    allocate(i + 1, 1000 * i, 4096);
    call(CallKind::memory, "clCreateBuffer", 1000 * i, 500);
    kernel("k", 1000 * i + 600, 100);
    if (fires()) release(i + 1, 1000 * i + 900, 4096);
  }
  expect("repeated_allocation", 14'400, "24 of 25 allocations");
}

TEST_P(Findings, AHotKernelSpillsButNotAColdOne) {
  command({.name = "hot", .spill_bytes = fires() ? 64U : 0U}, 0, 100'000);
  command({.name = "cold", .spill_bytes = 64}, 100'000, 2000);
  expect("spills", 100'000, "hot took 100 ms");
}

TEST_P(Findings, ALaunchLeavesMostCoresIdleButNotAFew) {
  const LaunchShape shape{fires() ? 1024U : 1280U, Range(256)};
  command({.name = "k", .shape = shape, .cores = 8}, 0, 8000);
  expect("small_launch", 4000, "at most 4 work-groups in 1 launch, on a device with 8 cores");
}

}  // namespace
}  // namespace oclze::test
