#include "tools/inspect/fixture.hpp"

namespace oclze::test {
namespace {

TEST_F(Inspect, ARecordingJoinsLaunchesToCodeAndSpillsStandOut) {
  record("r", "tgllp", "-DLIVE=80");
  auto found = kernels({"r"});
  EXPECT_EQ(found["lean"]["calls"], 1);
  EXPECT_EQ(found["lean"]["share"], nullptr);
  EXPECT_EQ(found["lean"]["grf"], 128);  // This driver does not say, but its binary does.
  EXPECT_EQ(found["tiled"]["calls"], 0);
  EXPECT_EQ(found["tiled"]["occupancy_limit"], "local_memory");
  EXPECT_THAT(oclze({"inspect", "r"}).out,
              AllOf(testing::ContainsRegex("\n! +tgllp +32 +128 [^\n]* juggler\n"),
                    HasSubstr("! juggler on tgllp spills ")));

  const fs::path build = only_entry("r/dump/builds");
  for (const fs::path& part : {fs::path("r/dump"), build, build / "juggler.isa"}) {
    EXPECT_EQ(kernels({part})["juggler"]["spill_bytes"], found["juggler"]["spill_bytes"]) << part;
  }
  for (const char* file : {"juggler.isa", "program.bin"}) {
    std::string bytes = read(build / file);
    bytes[bytes.size() / 2] ^= 1;
    write(build / file, bytes);
    EXPECT_THAT(refusal({"r"}), HasSubstr(file + std::string(" is damaged")));
  }
  fs::resize_file(build / "manifest.json", 100);
  EXPECT_THAT(refusal({"r"}), HasSubstr("manifest.json is damaged"));
  write(build / "manifest.json", R"({"version": 2})");
  EXPECT_THAT(refusal({"r"}), HasSubstr("has format version 2"));
}

TEST_F(Inspect, WhatACpuOrAnUndumpedRunDoesNotGiveIsUnknown) {
  sandbox.set("OCL_ICD_VENDORS", "pocl.icd");
  oclze({"run", "-o", "dumped", "--dump", "--", OCL_APP, "plain"});
  oclze({"run", "-o", "undumped", "--", OCL_APP, "plain"});
  for (const char* folder : {"dumped", "undumped"}) {
    auto found = kernels({folder, "--asm"});
    for (const char* key : {"grf", "spill_bytes", "instructions", "occupancy", "asm"})
      EXPECT_EQ(found["add"].at(key), nullptr) << key;
    EXPECT_NEAR(found["add"]["share"].get<double>() + found["add2"]["share"].get<double>(), 1,
                1e-9);
  }
  EXPECT_THAT(oclze({"inspect", "undumped"}).err, HasSubstr("oclze run --dump"));
}

TEST_F(Inspect, LevelZeroBuildsHaveATargetThoughTheDriverNamesNone) {
  oclze({"run", "-o", "r", "--dump", "--simulate", "dg2", "--", ZE_LAUNCH});
  const json saxpy = kernels({"r", "--asm"})["saxpy"];
  EXPECT_EQ(saxpy.at("target"), "dg2");
  EXPECT_EQ(saxpy["calls"], 20);
  EXPECT_THAT(saxpy["asm"], HasSubstr("EOT"));
}

TEST_F(Inspect, SourceAndSpirvAreCompiledForEachTarget) {
  const json found = oclze_json({"inspect", needs, "--target", "TGLLP, dg2", "--options",
                                 "-DLIVE=80", "--kernel", "jug*"})["kernels"];
  ASSERT_THAT(found, SizeIs(2));
  EXPECT_EQ(found[0]["target"], "tgllp");
  EXPECT_EQ(found[1]["architecture"], "Xe-HPG");
  EXPECT_GT(found[1]["spill_bytes"], 0);
  EXPECT_EQ(kernels({OCLZE_SOURCE_DIR "/tests/support/kernels.spv", "--target",
                     "pvc"})["reverse"]["slm_bytes"],
            256);
  EXPECT_THAT(refusal({needs}), HasSubstr("--target dg2"));
}

TEST_F(Inspect, ASourceAsEditorsSaveItCompilesLikeACleanOne) {
  write("clean/k.cl", "#include \"n.h\"\nkernel void k(global int* p) { \\\n p[0] = N; }\n");
  write("clean/n.h", "#define N 3\n");
  write("d\xC3\xA9j\xC3\xA0 \"vu\" -DX/my k.CL",
        "\xEF\xBB\xBF#include \"n.h\"\r\nkernel void k(global int* p) { \\\r\n p[0] = N; }");
  write("d\xC3\xA9j\xC3\xA0 \"vu\" -DX/n.h", "\xEF\xBB\xBF#define N 3\r\n");
  EXPECT_EQ(kernels({"d\xC3\xA9j\xC3\xA0 \"vu\" -DX/my k.CL", "--target", "tgllp"}),
            kernels({"clean/k.cl", "--target", "tgllp"}));

  write("wide.cl", std::string("\xFF\xFEk\0e\0", 6));
  EXPECT_THAT(refusal({"wide.cl", "--target", "tgllp"}), HasSubstr("UTF-16"));
  write("bad one.cl", "\nkernel void k() { oops; }");
  EXPECT_THAT(refusal({"bad one.cl", "--target", "tgllp"}), HasSubstr("bad one.cl:2:19: error"));
}

TEST_F(Inspect, AMissingOrOldToolIsNamedAndTheRestStillPrints) {
  const Outcome partly = oclze({"inspect", needs, "--target", "tgllp", "--target", "nonesuch"});
  EXPECT_EQ(partly.status, 1);
  EXPECT_THAT(partly.out, HasSubstr("juggler"));
  EXPECT_THAT(partly.err, HasSubstr("does not know the GPU 'nonesuch'"));

  ocloc("zebin", {"-device", "dg2", "--format", "zebin"});
  std::string newer = read("zebin");
  const std::string product("IntelGT\0\xF6\x04", 10);
  write("newer", newer.replace(newer.find(product) + 8, 2, "\x14\x05"));
  const Outcome too_old = oclze({"inspect", "newer", "--asm"});
  EXPECT_THAT(too_old.out, HasSubstr("ptl"));
  EXPECT_THAT(too_old.err, HasSubstr("iga64 is too old for Xe3-LPG"));

  sandbox.set("PATH", "/nowhere");
  const Outcome missing = oclze({"inspect", "zebin", "--asm"});
  EXPECT_EQ(missing.status, 0);
  EXPECT_THAT(missing.out, HasSubstr("juggler"));
  EXPECT_THAT(missing.err,
              HasSubstr("iga64 is not on the PATH; on Debian 12 it is in libigc-tools"));
  EXPECT_THAT(refusal({needs, "--target", "dg2"}), HasSubstr("ocloc is not on the PATH"));
}

TEST_F(Inspect, AFatBinaryHasEachOfItsTargets) {
  ocloc("fat", {"-device", "tgllp,skl"});
  EXPECT_THAT(oclze_json({"inspect", "fat"})["kernels"], SizeIs(8));
  EXPECT_EQ(kernels({"fat", "--target", "skl"})["lean"]["architecture"], "Gen9");
  EXPECT_EQ(kernels({"fat", "--target", "Xe-LP"})["lean"]["target"], "tgllp");
  EXPECT_THAT(refusal({"fat", "--target", "dg2"}), HasSubstr("only for skl, tgllp"));
  EXPECT_THAT(refusal({"fat", "--kernel", "Jugler"}), HasSubstr("the nearest are juggler, "));
}

TEST_F(Inspect, AFatBinarysMemberGoesByAnyNameThatOclocKnows) {
  ocloc("fat", {"-device", "tgllp,dg1,acm-g10,acm-g11"});
  for (const auto& [name, version] : {std::pair("dg1", "12.10.0"),
                                      {"tgllp", "12.0.0"},
                                      {"ATS-M150", "12.55.8"},
                                      {"dg2-g11", "12.56.5"},
                                      {"12.56.5", "12.56.5"}}) {
    const json found =
        oclze_json({"inspect", "fat", "--target", name, "--kernel", "lean"})["kernels"];
    ASSERT_THAT(found, SizeIs(1)) << name;
    EXPECT_EQ(found[0]["ip_version"], version);
  }
  EXPECT_THAT(oclze({"inspect", "fat", "--target", "dg2"}).out,
              AllOf(HasSubstr("lean [12.55.8]"), HasSubstr("lean [12.56.5]")));
  EXPECT_THAT(refusal({"fat", "--target", "acm-g12"}), HasSubstr("12.55.8, 12.56.5"));
}

TEST_F(Inspect, AFatBinaryInADumpGivesTheMemberThatRan) {
  ocloc("fat", {"-device", "skl,tgllp,acm-g10"});
  oclze({"run", "-o", "r", "--dump", "--simulate", "tgllp", "--", OCL_BUILDS_APP, "load", "fat"});
  auto ran = kernels({"r"});
  auto member = kernels({"fat", "--target", "tgllp"});
  ASSERT_THAT(ran, SizeIs(4));
  for (const char* key : {"target", "instructions", "private_bytes", "spill_bytes"})
    EXPECT_EQ(ran["hoarder"][key], member["hoarder"][key]) << key;
}

TEST_F(Inspect, AnOlderManifestsRawAnswerIsNoSpill) {
  record("r", "tgllp");
  const fs::path path = only_entry("r/dump/builds") / "manifest.json";
  json manifest = json::parse(read(path));
  for (json& kernel : manifest["kernels"]) {
    kernel["spill_bytes"] = kernel["driver_spill_bytes"];
    kernel["private_bytes"] = 0;
    kernel.erase("driver_spill_bytes");
  }
  for (const json& binary : {manifest["binary"], json()}) {
    manifest["binary"] = binary;
    write(path, manifest.dump());
    const json hoarder = kernels({"r"})["hoarder"];
    EXPECT_EQ(hoarder["spill_bytes"], 0);
    EXPECT_GT(hoarder["driver_spill_bytes"], 0);
    EXPECT_EQ(hoarder["private_bytes"], hoarder["driver_spill_bytes"]);
  }
}

TEST_F(Inspect, ASpillBehindALargePrivateArrayIsNotCalledNone) {
  const std::string source = read(OCLZE_SOURCE_DIR "/tests/tools/inspect/hoarding_juggler.cl");
  write("old.cl", "#define LIVE 4\n" + source);
  write("new.cl", "#define LIVE 90\n" + source);
  EXPECT_EQ(kernels({"old.cl", "--target", "tgllp"})["both"]["spill_bytes"], 0);
  EXPECT_NE(kernels({"new.cl", "--target", "tgllp"})["both"]["spill_bytes"], 0);
  EXPECT_EQ(oclze({"diff", "old.cl", "new.cl", "--target", "tgllp", "--fail-on", "spills"}).status,
            1);
}

TEST_F(Inspect, TheHeaderBesideASourceBeatsTheWorkingFolders) {
  for (const char* include : {"\"n.h\"", "<n.h>"}) {
    const std::string source =
        std::string("#include ") + include +
        "\nkernel void k(global int* p) { local int s[N]; s[p[0]] = 1; p[1] = s[p[2]]; }";
    for (const char* file : {"k.cl", "same/k.cl", "other/k.cl"}) write(file, source);
    for (const char* file : {"n.h", "same/n.h"}) write(file, "#define N 256\n");
    write("other/n.h", "#define N 512\n");
    EXPECT_EQ(kernels({"other/k.cl", "--target", "tgllp"})["k"]["slm_bytes"], 2048) << include;
    EXPECT_THAT(oclze({"diff", "k.cl", "same/k.cl", "--target", "tgllp"}).out,
                HasSubstr("1 unchanged"));
  }
}

TEST_F(Inspect, BareIsaIsDisassembledForThePlatformThatItFits) {
  sandbox.set("DNNL_JIT_DUMP", "1");
  oclze({"simulate", "dg2", "--", OCL_LAUNCH});
  const std::string file = "dnnl_dump_gpu_saxpy.0.bin";
  const json saxpy = kernels({file})["saxpy"];
  EXPECT_GT(saxpy.at("instructions"), 10);
  for (const char* key : {"target", "simd", "spill_bytes"}) EXPECT_EQ(saxpy[key], nullptr) << key;
  const json told = kernels({file, "--asm", "--target", "dg2"})["saxpy"];
  EXPECT_THAT(told["asm"], HasSubstr("EOT"));
  EXPECT_EQ(kernels({".", "--asm"})["saxpy"]["asm"], told["asm"]);

  write("notes.txt", "1234567812345678");
  EXPECT_THAT(refusal({"notes.txt"}), HasSubstr("it is not a zebin"));
  EXPECT_THAT(refusal({"nothing"}), HasSubstr("No such file"));
  fs::resize_file("notes.txt", std::uintmax_t{1} << 30);
  EXPECT_THAT(refusal({"notes.txt"}), HasSubstr("larger than the limit"));
}

TEST_F(Inspect, AChangeThatAddsASpillTripsTheGateAndNothingElseDoes) {
  record("old", "dg2");
  record("same", "dg2");
  record("new", "dg2", "-DLIVE=80");
  const auto gated = [](const char* before, const char* after) {
    return oclze({"diff", before, after, "--fail-on", "spills"});
  };
  const Outcome same = gated("old", "same");
  EXPECT_EQ(same.status, 0);
  EXPECT_EQ(same.out, "Kernels: 0 added, 0 removed, 0 changed, 4 unchanged\n");
  for (const char* gate : {"time:5", "total:5"}) {
    const Outcome untimed = oclze({"diff", "old", "same", "--fail-on", gate});
    EXPECT_EQ(untimed.status, 1);
    EXPECT_THAT(untimed.err, HasSubstr("has nothing to go by"));
  }

  const Outcome worse = gated("old", "new/dump");
  EXPECT_EQ(worse.status, 1);
  EXPECT_THAT(worse.out, AllOf(HasSubstr("options: '' -> '-DLIVE=80'"), HasSubstr("spill: 0 -> ")));
  EXPECT_THAT(worse.err, HasSubstr("failing, since juggler spills "));
  EXPECT_EQ(gated("new", "old").status, 0);
  EXPECT_EQ(gated("old", "new/dump/kernels/juggler").status, 1);
  EXPECT_EQ(gated("old", "same/dump/kernels/juggler").status, 0);
  EXPECT_EQ(oclze_json({"diff", "old", "new"})["kernels"][1]["status"], "changed");
  EXPECT_EQ(oclze({"diff", "old", "new", "--fail-on", "time"}).status, 2);
}

}  // namespace
}  // namespace oclze::test
