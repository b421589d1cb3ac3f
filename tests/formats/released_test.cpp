// Each numbered folder here has files as a release wrote them. They never change, and must open,
// whole, in every later release.

#include <map>

#include "cache/entry.hpp"
#include "inspect/inspect.hpp"
#include "recording/model.hpp"
#include "report/summary.hpp"
#include "support/results.hpp"
#include "support/sandbox.hpp"
#include "trace/counters.hpp"

namespace oclze::test {
namespace {

fs::path version_1(const char* name) { return fs::path(RELEASED_FORMATS) / "1" / name; }

TEST(FormatVersion1, TheRecordingHasEveryKindOfRecord) {
  const auto summary = must(recording::summarize(version_1("recording"), {.by_tile = true}));
  EXPECT_THAT(summary.processes, SizeIs(3));
  EXPECT_THAT(summary.notes, ElementsAre(HasSubstr("simulated"), HasSubstr("sampled")));
  EXPECT_THAT(
      report::summary_csv(summary),
      AllOf(HasSubstr("kernel,reverse,101,24,27005000,10000,"),
            HasSubstr("kernel,reverse,23,23,6000000,10000,"), HasSubstr("kernel,saxpy,20,0,,,"),
            HasSubstr("transfer,zeCommandListAppendMemoryCopy(M2D),1,1,10000,10000,"),
            HasSubstr("other_command,zeCommandListAppendBarrier,1,1,0,0,"),
            HasSubstr("build,zeModuleCreate,2,2,158837,71413,")));
}

TEST(FormatVersion1, ItsSamples) {
  std::vector<std::string> warnings;
  std::map<std::string, double> last;
  for (const auto& file : must(trace::find_counter_files(version_1("recording"), warnings))) {
    read_counters(
        file,
        [&](const trace::CounterTrack& track, std::uint64_t /*ns*/, double value) {
          last[track.name] = value;
        },
        warnings);
  }
  EXPECT_THAT(warnings, IsEmpty());
  EXPECT_THAT(
      last, AllOf(SizeIs(20), Contains(testing::Pair("tiled (0000:04:00.0), tile 1: power", 60))));
}

TEST(FormatVersion2, TheRecordingHasEveryKindOfRecord) {
  const fs::path folder = fs::path(RELEASED_FORMATS) / "2/recording";
  const auto summary = must(recording::summarize(folder, {.by_tile = true}));
  EXPECT_THAT(summary.processes, SizeIs(4));
  EXPECT_THAT(summary.notes, ElementsAre(HasSubstr("only counted"), HasSubstr("sampled")));
  EXPECT_THAT(report::summary_text(summary), HasSubstr("died of SIGKILL"));
  EXPECT_THAT(report::summary_csv(summary),
              AllOf(HasSubstr("kernel,add,20100,"), HasSubstr("kernel,reverse,101,"),
                    HasSubstr("transfer,zeCommandListAppendMemoryCopy(M2D),1,1,10000,10000,")));

  std::vector<std::string> warnings;
  double power = 0;
  for (const auto& file : must(trace::find_counter_files(folder, warnings))) {
    const auto keep = [&](const trace::CounterTrack& track, std::uint64_t /*ns*/, double value) {
      if (track.name == "plain (0000:03:00.0): power") power = value;
    };
    read_counters(file, keep, warnings);
  }
  EXPECT_THAT(warnings, IsEmpty());
  EXPECT_EQ(power, 120);
}

TEST(FormatVersion1, TheDump) {
  const auto dump = must(inspect::inspect(version_1("recording/dump"), {}));
  EXPECT_THAT(dump.notes, IsEmpty());
  ASSERT_THAT(dump.kernels, SizeIs(1));
  const inspect::Kernel& kernel = dump.kernels[0];
  EXPECT_EQ(inspect::title_of(kernel), "saxpy on tgllp");
  EXPECT_EQ(kernel.resources.simd_width, 32);
  EXPECT_EQ(kernel.instructions, 24);
  EXPECT_THAT(read(kernel.source_files.at(0)), HasSubstr("kernel void saxpy"));
}

TEST(FormatVersion1, TheCacheEntry) {
  const fs::path file = only_entry(version_1("cache"));
  const auto entry = cache::decode(file.stem().native(), read(file)).value_or(cache::Entry());
  const Sandbox sandbox;
  write("program.bin", {reinterpret_cast<const char*>(entry.binary.data()), entry.binary.size()});
  EXPECT_EQ(must(inspect::inspect("program.bin", {})).kernels.at(0).symbol, "saxpy");
}

}  // namespace
}  // namespace oclze::test
