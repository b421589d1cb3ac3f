#include "cache/entry.hpp"

#include "cache/sample.hpp"
#include "support/property.hpp"

namespace oclze::test {
namespace {

TEST(CacheEntry, ComesBackAsItWent) {
  EXPECT_PROPERTY([](Bytes binary, const std::string& log, const std::string& arguments) {
    binary.push_back(0);
    const cache::Entry entry{binary, log, arguments};
    RC_ASSERT(cache::decode("key", cache::encode("key", entry)) == entry);
  });
}

TEST(CacheEntry, AnyCutOrFlippedBitIsRefused) {
  const std::string file = cache::encode("key", sample_entry());
  for (std::size_t i = 0; i < file.size(); ++i) {
    EXPECT_FALSE(cache::decode("key", file.substr(0, i))) << i;
    for (int bit = 0; bit < 8; ++bit) {
      std::string damaged = file;
      damaged[i] = static_cast<char>(damaged[i] ^ (1 << bit));
      EXPECT_FALSE(cache::decode("key", damaged)) << i;
    }
  }
  EXPECT_FALSE(cache::decode("key", file + '\0'));
  EXPECT_FALSE(cache::decode("other key", file));
}

}  // namespace
}  // namespace oclze::test
