#include <nlohmann/json.hpp>

#include "conformance/twins/fixture.hpp"
#include "conformance/ze/fixture.hpp"

namespace oclze::test {
namespace {

constexpr unsigned char caller_spirv[] = {
#include "caller.spv.inc"
};
constexpr unsigned char callee_spirv[] = {
#include "callee.spv.inc"
};
constexpr char caller_source[] = {
#include "caller.cl.inc"
};

template <class On>
class Builds : public Twins<On> {
 protected:
  ~Builds() override { EXPECT_TRUE(configure_cache({})); }

  static void use_dump_and_cache() {
    must(configure_dump({.enabled = true, .directory = "d"}));
    must(configure_cache({.enabled = true, .directory = "c", .slow_fill = true}));
  }

  /// Runs a kernel of one argument on 0, 1, 2 and so on.
  template <class Program>
  void expect_result(const Program& program, const char* name, const std::vector<int>& expected) {
    const auto buffer = must(create_buffer(this->context, this->device, this->bytes));
    const auto kernel = must(create_kernel(program, name));
    this->count_in(buffer);
    must(launch(this->stream, kernel, {this->items}, buffer));
    this->expect_in(buffer, expected);
  }

  static BuildRecipe caller_and_callee() {
    if (Builds::is_ze)
      return linked({from_spirv(caller_spirv, "-g"), from_spirv(callee_spirv, "-g")});
    return linked({from_source({caller_source, sizeof caller_source}),
                   from_source("#include <f.h>\nint twice(int v) { return F * v + G; }", "-DG=0",
                               {{"f.h", "#define F 2"}})});
  }
};
TYPED_TEST_SUITE(Builds, BothApis, ApiName);

TYPED_TEST(Builds, OnSourceApi_HeadersComeFromMemoryAndGoThroughTheDumpAndTheCache) {
  this->use_dump_and_cache();
  const auto build_with = [&](const char* factor) {
    return must(build_from_source(
        this->context, this->device,
        "#include \"math/all.h\"\n#include <math/factor.h>\n"
        "kernel void k(global int* v) { v[get_global_id(0)] *= factor() + OFFSET; }",
        "-DOFFSET=1", {{"math/all.h", "#include \"factor.h\""}, {"math/factor.h", factor}}));
  };
  write("math/factor.h", "#error the header in memory comes first");
  const auto hits_before = cache_counters().hits;
  for (int round = 0; round < 2; ++round) {
    this->expect_result(build_with("#pragma once\nint factor() { return 2; }"), "k",
                        this->multiples(3));
    this->expect_result(build_with("#pragma once\nint factor() { return 4; }"), "k",
                        this->multiples(5));
  }
  EXPECT_EQ(cache_counters().hits - hits_before, 2U);
  EXPECT_THAT(names_in("d/kernels/k"), SizeIs(2));

  const Error error = must_fail(build_from_source(this->context, this->device, "\n#include \"b.h\"",
                                                  "", {{"b.h", "\n\nunknown_type x;"}}));
  EXPECT_EQ(error.kind, ErrorKind::build_failed);
  EXPECT_THAT(error.build_log, HasSubstr("b.h:3:"));
}

TYPED_TEST(Builds, OnSourceApi_DefinesReachTheCompilerAsTheyWereGiven) {
  const std::string text = "a \"b\" \\ 'c',\t(d\n// \xC3\xA9";
  const auto options = must(define_options({{"INDEX", "unsigned  int // why"},
                                            {"MAD(a, b)", "((a) * 2 + (b))"},
                                            {"QUOTE", "'\"'"},
                                            {"CODE", R"("x y\"\n" "z")"},
                                            {"TEXT", StringLiteral{text}},
                                            {"TENTH", 0.1F},
                                            {"LOWEST", INT64_MIN},
                                            {"WIDTH", 4},
                                            {"SHOW(n)", R"("n\x41\101\n")"},
                                            {"LESS(cmc)", "1-cmc"}}));
  const auto program = must(build_from_source(this->context, this->device, R"(
#define PASTE(a, b) a##b
#define VECTOR(width) PASTE(float, width)
constant char text[] = TEXT, code[] = CODE, shown[] = SHOW(longer);
typedef char is_right[(INDEX)-1 > 0 && MAD(3, 1) == 7 && QUOTE == 34 && sizeof code == 7 &&
                      sizeof shown == 5 && LESS(1) == 0 &&
                      sizeof(TENTH) == 4 && LOWEST == LONG_MIN && sizeof(VECTOR(WIDTH)) == 16 ? 1 : -1];
kernel void k(global int* v) {
  const size_t i = get_global_id(0);
  v[i] = i == 0 ? as_int(TENTH) : i == 1 ? code[3] : i - 2 < sizeof text ? (uchar)text[i - 2] : -1;
})",
                                              options));
  std::vector<int> expected{0x3DCCCCCD, '"'};
  for (const char byte : text) expected.push_back(static_cast<unsigned char>(byte));
  expected.insert(expected.end(), {0, -1});
  this->expect_result(program, "k", expected);
}

TYPED_TEST(Builds, ALinkIsOneBuildInTheDumpAndTheCache) {
  this->use_dump_and_cache();
  const auto hits_before = cache_counters().hits;
  for (int round = 0; round < 2; ++round) {
    const auto program = must(build(this->context, this->device, this->caller_and_callee()));
    this->expect_result(program, "double_each", this->multiples(2));
  }
  EXPECT_EQ(cache_counters().hits - hits_before, 1U);
  const auto manifest =
      nlohmann::json::parse(read(only_entry("d/kernels/double_each") / "manifest.json"));
  EXPECT_THAT(manifest["linked_inputs"], SizeIs(this->is_ze ? 1 : 2));

  const Error error =
      must_fail(build(this->context, this->device, linked({this->kernels(), from_source("oops")})));
  EXPECT_EQ(error.kind, this->is_ze ? ErrorKind::unsupported : ErrorKind::build_failed);
  EXPECT_THAT(to_string(error),
              HasSubstr(this->is_ze ? "links only SPIR-V" : "unit 1 of the link"));
}

TYPED_TEST(Builds, AnUndefinedFunctionOrAConstantOfAnotherSizeIsRefused) {
  BuildRecipe recipe = this->caller_and_callee();
  recipe.units.back() = this->kernels();
  const Error error = must_fail(build(this->context, this->device, recipe));
  EXPECT_EQ(error.kind, ErrorKind::build_failed) << to_string(error);
  must_fail(build_from_spirv(this->context, this->device, spirv_kernels(), "", {{7, 5.0}}));
}

TYPED_TEST(Builds, ManyAtOnceKeepTheirOrderAndTheirOwnErrors) {
  must(configure_dump({.enabled = true, .directory = "d"}));
  const auto programs = build_all(this->context, this->device,
                                  {this->kernels(), from_spirv(std::string_view("no SPIR-V")),
                                   this->caller_and_callee(), this->kernels("-w")},
                                  3);
  ASSERT_THAT(programs, SizeIs(4));
  ASSERT_TRUE(programs[0] && !programs[1] && programs[2] && programs[3]);
  EXPECT_THAT(programs[1].error().message, HasSubstr("not SPIR-V"));
  EXPECT_THAT(must(kernel_names(*programs[2])), ElementsAre("double_each"));
  EXPECT_THAT(names_in("d/kernels/scale"), SizeIs(2));
}

TYPED_TEST(Builds, AStoreBuildsEachRecipeOnceHoweverManyAsk) {
  this->use_dump_and_cache();
  const auto builds = [] { return cache_counters().hits + cache_counters().misses; };
  const auto before = builds();
  typename TypeParam::Store store(this->context, this->device);
  const auto programs = store.get_all(std::vector<BuildRecipe>(8, this->kernels()), 8);
  for (const auto& program : programs) EXPECT_EQ(must(program), must(store.get(this->kernels())));
  EXPECT_EQ(builds() - before, 1U);
  EXPECT_THAT(must(kernel_names(*programs[0])), Contains("scale"));

  EXPECT_NE(must(store.get(this->kernels("-w"))), *programs[0]);
  must_fail(store.get(from_source("")));
  EXPECT_EQ(store.size(), 2U);
  EXPECT_NE(must(build(this->context, this->device, this->kernels())).get(), *programs[0]);
}

TEST_F(Ze, OnValidatingLoader_OpenClCIsUnsupportedAndNotDumped) {
  must(configure_dump({.enabled = true, .directory = "d"}));
  const Error error = must_fail(ze::build_from_source(context, device, "kernel void k() {}"));
  EXPECT_EQ(error.kind, ErrorKind::unsupported) << error.message;
  EXPECT_THAT(names_in("d/builds"), IsEmpty());
}

TEST_F(Ocl, OnSpirvDevice_ALinkTakesSourceSpirvAndALibrary) {
  const auto library =
      must(ocl::build(context, device, linked({from_spirv(callee_spirv)}, "-create-library")));
  const Bytes binary = must(ocl::program_binary(library, device));
  for (const BuildUnit& callee : {from_spirv(callee_spirv), from_binary(binary)}) {
    const auto program = must(ocl::build(
        context, device, linked({from_source({caller_source, sizeof caller_source}), callee})));
    const auto buffer = counting_buffer();
    must(ocl::launch(queue, must(ocl::create_kernel(program, "double_each")), {items}, buffer));
    expect_values(buffer, 2);
  }
}

}  // namespace
}  // namespace oclze::test
