#include "base/settings.hpp"

#include "cache/sample.hpp"
#include "support/process.hpp"

namespace oclze::test {
namespace {

CacheUsage usage_with(const CacheSettings& settings = {}) {
  must(configure_cache(settings));
  return must(cache_usage());
}

TEST(CacheSettings, SizesAreTakenAsPeopleTypeThem) {
  const std::pair<const char*, std::uint64_t> sizes[] = {
      {"4096", 4096},      {"12 b", 12},       {"10k", 10240},          {" 500M ", 500 << 20},
      {"2gb", 2000000000}, {"64Mi", 64 << 20}, {"1.5 GiB", 3ULL << 29}, {".5T", 1ULL << 39}};
  for (const auto& [text, bytes] : sizes) EXPECT_EQ(parse_size(text), bytes) << text;
  for (const char* text :
       {"", "0", "-1G", "G", "1,5G", "1e3", "inf", "nan", "1 GG", "0x10", "99999999T"}) {
    EXPECT_EQ(parse_size(text), std::nullopt) << text;
  }
}

TEST(CacheSettings, ABadSizeWarnsAndMeansTheDefault) {
  Sandbox sandbox;
  sandbox.set("OCLZE_CACHE_MAX_SIZE", "lots");
  const auto outcome =
      run_forked([] { return usage_with({.directory = "c"}).max_bytes == 1 << 30 ? 0 : 1; });
  EXPECT_EQ(outcome.status, 0);
  EXPECT_THAT(outcome.err, HasSubstr("OCLZE_CACHE_MAX_SIZE=lots is taken as 1G"));
}

TEST(CacheSettings, TheFolderIsTheMostSpecificOneNamed) {
  Sandbox sandbox;
  const fs::path here = fs::current_path();
  sandbox.set("HOME", std::nullopt);
  sandbox.set("XDG_CACHE_HOME", "relative");
  must(configure_cache({}));
  EXPECT_THAT(must_fail(cache_usage()).message, HasSubstr("OCLZE_CACHE_DIR"));
  sandbox.set("HOME", here);
  EXPECT_EQ(usage_with().directory, here / ".cache/oclze");
  sandbox.set("XDG_CACHE_HOME", here / "xdg");
  EXPECT_EQ(usage_with().directory, here / "xdg/oclze");
  sandbox.set("OCLZE_CACHE_DIR", "~/mine");
  EXPECT_EQ(usage_with().directory, here / "mine");
  EXPECT_EQ(usage_with({.directory = "api"}).directory, here / "api");
  EXPECT_THAT(names_in("."), IsEmpty());
}

TEST(CacheSettings, OffUnlessAskedForAndTheApiDecides) {
  Sandbox sandbox;
  must(configure_cache({}));
  EXPECT_FALSE(cache_enabled());
  sandbox.set("OCLZE_CACHE", "on");
  must(configure_cache({}));
  EXPECT_TRUE(cache_enabled());
  must(configure_cache({.enabled = false}));
  EXPECT_FALSE(cache_enabled());
  EXPECT_EQ(must_fail(configure_cache({.directory = ""})).kind, ErrorKind::invalid_argument);
  EXPECT_EQ(must_fail(configure_cache({.max_bytes = 0})).kind, ErrorKind::invalid_argument);
}

}  // namespace
}  // namespace oclze::test
