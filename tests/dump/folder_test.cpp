#include "dump/folder.hpp"
#include <sys/resource.h>

#include <cstdio>
#include <thread>

#include <nlohmann/json.hpp>

#include "dump/sample_build.hpp"
#include "support/process.hpp"
#include "support/results.hpp"
#include "support/sandbox.hpp"

namespace oclze::test {
namespace {

using dump::store_build;
using nlohmann::json;

class DumpFolder : public testing::Test {
 protected:
  static json only_manifest() {
    return json::parse(read(only_entry("d/builds") / "manifest.json"));
  }

  Sandbox sandbox;
  dump::Build build = sample_build();
};

TEST_F(DumpFolder, TheManifestLinksEveryFile) {
  must(store_build("d", build));
  const fs::path folder = only_entry("d/kernels/add");
  const json manifest = json::parse(read(folder / "manifest.json"));
  EXPECT_EQ(manifest["version"], 1);
  EXPECT_EQ(manifest["id"], folder.filename().native());
  EXPECT_EQ(manifest["build_ns"], 1234);
  EXPECT_EQ(manifest["device"]["driver_version"], "1.2");
  EXPECT_EQ(read(folder / manifest["input"].get<std::string>()), "kernel void add() {}");
  EXPECT_EQ(read(folder / manifest["log"].get<std::string>()), "a warning");
  EXPECT_EQ(read(folder / manifest["binary"].get<std::string>()), "bin");

  const json& kernel = manifest["kernels"][0];
  EXPECT_EQ(read(folder / kernel["isa"].get<std::string>()), "isa");
  EXPECT_EQ(kernel["simd"], 16);
  EXPECT_EQ(kernel["spill_bytes"], 0);
  EXPECT_TRUE(kernel.at("grf").is_null());
}

TEST_F(DumpFolder, TheSameBuildIsStoredOnceAndItsBinaryNotFetchedAgain) {
  must(store_build("d", build));
  build.log = "/tmp/another-run.cl";
  build.duration_ns = 99;
  build.fetch_binary = []() -> Result<Bytes> { throw std::logic_error("fetched again"); };
  must(store_build("d", build));
  EXPECT_EQ(only_manifest()["build_ns"], 1234);
}

TEST_F(DumpFolder, WhateverChangesTheCodeGetsItsOwnEntry) {
  write("a.h", "1");
  const std::function<void()> changes[] = {
      [&] { build.input.options = "-DN=2"; },
      [&] { build.input.bytes = std::string_view("#include \"a.h\""); },
      [&] { write("a.h", "2"); },
      [&] {
        build.input.constants = {{1, 5}};
      },
      [&] {
        build.input.constants = {{1, 6}};
      },
      [&] { build.device.name = "Another GPU"; },
      [&] { build.device.driver_version = "1.3"; },
      [&] { build.kernels[0].isa->push_back(0); },
  };
  must(store_build("d", build));
  std::size_t expected = 1;
  for (const auto& change : changes) {
    change();
    must(store_build("d", build));
    EXPECT_THAT(names_in("d/kernels/add"), SizeIs(++expected));
  }
}

TEST_F(DumpFolder, TheBinaryDecidesWhereHeadersAndIsaAreUnknown) {
  build.input.bytes = std::string_view("#include HEADER");
  build.kernels[0].isa.reset();
  must(store_build("d", build));
  must(store_build("d", build));
  EXPECT_EQ(only_manifest()["includes_complete"], false);
  build.fetch_binary = []() -> Result<Bytes> { return Bytes{1}; };
  must(store_build("d", build));
  EXPECT_THAT(names_in("d/builds"), SizeIs(2));
}

TEST_F(DumpFolder, NamesAndOptionsStayText) {
  const std::string name = "../../\"evil\"\n" + std::string(400, 'x');
  build.kernels[0].name = name;
  build.input.options = "-I \"caf\xe9\\\"\t-DÜ";
  must(store_build("d", build));
  EXPECT_THAT(names_in("."), ElementsAre("d"));
  EXPECT_EQ(only_manifest()["kernels"][0]["name"], name);
  EXPECT_EQ(only_manifest()["options"], "-I \"caf\uFFFD\\\"\t-DÜ");
  EXPECT_EQ(read(only_entry(only_entry("d/kernels")) / "options.txt"), build.input.options);
}

TEST_F(DumpFolder, ProcessesShareIt) {
  const auto store_twenty = [&] {
    for (int i = 0; i < 20; ++i) {
      const std::string options = "-DN=" + std::to_string(i);
      build.input.options = options;
      must(store_build("d", build));
    }
    return 0;
  };
  std::vector<std::jthread> launchers(4);
  for (auto& launcher : launchers) {
    launcher = std::jthread([&] { EXPECT_EQ(run_forked(store_twenty).status, 0); });
  }
  launchers.clear();
  EXPECT_THAT(names_in("d/builds"), SizeIs(20));
  for (const auto& id : names_in("d/builds")) {
    EXPECT_THAT(names_in("d/kernels/add/" + id), SizeIs(6));
  }
}

TEST_F(DumpFolder, RunningOutOfSpaceLeavesNothingBehind) {
  build.kernels[0].isa = Bytes(100'000);
  const Outcome outcome = run_forked([&] {
    const rlimit small{50'000, 50'000};
    setrlimit(RLIMIT_FSIZE, &small);
    std::fputs(must_fail(store_build("d", build)).message.c_str(), stdout);
    return 0;
  });
  EXPECT_EQ(outcome.status, 0);
  EXPECT_THAT(outcome.out, HasSubstr("cannot write in d/builds: File too large"));
  EXPECT_THAT(names_in("d/builds"), IsEmpty());
}

TEST_F(DumpFolder, AWriterThatDiedBeforeLinkingIsMadeUpFor) {
  must(store_build("d", build));
  fs::remove_all("d/kernels");
  must(store_build("d", build));
  EXPECT_EQ(read(only_entry("d/kernels/add") / "add.isa"), "isa");
}

}  // namespace
}  // namespace oclze::test
