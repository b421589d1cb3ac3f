#include "recording/model.hpp"
#include "report/json.hpp"
#include "report/summary.hpp"
#include "trace/sample.hpp"

namespace oclze::test {
namespace {

class Variants : public SampleRecording {
 protected:
  static trace::Site site(const std::string& options, std::uint64_t code = 1,
                          std::uint32_t device = 0) {
    return {.name = "k",
            .device = "GPU",
            .shape = LaunchShape{64},
            .input = std::make_shared<trace::Input>(trace::Input{InputKind::source, code, options}),
            .place = {device << 16}};
  }

  void launch(const trace::Site& described, std::uint64_t ns, std::uint64_t start_ns = 0) {
    now_ns += 10'000;
    const std::uint64_t at = start_ns != 0 ? start_ns : now_ns;
    writer
        .add_command(
            now_ns, [&] { return std::optional(described); }, at)
        .set_times({at, at, at, at + ns});
  }

  static std::vector<std::string> labels() {
    std::vector<std::string> all;
    for (const auto& row : must(recording::summarize("r")).rows) all.push_back(row.variant->label);
    return all;
  }

  std::uint64_t now_ns = 1'000'000;
};

TEST_F(Variants, AreLabelledByWhatDiffers) {
  launch(site("-cl-mad-enable -D N=1"), 50);
  launch(site("-cl-mad-enable -DN=2", 0x1111'1111'0000'0000), 40);
  launch(site("-cl-mad-enable -DN=2", 0x2222'2222'0000'0000), 30);
  launch(site("-cl-mad-enable"), 20);
  launch(site("-cl-mad-enable -DFIRST_TYPE=float16 -DSECOND_TYPE=float16 -DOP_POW -DN=2"), 10);
  EXPECT_THAT(labels(), ElementsAre("-DN=1", "-DN=2, source 11111111", "-DN=2, source 22222222",
                                    "no further options", "-DOP_POW -DFIRST_TYPE=float16 ..."));
}

TEST_F(Variants, ASubDeviceDoesNotRenumberAWholeOne) {
  launch(site("", 1, 0), 300);
  launch(site("", 1, 1), 200);
  trace::Site on_part_of_first = site("");
  on_part_of_first.place.index = 1;
  launch(on_part_of_first, 100);
  const auto report = report::Json::parse(report::summary_json(must(recording::summarize("r"))));
  for (const std::size_t rank : {0U, 1U, 2U})
    EXPECT_EQ(report["kernels"][0]["variants"][rank]["device"], "GPU #" + std::to_string(rank));
}

TEST_F(Variants, RollUpToARowAName) {
  for (int i = 0; i < 7; ++i) launch(site(""), 10);
  for (int i = 0; i < 3; ++i) launch(site("", 1, 1), 100);
  const auto summary = must(recording::summarize("r"));
  const auto report = report::Json::parse(report::summary_json(summary));
  EXPECT_THAT(report["devices"], SizeIs(2));
  ASSERT_THAT(report["kernels"], SizeIs(1));
  const auto& kernel = report["kernels"][0];
  EXPECT_EQ(kernel["calls"], 10);
  EXPECT_EQ(kernel["total_ns"], 370);
  EXPECT_EQ(kernel["variants"][0]["device"], "GPU #1");
  EXPECT_EQ(kernel["variants"][0]["total_ns"], 300);
  EXPECT_EQ(kernel["variants"][1]["calls"], 7);
  EXPECT_THAT(report::summary_text(summary), HasSubstr("k [GPU #0]\n"));
  EXPECT_THAT(
      report::summary_csv(summary),
      AllOf(HasSubstr("\nkernel,k,10,"), HasSubstr("\nvariant,k,3,"), HasSubstr("\nvariant,k,7,")));
}

TEST_F(Variants, HaveTheirOwnColdLaunchWhereverItIsInTheFile) {
  launch(site("-DLARGE"), 9000);
  launch(site("-DSMALL"), 10);
  launch(site("-DSMALL"), 5000, 2000);
  for (int i = 0; i < 5; ++i) launch(site("-DSMALL"), 10);
  const auto summary = must(recording::summarize("r"));
  EXPECT_EQ(summary.rows.at(0).warm_total_ns(), 9000U);
  EXPECT_EQ(summary.rows.at(1).stats.cold_ns, 5000U);
  EXPECT_EQ(summary.by_name.at(0).warm_total_ns(), 9060U);
}

TEST_F(Variants, TheLargestLaunchIsNotCold) {
  trace::Site shrinking = site("");
  for (std::size_t size = 1 << 20; size > 1; size /= 16) {
    shrinking.shape = LaunchShape{size};
    launch(shrinking, size);
  }
  EXPECT_EQ(must(recording::summarize("r")).rows.at(0).stats.cold_ns, std::nullopt);
}

}  // namespace
}  // namespace oclze::test
