#include "tools/commands/fixture.hpp"

namespace oclze::test {
namespace {

using testing::ContainsRegex;

TEST_F(Command, DoctorPassesAHealthyInstall) {
  sandbox.set("OCL_ICD_VENDORS", "pocl.icd");
  const Outcome outcome = oclze({"doctor"});
  EXPECT_EQ(outcome.status, 0);
  EXPECT_THAT(outcome.out, AllOf(ContainsRegex("ok +/etc/OpenCL/vendors/pocl.icd .* loads"),
                                 HasSubstr("honours OPENCL_LAYERS"), HasSubstr("/dev/dri")));
}

TEST_F(Command, DoctorAndRunNameAnInstallPathThatLoadersCannotTake) {
  sandbox.set("OCL_ICD_VENDORS", "pocl.icd");
  for (const std::string part : {":", "$LIB", ";"}) {
    const fs::path copy = sandbox.folder() / ("a " + part) / "oclze";
    fs::create_directory(copy.parent_path());
    fs::copy_file(OCLZE_COMMAND, copy);
    fs::create_symlink(fs::path(OCLZE_COMMAND).parent_path() / "layers",
                       copy.parent_path() / "layers");
    const auto names_it = HasSubstr("loaders cannot take the '" + part + "'");
    EXPECT_THAT(run({copy, "doctor"}).out, AllOf(names_it, Not(HasSubstr("CUDA"))));
    EXPECT_THAT(run({copy, "run", "--", "true"}).err, names_it);
  }
}

TEST_F(Command, DoctorSaysWhyPoclHasNoDevice) {
  sandbox.set("OCL_ICD_VENDORS", "pocl.icd");
  sandbox.set("POCL_CACHE_DIR", "/dev/null/cache");
  EXPECT_THAT(oclze({"doctor"}).out, HasSubstr("cannot write its cache"));
}

TEST_F(Command, DoctorNamesAMissingLoader) {
  break_loader("libOpenCL.so.1");
  EXPECT_THAT(oclze({"doctor"}).out, AllOf(ContainsRegex("problem +no OpenCL loader"),
                                           HasSubstr("install ocl-icd-libopencl1")));
}

TEST_F(Command, DoctorSaysWhyEachDriverFails) {
  sandbox.set("OCL_ICD_VENDORS", sandbox.folder());
  EXPECT_THAT(oclze({"doctor"}).out, HasSubstr("there is no .icd file"));

  write("gone.icd", "/nowhere/libgone.so\n");
  write("other.icd", "libm.so.6\n");
  write("crash.icd", CRASHING_LIBRARY);
  write("empty.icd", "\n");
  write("windows.icd", OCL_STANDIN_PATH "\r\n");
  const Outcome outcome = oclze({"doctor"});
  EXPECT_EQ(outcome.status, 0);
  for (const char* line : {"gone.icd[^\n]*No such file", "other.icd[^\n]*no OpenCL driver",
                           "crash.icd[^\n]*it crashes: Segmentation fault",
                           "empty.icd: the file is empty", "windows.icd[^\n]*\n[^\n]*Unix line"}) {
    EXPECT_THAT(outcome.out, ContainsRegex(line));
  }
}

TEST_F(Command, DoctorNoticesALoaderThatIgnoresLayers) {
  use_ocl_standin("cpu");
  sandbox.set("LD_LIBRARY_PATH", LAYERLESS_LOADER_DIR);
  EXPECT_THAT(oclze({"doctor"}).out,
              ContainsRegex("note +the loader ignores OPENCL_LAYERS, .* gives programs /usr/"));
}

}  // namespace
}  // namespace oclze::test
