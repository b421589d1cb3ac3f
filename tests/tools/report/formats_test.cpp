#include <nlohmann/json.hpp>

#include "exports/export.hpp"
#include "recording/model.hpp"
#include "report/summary.hpp"
#include "trace/sample.hpp"

namespace oclze::test {
namespace {

using nlohmann::json;

report::Summary summary(recording::Grouping grouping = {}) {
  return must(recording::summarize("r", grouping));
}

TEST_F(SampleRecording, JsonHasExactFiguresAndSetsAColdLaunchApart) {
  add("cheap", 2000, 1'000'000);
  for (int i = 0; i < 3; ++i) add("cheap", 2000, 10);
  add("_ZTSN3app6GemmOpIfLi4EEE", 2000, 500);
  begin({.name = "stuck"});
  begin({.activity = trace::Activity::transfer,
         .name = "read",
         .direction = trace::Direction::to_host},
        4000)
      .set_times({0, 0, 0, 1000});

  const json report = json::parse(report::summary_json(summary()));
  EXPECT_EQ(report["kernels"][0]["name"], "app::GemmOp<float, 4>");
  const json& cheap = report["kernels"][1];
  EXPECT_EQ(cheap["total_ns"], 1'000'030);
  EXPECT_EQ(cheap["cold_ns"], 1'000'000);
  EXPECT_EQ(cheap["median_ns"], 10);
  EXPECT_EQ(cheap["total_submitted_ns"], 80);
  EXPECT_TRUE(report["kernels"][2].at("total_ns").is_null());
  EXPECT_EQ(report["unfinished"], json::parse(R"([{"name": "stuck", "count": 1}])"));
  EXPECT_EQ(report["transfers"][0]["bytes_per_second"], 4e9);
  EXPECT_THAT(report::summary_text(summary({.by_shape = true})), HasSubstr("cheap [64x2 / 8x1]"));
}

TEST_F(SampleRecording, TheCsvHasTheSameColumnsWhateverItHolds) {
  add("k", 2000, 5);
  begin({.activity = trace::Activity::transfer,
         .name = "read",
         .direction = trace::Direction::to_host},
        4000);
  const auto by_shape = summary({.by_shape = true});
  std::string csv = report::summary_csv(by_shape);
  EXPECT_EQ(
      csv.replace(csv.find(by_shape.rows[0].variant->id), 16, "ID"),
      "kind,name,calls,timed,total_ns,min_ns,mean_ns,median_ns,p99_ns,max_ns,cold_ns,unfinished,"
      "bytes,direction,estimated,margin_ns,global,local,tile,total_queued_ns,total_submitted_ns,"
      "variant,label,device\n"
      "kernel,k,1,1,5,5,5,5,5,5,,0,,,false,,64x2,8x1,,10,20,ID,,GPU\n"
      "transfer,read,1,0,,,,,,,,1,4000,to_host,false,,,,,,,,,\n");
}

TEST_F(SampleRecording, NamesStayText) {
  add("=cmd(\"a,b\")\x1b[2J\n\xff", 2000, 1);
  EXPECT_THAT(report::summary_csv(summary()),
              HasSubstr(R"(kernel,"'=cmd(""a,b"")\x1b[2J\x0a\xff",1,1,1,)"));
  EXPECT_THAT(report::summary_text(summary()) + report::summary_pti(summary()),
              Not(HasSubstr("\x1b")));
  EXPECT_EQ(json::parse(report::summary_json(summary()))["kernels"][0]["name"],
            "=cmd(\"a,b\")\x1b[2J\n\uFFFD");
}

TEST_F(SampleRecording, PtiTablesKeepTheirColumnsAndHaveNoNan) {
  begin({.api = Api::level_zero, .name = "GEMM"}).set_times({2000, 2000, 2010, 2410});
  EXPECT_EQ(report::summary_pti(summary()), R"(
=== Device Timing Results: ===

Total Execution Time (ns):                 1410
   Total Device Time (ns):                  400

    Kernel,       Calls,           Time (ns),    Time (%),        Average (ns),            Min (ns),            Max (ns)
      GEMM,           1,                 400,      100.00,                 400,                 400,                 400


=== Kernel Submission Results: ===

Total Execution Time (ns):                 1410
   Total Device Time (ns):                  400

    Kernel,       Calls,         Append (ns),  Append (%),         Submit (ns),  Submit (%),        Execute (ns), Execute (%),
      GEMM,           1,                   0,        0.00,                  10,      100.00,                 400,      100.00,

)");
}

TEST_F(SampleRecording, OverlappingWorkGetsLanesAndEachLaunchAFlow) {
  add("a", 2000, 1000);
  add("b\"", 2500, 1000);
  add("c", 3000, 1500);
  add("earlier", 1500, 500);
  must(exports::export_recording("r", "t.json"));

  std::map<std::string, json> slices;
  std::map<std::string, int> phases;
  const json timeline = json::parse(read("t.json"));
  for (const json& event : timeline["traceEvents"]) {
    ++phases[event["ph"]];
    if (event.value("cat", "") == "kernel") slices[event["name"]] = event;
  }
  EXPECT_NE(slices["a"]["tid"], slices["b\""]["tid"]);
  EXPECT_EQ(slices["a"]["tid"], slices["c"]["tid"]);
  EXPECT_EQ(slices["a"]["tid"], slices["earlier"]["tid"]);
  EXPECT_EQ(slices["c"]["ts"], 2.0);
  EXPECT_EQ(slices["c"]["dur"], 1.5);
  EXPECT_EQ(slices["c"]["args"]["global"], "64x2");
  EXPECT_THAT((std::array{phases["s"], phases["f"]}), ElementsAre(4, 4));
  EXPECT_THAT(must_fail(exports::export_recording("r", "absent/t.json")).message,
              HasSubstr("cannot write"));
}

}  // namespace
}  // namespace oclze::test
