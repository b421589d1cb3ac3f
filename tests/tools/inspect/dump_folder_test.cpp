#include "inspect/formats.hpp"
#include "support/results.hpp"
#include "support/sandbox.hpp"

namespace oclze::test {
namespace {

TEST(Manifest, AVersionThatIsNoSmallCountIsDamage) {
  const Sandbox sandbox;
  const auto refusal = [](const std::string& version) {
    write("manifest.json", R"({"version": )" + version + "}");
    inspect::Inspection inspection;
    return must_fail(inspect::read_build(".", inspection)).message;
  };
  for (const char* version : {"2e121", "1.5", "-1", "4294967297", "\"1\""})
    EXPECT_THAT(refusal(version), HasSubstr("damaged: 'version' is not a count")) << version;
  EXPECT_THAT(refusal("null"), HasSubstr("damaged: it has no version"));
  EXPECT_THAT(refusal("2"), HasSubstr("has format version 2"));
}

}  // namespace
}  // namespace oclze::test
