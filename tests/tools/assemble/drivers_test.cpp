#include "base/text.hpp"
#include "tools/assemble/fixture.hpp"
#include "tools/inspect/on_each_gpu.hpp"

namespace oclze::test {
namespace {

class EditedCode : public OnEachGpu {
 protected:
  /// Loads a binary on a simulated GPU, and launches nothing. Each API's answer for the kernel's
  /// code goes to a file named after it.
  static int load(const std::string& binary, const std::string& on_gpu) {
    return run_forked([&] {
             must(system::simulate(must(system::find_simulated_gpu(on_gpu))));
             cl_device_id device = must(ocl::find_devices()).devices.at(0);
             const ocl::Context context = must(ocl::create_context(device));
             const auto program = ocl::build_from_binary(context, device, binary);
             ze_device_handle_t ze_device = must(ze::find_devices()).devices.at(0);
             const ze::Context ze_context = must(ze::create_context(ze_device));
             const auto module = ze::build_from_binary(ze_context, ze_device, binary);
             if (!program || !module) return (program ? 0 : 1) + (module ? 0 : 2);
             write("opencl", std::string(as_text(must(ocl::kernel_isa(
                                 must(ocl::create_kernel(*program, "juggler")), device)))));
             write("level-zero",
                   std::string(
                       as_text(must(ze::kernel_isa(must(ze::create_kernel(*module, "juggler")))))));
             return 0;
           })
        .status;
  }
};

TEST_P(EditedCode, ComesBackFromTheDriverThroughBothApis) {
  const fs::path folder = build(needs, "");
  const json before = kernels({folder, "--asm"})["juggler"];
  const std::string marker = "(W) mov (1|M0) r20.0<1>:ud 0x4B52414D:ud\n";
  write("k.asm", edited(before["asm"], "L0:\n", "L0:\n" + repeated(marker, 40)));
  const Outcome outcome = oclze({"assemble", folder, "--kernel", "juggler", "k.asm", "-o", "new"});
  ASSERT_EQ(outcome.status, 0) << outcome.err;

  const std::string binary = read("new");
  ASSERT_EQ(load(binary, gpu), 0);
  const std::string old_code = read(folder / "juggler.isa").substr(0, before["code_bytes"]);
  for (const char* api : {"opencl", "level-zero"}) {
    const std::string code = read(api);
    EXPECT_EQ(code.substr(12, 4) + code.substr((39 * 16) + 12, 4), "MARKMARK") << api;
    EXPECT_TRUE(code.substr(std::size_t{40} * 16, old_code.size()) == old_code) << api;
  }
  // The labels of the entries stand before the same instructions as they did.
  const json diff =
      oclze_json({"diff", folder / "program.bin", "new", "--asm", "--kernel", "juggler"});
  EXPECT_THAT(diff["kernels"][0]["asm"].get<std::string>(),
              testing::Not(testing::ContainsRegex("(^|\n)-")));
  EXPECT_EQ(load(binary, gpu == "dg2" || gpu == "mtl" ? "tgllp" : "dg2"), 3)
      << "another GPU must not rebuild it";
}

INSTANTIATE_TEST_SUITE_P(Simulated, EditedCode, testing::ValuesIn(configurations()),
                         [](const auto& each) { return each.param; });

}  // namespace
}  // namespace oclze::test
