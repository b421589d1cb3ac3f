#include "ze/module_inputs.hpp"

#include <cstring>

#include "base/text.hpp"
#include "binary/spirv.hpp"
#include "support/property.hpp"
#include "support/results.hpp"
#include "support/spirv_kernels.hpp"
#include "ze/module_description.hpp"

namespace oclze::test {
namespace {

TEST(ModuleInputs, TheLibrarysSourceEndsInANulAndALinksOptionsStayApart) {
  const ProgramInput source{InputKind::source, std::string_view("\xEF\xBB\xBFint a;int b;", 9)};
  const ze::ModuleDescription built({&source, 1}, false);
  EXPECT_EQ(as_text({built.get()->pInputModule, built.get()->inputSize}),
            std::string_view("int a;", sizeof "int a;"));
  EXPECT_EQ(ze::inputs_of(*built.get()).at(0).kind, InputKind::source);

  const ProgramInput units[] = {{InputKind::spirv, spirv_kernels(), "-a"},
                                {InputKind::spirv, spirv_kernels(), "-b", {{7, 5}}}};
  const ze::ModuleDescription link(units, true);
  const auto inputs = ze::inputs_of(*link.get());
  EXPECT_EQ(inputs.at(0).options, "-a ");
  EXPECT_EQ(inputs.at(1).constants.at(0).bits, 5U);
}

TEST(ModuleInputs, OpenClCIsSourceWithoutItsFinalNul) {
  const char source[] = "kernel void k() {}";
  ze_module_desc_t description{.inputSize = sizeof source,
                               .pInputModule = reinterpret_cast<const std::uint8_t*>(source)};
  const std::uint32_t opencl_c = 3;
  std::memcpy(&description.format, &opencl_c, sizeof opencl_c);
  const auto inputs = ze::inputs_of(description);
  ASSERT_THAT(inputs, SizeIs(1));
  EXPECT_EQ(inputs[0].kind, InputKind::source);
  EXPECT_EQ(as_text(inputs[0].bytes), source);
}

TEST(ModuleInputs, AConstantIsReadAtItsSizeInTheModule) {
  const auto spirv = spirv_kernels();
  const std::uint32_t ids[] = {8, 7};
  const std::int32_t five_then_noise[] = {5, -1};
  const void* values[] = {five_then_noise, five_then_noise};
  const ze_module_constants_t constants{2, ids, values};
  const auto inputs = ze::inputs_of(
      {.inputSize = spirv.size(), .pInputModule = spirv.data(), .pConstants = &constants});
  ASSERT_THAT(inputs.at(0).constants, SizeIs(1));
  const SpecializationConstant constant = inputs[0].constants[0];
  EXPECT_THAT((std::array<std::uint64_t, 3>{constant.id, constant.size, constant.bits}),
              ElementsAre(7, 4, 5));
}

TEST(ModuleInputs, AModuleCutShortGivesNoOtherConstant) {
  EXPECT_PROPERTY([] {
    const auto spirv = spirv_kernels();
    const Bytes cut(spirv.data(), spirv.data() + any_in(0, spirv.size()));
    for (const auto [id, size] : binary::specialization_sizes(cut)) RC_ASSERT(id == 7 && size == 4);
  });
}

}  // namespace
}  // namespace oclze::test
