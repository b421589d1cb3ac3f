#include "cache/key.hpp"

#include <set>

#include "cache/sample.hpp"

namespace oclze::test {
namespace {

class CacheKey : public testing::Test {
 protected:
  std::optional<std::string> key(std::string_view source = "s", std::string_view options = {}) {
    return cache::key_of({InputKind::source, source, options}, compiler);
  }

  bool is_new(const std::optional<std::string>& found) {
    return found && seen.insert(*found).second;
  }

  Sandbox sandbox;
  cache::Compiler compiler = sample_compiler();
  std::set<std::string> seen;
};

TEST_F(CacheKey, FollowsTheInputOptionsAndConstants) {
  EXPECT_THAT(key().value_or(""), testing::MatchesRegex("[0-9a-f]{32}"));
  EXPECT_TRUE(is_new(key("ab", "c")));
  EXPECT_TRUE(is_new(key("b", "ca")));
  EXPECT_TRUE(is_new(key("ab", "c -DN=1")));
  EXPECT_EQ(key("\xEF\xBB\xBFs"), key("s"));
  const SpecializationConstants choices[] = {{}, {{7, 1}}, {{7, 2}}, {{8, 1}}, {{7, 1L}}};
  for (const auto& constants : choices) {
    EXPECT_TRUE(is_new(
        cache::key_of({InputKind::spirv, std::string_view("ab"), "c", constants}, compiler)));
  }
}

TEST_F(CacheKey, FollowsHeadersAtAnyDepthButNotTheirDates) {
  const auto current = [&] { return key("#include \"a.h\"\r\n", "-I \"my héaders\""); };
  write("my héaders/a.h", "\xEF\xBB\xBF#include \"sub/b.h\"\r\n");
  write("my héaders/sub/b.h", "1");
  EXPECT_TRUE(is_new(current()));
  write("my héaders/sub/b.h", "2");
  EXPECT_TRUE(is_new(current()));
  const auto before = current();
  write("my héaders/sub/b.h", "2");
  EXPECT_EQ(current(), before);
  write("a.h", "hides the other");
  EXPECT_TRUE(is_new(current()));
}

TEST_F(CacheKey, FollowsALinkToAHeaderThatIsIncludedAnyway) {
  write("a.h", "1");
  write("b.h", "2");
  for (const char* target : {"a.h", "b.h"}) {
    fs::remove("link.h");
    fs::create_symlink(target, "link.h");
    EXPECT_TRUE(is_new(key("#include <a.h>\n#include <b.h>\n#include <link.h>")));
  }
}

TEST_F(CacheKey, FollowsAHeaderHoweverItsFolderIsQuoted) {
  write("a.h", "a namesake in the working folder");
  int version = 0;
  for (const char* options :
       {R"(-I my\ inc)", R"(-Imy\ inc)", "-I 'my inc'", R"(-I"my inc")", R"('-I'my" "inc)"}) {
    for (int edit = 0; edit < 2; ++edit) {
      write("my inc/a.h", std::to_string(++version));
      EXPECT_TRUE(is_new(key("#include <a.h>", options))) << options;
    }
  }
}

TEST_F(CacheKey, IsRefusedWhereTheCompilerMayReadSomethingElse) {
  write("a.h", "");
  write("dated.h", "char built[] = __DATE__;");
  for (const char* source :
       {"#include HEADER", "#include \"gone.h\"", "#if __has_include(<a.h>)\n#endif", "__TIME__",
        "__TIMESTAMP__", "#include <dated.h>", "#include_next <a.h>", " # import <a.h>",
        "#/**/import <a.h>", "#embed <a.h>", "%:include <a.h>", "?\?=include <a.h>",
        "#inc\\ \nlude <gone.h>", "__TI\\\nME__", "#define JOIN(a, b) a##b\nJOIN(__TI, ME__)"}) {
    EXPECT_FALSE(key(source)) << source;
  }
  for (const char* options : {"-include a.h", "-isystem .", "@more", "-\\include a.h", "-I=inc",
                              "-Wp,-Iinc", "-DT=__TIME__"}) {
    EXPECT_FALSE(key("s", options)) << options;
  }
  EXPECT_FALSE(key("JOIN(__DA, END)", "-DJOIN(a,b)=a##b -DEND=TE__"));
  EXPECT_TRUE(key("#define JOIN(a, b) a##b\nJOIN(__TI, MES__)"));
  EXPECT_TRUE(key("#include <a.h> // not __DATE__", "-I. -cl-mad-enable"));
}

TEST_F(CacheKey, FollowsTheDeviceAndDriverButNotWhichCardItIs) {
  EXPECT_TRUE(is_new(key()));
  compiler.device.uuid = Uuid{{1}};
  compiler.device.pci_address = PciAddress{.bus = 3};
  EXPECT_FALSE(is_new(key()));
  compiler.device.driver_version = "1.1";
  EXPECT_TRUE(is_new(key()));
  compiler.device.device_id = 0x56A0;
  EXPECT_TRUE(is_new(key()));
  compiler.device.api = Api::level_zero;
  EXPECT_TRUE(is_new(key()));

  compiler.library = "lib/intel-opencl/driver.so";
  for (const char* file : {"lib/intel-opencl/driver.so", "lib/libigc.so.1"}) {
    for (const char* contents : {"old", "patched"}) {
      write(file, contents);
      EXPECT_TRUE(is_new(key())) << file;
    }
  }
}

TEST_F(CacheKey, FollowsTheVariablesThatDriversCompileBy) {
  EXPECT_TRUE(is_new(key()));
  for (const char* name : {"OMPI_COMM_WORLD_RANK", "ZE_AFFINITY_MASK", "POCL_CACHE_DIR"}) {
    sandbox.set(name, "1");
    EXPECT_FALSE(is_new(key())) << name;
  }
  for (const char* name :
       {"IGC_ForceOCLSIMDWidth", "InjectApiBuildOptions", "CL_CONFIG_USE_VECTORIZER"}) {
    sandbox.set(name, "1");
    EXPECT_TRUE(is_new(key())) << name;
  }
  sandbox.set("POCL_EXTRA_BUILD_FLAGS", "-Iextra");
  for (const char* contents : {"1", "2"}) {
    write("extra/a.h", contents);
    EXPECT_TRUE(is_new(key("#include <a.h>")));
  }
}

}  // namespace
}  // namespace oclze::test
