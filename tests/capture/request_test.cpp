#include "capture/request.hpp"

#include "support/results.hpp"

namespace oclze::test {
namespace {

TEST(CaptureRequest, AGlobWithOrWithoutANumber) {
  std::vector<std::string> parsed;
  for (const auto& each :
       must(capture::parse_requests(" Xgemm @ 3 ;gemm*;;a@b@2;site:00000000000000ff@2")))
    parsed.push_back(capture::to_string(each));
  EXPECT_THAT(parsed, ElementsAre("Xgemm@3", "gemm*@1", "a@b@2", "site:00000000000000ff@2"));
  for (const char* wrong : {"k@0", "k@", "k@x", "@3", "k@-1"})
    EXPECT_THAT(must_fail(capture::parse_requests(wrong)).message, HasSubstr(wrong));
}

}  // namespace
}  // namespace oclze::test
