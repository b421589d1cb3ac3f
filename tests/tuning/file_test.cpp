#include "tuning/file.hpp"

#include "support/results.hpp"

namespace oclze::test {
namespace {

const std::string clean_file =
    tuning::write_entries({{"k \"x\"",
                            "00000000000000ab",
                            "GPU",
                            {{Range(64, 32), tuning::Local(), Range(16, 8), "-DN=2"}}}});

std::string with(const std::string& old, const std::string& replacement) {
  std::string text = clean_file;
  for (auto at = text.find(old); at != std::string::npos;
       at = text.find(old, at + replacement.size()))
    text.replace(at, old.size(), replacement);
  EXPECT_NE(text, clean_file) << old;
  return text;
}

TEST(TuningFile, AsPeopleSaveAndEditIt) {
  for (const std::string& saved :
       {"\xEF\xBB\xBF" + clean_file, with("\n", "\r\n"), with("\n", " // a comment\r"),
        with("\"16x8\"", "[16, 8]"), with("16x8", "16 X 8"), with("00ab", "00AB"),
        with("auto", "Auto"), with("\"version\": 1,", "")})
    EXPECT_EQ(tuning::write_entries(must(tuning::parse_entries(saved))), clean_file) << saved;
  EXPECT_THAT(must(tuning::parse_entries(tuning::write_entries({}))), IsEmpty());
}

TEST(TuningFile, TheSampleOfVersion1StillOpens) {
  const auto entries = must(tuning::read_entries(RELEASED_FORMATS "/1/tuning.json"));
  EXPECT_EQ(entries.at(0).variant, "e6cfb136b5fea68e");
  EXPECT_EQ(tuning::change_text(entries.at(0).shapes.at(0)), "groups of 8x64");
}

TEST(TuningFile, AMisspeltKeyOrABadValueIsNamed) {
  const std::vector<std::pair<std::string, const char*>> cases{
      {with("new_local", "new_locl"), "entries[0].shapes[0] has the key 'new_locl'"},
      {with("entries", "entrys"), "has the key 'entrys'"},
      {with("16x8", "16x0"), "entries[0].shapes[0].new_local is wrong: '16x0'"},
      {with("16x8", "16x5"), "new_local does not divide the global size, 64x32"},
      {with("\"16x8\"", "-4"), "new_local is not a whole number"},
      {with("16x8", "4x4x4"), "groups of 4x4x4 have more axes than a launch of 64x32"},
      {with("00ab", "ab"), "entries[0].variant is not the sixteen digits"},
      {with("\"GPU\"", "7"), "entries[0].device is not text"},
      {with("\"device\"", "\"kernel\""), "the key 'kernel' comes twice"},
      {with("\"version\": 1", "\"version\": 2"), "it has version 2"},
      {with("\"-DN=2\"", "\"-DN=2\","), "line 14"},
      {std::string("\xFF\xFE{\0", 4), "UTF-16"}};
  for (const auto& [text, cause] : cases)
    EXPECT_THAT(must_fail(tuning::parse_entries(text)).message, HasSubstr(cause));
}

}  // namespace
}  // namespace oclze::test
