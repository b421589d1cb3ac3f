#include "dump/dump.hpp"
#include "dump/sample_build.hpp"
#include "support/process.hpp"
#include "support/results.hpp"
#include "support/sandbox.hpp"

namespace oclze::test {
namespace {

class DumpSwitches : public testing::Test {
 protected:
  /// In a new process, where numbers start at 0 and nothing has been warned about.
  static Outcome dump_twice(const DumpSettings& settings = {}) {
    return run_forked([&] {
      must(configure_dump(settings));
      give_up_root();
      for (int i = 0; i < 2; ++i) dump::if_wanted([] { return dump::write(sample_build()); });
      return 0;
    });
  }

  void SetUp() override { fs::permissions(".", fs::perms::all); }

  Sandbox sandbox;
};

TEST_F(DumpSwitches, OffByDefault) {
  EXPECT_EQ(dump_twice().err, "");
  EXPECT_THAT(names_in("."), IsEmpty());
}

TEST_F(DumpSwitches, ALibrarysOwnVariableTurnsItOnAndKeepsTheOtherSettings) {
  const auto dump_with = [&](const char* value, const DumpSettings& settings) {
    sandbox.set("MY_DUMP", value);
    run_forked([&] {
      must(configure_dump(settings));
      must(add_dump_variable("MY_DUMP"));
      dump::if_wanted([] { return dump::write(sample_build()); });
      return 0;
    });
  };
  dump_with("0", {.directory = "off"});
  dump_with("1", {.enabled = false, .directory = "overruled"});
  dump_with(" Yes", {.directory = "on"});
  EXPECT_THAT(names_in("."), ElementsAre("on"));
}

TEST_F(DumpSwitches, TheFolderHasADefaultAndAVariable) {
  sandbox.set("OCLZE_JIT_DUMP", "on");
  dump_twice();
  sandbox.set("OCLZE_DUMP_DIR", "my dümps/a");
  dump_twice();
  EXPECT_THAT(names_in("oclze-dump/builds"), SizeIs(1));
  EXPECT_EQ(names_in("my dümps/a/builds"), names_in("oclze-dump/builds"));
}

TEST_F(DumpSwitches, OnednnFilesCountFromZeroAndSkipTakenNumbers) {
  sandbox.set("DNNL_JIT_DUMP", "1");
  write("dnnl_dump_gpu_add.1.bin", "someone else's");
  dump_twice();
  EXPECT_THAT(names_in("."), ElementsAre("dnnl_dump_gpu_add.0.bin", "dnnl_dump_gpu_add.1.bin",
                                         "dnnl_dump_gpu_add.2.bin"));
  EXPECT_EQ(read("dnnl_dump_gpu_add.1.bin"), "someone else's");
  EXPECT_EQ(read("dnnl_dump_gpu_add.2.bin"), "isa");
}

TEST_F(DumpSwitches, TheFirstVariableThatIsSetDecides) {
  sandbox.set("DNNL_JIT_DUMP", "1");
  sandbox.set("ONEDNN_JIT_DUMP", "0");
  dump_twice();
  EXPECT_THAT(names_in("."), IsEmpty());

  sandbox.set("DNNL_JIT_DUMP", "nonsense");
  sandbox.set("ONEDNN_JIT_DUMP", "Yes");
  EXPECT_EQ(dump_twice().err, "");
  EXPECT_THAT(names_in("."), SizeIs(2));
}

TEST_F(DumpSwitches, TheApiBeatsTheEnvironment) {
  sandbox.set("OCLZE_JIT_DUMP", "0");
  sandbox.set("OCLZE_DUMP_DIR", "from-environment");
  sandbox.set("ONEDNN_JIT_DUMP", "1");
  dump_twice({.enabled = true, .directory = "from-api", .onednn_files = false});
  EXPECT_THAT(names_in("."), ElementsAre("from-api"));
  EXPECT_EQ(must_fail(configure_dump({.directory = ""})).kind, ErrorKind::invalid_argument);
}

TEST_F(DumpSwitches, AReadOnlyFolderWarnsOnceAndSparesTheOtherForm) {
  fs::create_directory("locked");
  fs::permissions("locked", fs::perms::owner_read | fs::perms::owner_exec);
  const Outcome outcome =
      dump_twice({.enabled = true, .directory = "locked", .onednn_files = true});
  EXPECT_EQ(outcome.status, 0);
  EXPECT_EQ(outcome.err,
            "oclze: warning: the JIT dump is incomplete: cannot create the folder locked/builds: "
            "Permission denied\n");
  EXPECT_EQ(read("dnnl_dump_gpu_add.0.bin"), "isa");
}

}  // namespace
}  // namespace oclze::test
