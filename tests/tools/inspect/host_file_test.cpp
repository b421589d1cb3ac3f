// Files that describe images as the SYCL compiler does, made with the C compiler. tests/clients has
// that compiler's own.
#include <fmt/format.h>

#include "tools/inspect/fixture.hpp"

namespace oclze::test {
namespace {

class HostFile : public Inspect {
 protected:
  /// Makes "host" with an image of needs.cl's SPIR-V, and one of its code for tgllp.
  static void make(int version, const char* kind) {
    ocloc("image", {"-device", "tgllp"});
    write("host.c", fmt::format(R"(
        #define IMAGE(name, file) extern const char name[], name##_end[]; \
          __asm__(".section .rodata\n" #name ": .incbin \"" file "\"\n" #name "_end:\n.text");
        #pragma GCC visibility push(hidden)
        IMAGE(spirv, "image.spv") IMAGE(native, "image")
        const struct {{ const char* name; void* value; long type, size; }} properties[] = {{{{"sycl-grf-size", 0, 1, 256}}}};
        const void* const sets[] = {{"SYCL/misc properties", properties, properties + 1}};
        const struct {{ short version; char kind, format; const void* pointers[11]; }} images[] = {{
          {{{0}, 4, 2, {{"spir64", "-ftarget-register-alloc-mode=pvc:-DX", "", {1} spirv, spirv_end, 0, 0, sets, sets + 3}}}},
          {{{0}, 4, 1, {{"spir64_gen", "", "", {1} native, native_end}}}},
          {{{0}, 4, 1, {{"spir64_x86_64", "", "", {1} native, native_end}}}}}};
        int main() {{ return 0; }})",
                                version, version < 3 ? "0, 0," : ""));
    const Outcome made = run({"cc", kind, "-fPIC", "host.c", "-o", "host"});
    ASSERT_EQ(made.status, 0) << made.err;
  }
};

TEST_F(HostFile, EachKindOfFileAndOfDescriptorListsItsKernels) {
  for (const auto& [version, kind] : {std::pair(2, "-no-pie"), {3, "-shared"}, {2, "-c"}}) {
    make(version, kind);
    const Outcome outcome = oclze({"inspect", "host", "--kernel", "lean"});
    EXPECT_THAT(outcome.out, testing::MatchesRegex(".*Name\ntgllp +32 .* lean\nspirv +- .* lean\n"))
        << kind;
    EXPECT_THAT(outcome.err, HasSubstr("the code for spir64_x86_64 is left out"));
  }
}

TEST_F(HostFile, SpirvIsCompiledWithTheImagesOptionsAndOnlyAsFarAsNeeded) {
  make(2, "-shared");
  sandbox.set("IGC_ShaderDumpEnable", "1");
  sandbox.set("IGC_DumpToCustomDir", fs::absolute("listings"));
  const json lean = kernels({"host", "--target", "dg2", "--kernel", "lean"})["lean"];
  EXPECT_EQ(lean["grf"], 256);
  EXPECT_EQ(lean["options"], "-ze-opt-large-register-file");
  EXPECT_EQ(run({"sh", "-c", "cat listings/*.asm | grep '^//.kernel' | sort -u"}).out,
            "//.kernel lean\n");
  EXPECT_EQ(kernels({"host", "--target", "tgllp", "--kernel", "lean"})["lean"]["options"], json());
}

TEST_F(HostFile, WhatCannotBeReadIsNamed) {
  EXPECT_THAT(refusal({"/bin/sh"}), HasSubstr("holds no Intel GPU code"));
  make(4, "-shared");
  EXPECT_THAT(refusal({"host"}), HasSubstr("in version 4, and this oclze knows up to 3"));
  make(2, "-shared");
  std::string file = read("host");
  write("cut", file.substr(0, file.size() / 2));
  EXPECT_THAT(refusal({"cut"}), HasSubstr("cut short"));
  write("damaged", file.replace(file.find("\x03\x02\x23\x07") + 20, 4, 4, '\0'));
  EXPECT_THAT(refusal({"damaged"}),
              HasSubstr("image 1: its SPIR-V is cut short or damaged at byte 20"));
}

}  // namespace
}  // namespace oclze::test
