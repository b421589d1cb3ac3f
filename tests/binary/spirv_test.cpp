#include "binary/spirv_reach.hpp"
#include "binary/spirv_signature.hpp"
#include "support/process.hpp"
#include "support/results.hpp"
#include "support/sandbox.hpp"

namespace oclze::test {
namespace {

std::string spirv_of(const char* source) {
  const Sandbox sandbox;
  write("k.cl", source);
  run({"ocloc", "compile", "-q", "-file", "k.cl", "-device", "tgllp", "-spv_only",
       "-output_no_suffix", "-options", "-cl-std=CL2.0"});
  return read("k.spv");
}

TEST(SpirvSignature, HasEachParametersKindSizeAndElement) {
  const std::string module = spirv_of(R"(
      typedef struct { char a; float3 b; short c[3]; } Mixed;
      typedef struct { float re, im; } Complex;
      kernel void k(global Complex* a, local int* b, Mixed c, short3 d, global Mixed* e, read_only image2d_t f) {
        a->re = *b + c.b.x + d.x + e->a + get_image_width(f);
      })");
  std::vector<std::string> described;
  const auto signature = binary::spirv_signature(module, "k");
  for (const auto& [info, size] : signature.value())
    described.push_back(std::string(to_string(info.kind)) + ' ' + std::to_string(size) + ' ' +
                        info.type_name.value_or("-"));
  EXPECT_THAT(described,
              ElementsAre("global pointer 8 float*", "local pointer 8 int*", "structure 48 -",
                          "vector 8 -", "global pointer 8 -", "image 8 -"));
  EXPECT_FALSE(binary::spirv_signature(module, "other"));
}

TEST(SpirvReach, FollowsCallsAndKeepsKernelsApart) {
  const std::string module = spirv_of(R"(
      global int total;
      __attribute__((noinline)) int lane(void) { return get_local_id(0); }
      kernel void free(global int* a) { a[get_global_id(0)] = get_global_size(0); }
      kernel void calls(global int* a) { a[0] = lane(); }
      kernel void shares(global int* a, local int* b) { *b = 1; a[0] = b[a[1]]; }
      kernel void votes(global int* a) { a[0] = work_group_any(a[1]); }
      kernel void draws(global int* a) { a[atomic_inc(a)] = 1; }
      kernel void claims(global atomic_flag* f, global int* a) { a[0] = atomic_flag_test_and_set(f); }
      kernel void counts(global int* a) { a[0] = ++total; })");
  EXPECT_FALSE(binary::spirv_reach(module, "free").depends_on_group);
  EXPECT_FALSE(binary::spirv_reach(module, "free").has_program_variables);
  EXPECT_TRUE(binary::spirv_reach(module, "counts").has_program_variables);
  for (const char* kernel : {"calls", "shares", "votes", "draws", "claims", "absent"})
    EXPECT_TRUE(binary::spirv_reach(module, kernel).depends_on_group) << kernel;
}

}  // namespace
}  // namespace oclze::test
