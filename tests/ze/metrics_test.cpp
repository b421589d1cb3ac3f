#include <sstream>

#include "ze/fixture.hpp"

namespace oclze::test {
namespace {

std::string metrics_of(const ProfileRecord& record) {
  std::ostringstream text;
  for (const MetricValue& metric : record.metrics) {
    text << metric.name << (metric.tile ? std::to_string(*metric.tile) : "") << '=';
    std::visit([&](auto value) { text << value << ' ' << metric.units << ';'; }, metric.value);
  }
  return text.str();
}

TEST_F(ZeStandin, OnlyGroupsForLaunchesAreListed) {
  const auto groups = must(ze::metric_groups(plain()));
  ASSERT_THAT(groups, SizeIs(2));
  EXPECT_EQ(groups[1].name, "MemoryProfile");
  EXPECT_EQ(groups[1].metrics.at(0).name + " " + groups[1].metrics.at(0).units, "BytesRead bytes");
}

TEST_F(ZeStandin, ChosenMetricsAreOnTheRecordsUntilSwitchedOff) {
  Workbench bench(plain());
  auto list = bench.list();
  script().durations = {192, 384, 576, 768};
  must(ze::select_metrics(list, {"EuActive", "GpuCoreClocks"}));
  bench.launch(list);
  bench.launch(list);
  must(ze::select_metrics(list, {"BytesRead"}));
  bench.launch(list);
  must(ze::select_metrics(list, {}));
  bench.launch(list);
  EXPECT_THAT(bench.profiler.trace_table(), HasSubstr("scale  EuActive=87.5  GpuCoreClocks=384"));

  const auto records = bench.finish();
  EXPECT_EQ(metrics_of(records.at(0)), "EuActive=87.5 percent;GpuCoreClocks=192 cycles;");
  EXPECT_EQ(metrics_of(records.at(2)), "BytesRead=36864 bytes;");
  EXPECT_EQ(metrics_of(records.at(3)), "");
  EXPECT_THAT(durations_of(records), ElementsAre(10'000, 20'000, 30'000, 40'000));
  EXPECT_EQ(observed().active_metric_groups, 0U);
}

TEST_F(ZeStandin, MetricsComeByTileOrFromTheOlderCall) {
  const auto measure = [](ze_device_handle_t device) {
    Workbench bench(device);
    auto list = bench.list();
    must(ze::select_metrics(list, {"GpuCoreClocks"}, "MemoryProfile"));
    bench.launch(list);
    return metrics_of(bench.finish().at(0));
  };
  EXPECT_EQ(measure(tiled()), "GpuCoreClocks0=192 cycles;GpuCoreClocks1=193 cycles;");
  script().has_metrics_by_tile = false;
  EXPECT_EQ(measure(plain()), "GpuCoreClocks=192 cycles;");
}

TEST_F(ZeStandin, TwoTilesMeasureApartButNotBesideTheirGpu) {
  const auto tiles = must(ze::sub_devices(tiled()));
  const Workbench first(tiles.at(0));
  const Workbench second(tiles.at(1));
  const Workbench whole(tiled());
  std::array lists{first.list(), second.list(), whole.list()};
  must(ze::select_metrics(lists[0], {"EuActive"}));
  must(ze::select_metrics(lists[1], {"BytesRead"}));
  EXPECT_EQ(observed().active_metric_groups, 2U);
  EXPECT_THAT(must_fail(ze::select_metrics(lists[2], {"EuActive"})).message,
              HasSubstr("still measuring"));
}

TEST_F(ZeStandin, ARegularListMeasuresEachExecution) {
  Workbench bench(plain());
  auto list = bench.list(ze::ListKind::regular);
  must(ze::select_metrics(list, {"GpuCoreClocks"}));
  bench.launch(list);
  zeCommandListClose(list);
  script().durations = {192, 384, 576, 768};
  for (int i = 0; i < 4; ++i) must(ze::execute(bench.profiler, bench.queue, list));

  const auto records = bench.finish();
  EXPECT_THAT(durations_of(records), ElementsAre(10'000, 20'000, 30'000, 40'000));
  EXPECT_EQ(metrics_of(records[1]), "GpuCoreClocks=384 cycles;");
  EXPECT_EQ(metrics_of(records[3]), "GpuCoreClocks=768 cycles;");
}

TEST_F(ZeStandin, ABadChoiceSaysWhyAndTimingGoesOn) {
  Workbench bench(plain());
  auto list = bench.list();
  const auto refusal = [&](const std::vector<std::string>& names, std::string_view group = {}) {
    return must_fail(ze::select_metrics(list, names, group)).message;
  };
  EXPECT_THAT(refusal({"EuActiv"}), HasSubstr("no metric 'EuActiv'"));
  EXPECT_THAT(refusal({"EuActive"}, "Compute"), HasSubstr("no metric group 'Compute'"));
  EXPECT_THAT(refusal({"EuActive", "BytesRead"}),
              HasSubstr("EuActive is in ComputeBasic; BytesRead is in MemoryProfile"));

  const Workbench other_context(plain());
  auto other = other_context.list();
  must(ze::select_metrics(other, {"BytesRead"}));
  EXPECT_THAT(refusal({"EuActive"}), HasSubstr("still measuring the group MemoryProfile"));
  script().has_metrics = false;
  EXPECT_THAT(refusal({"EuActive"}), HasSubstr("ZET_ENABLE_METRICS=1"));

  bench.launch(list);
  EXPECT_THAT(durations_of(bench.finish()), ElementsAre(10'000));
}

}  // namespace
}  // namespace oclze::test
