#include "tools/replay/fixture.hpp"

namespace oclze::test {
namespace {

class ReplayRefusal : public Replay {
 protected:
  ReplayRefusal() {
    fs::copy(OCLZE_SOURCE_DIR "/tests/formats/1/capture", "c", fs::copy_options::recursive);
  }

  static std::string refusal() {
    const Outcome outcome = oclze({"replay", "c"});
    EXPECT_EQ(outcome.status, 1);
    EXPECT_THAT(outcome.out, IsEmpty());
    return outcome.err;
  }

  static void change_manifest(const std::string& place, const json& value) {
    json changed = json::parse(read(OCLZE_SOURCE_DIR "/tests/formats/1/capture/manifest.json"));
    changed[json::json_pointer(place)] = value;
    write("c/manifest.json", changed.dump());
  }

  static fs::path first_input() {
    return "c" / fs::path(json::parse(read("c/manifest.json"))["memory"][0]["before"]["file"]
                              .get<std::string>());
  }
};

TEST_F(ReplayRefusal, TheSampleOfVersion1StillReplays) {
  EXPECT_THAT(oclze({"replay", "c"}).out, testing::StartsWith("k, launch 1: identical\n"));
}

TEST_F(ReplayRefusal, AFileThatIsChangedCutOrGone) {
  const fs::path input = first_input();
  std::string bytes = read(input);
  bytes[5] ^= 1;
  write(input, bytes);
  EXPECT_THAT(refusal(),
              HasSubstr(input.filename().native() + " has changed since it was captured"));
  write(input, bytes.substr(1));
  EXPECT_THAT(refusal(), HasSubstr("has 1023 bytes, and had 1024"));
  fs::remove(input);
  EXPECT_THAT(refusal(), HasSubstr("No such file"));
  write("c/program.cl", "");
  EXPECT_THAT(refusal(), HasSubstr("give a copy to --source"));
}

TEST_F(ReplayRefusal, AFileOutsideTheFolder) {
  fs::rename("c/program.cl", "outside.cl");
  fs::create_symlink("../outside.cl", "c/program.cl");
  EXPECT_THAT(refusal(), HasSubstr("program.cl leads outside the capture"));
  for (const std::string& name :
       {std::string("../outside.cl"), fs::absolute("outside.cl").native()}) {
    change_manifest("/units/0/code/file", name);
    EXPECT_THAT(refusal(),
                HasSubstr("units[0].code.file names '" + name + "', which is outside the capture"));
  }
}

TEST_F(ReplayRefusal, AManifestThatDisagreesWithItself) {
  const std::vector<std::tuple<const char*, json, const char*>> cases{
      {"/version", 2, "it has version 2, and this oclze reads up to 1"},
      {"/arguments/0/memory", 9, "arguments[0].memory is past the last memory"},
      {"/arguments/0/offset", 8, "arguments[0].size is not a whole number from 0 to 1016"},
      {"/arguments/1/bytes", "7", "arguments[1].bytes is not pairs of hexadecimal digits"},
      {"/memory/0/size", 4, "memory[0].before has another size than its memory"},
      {"/memory/0/kind", "pipe", "memory[0].kind cannot be 'pipe'"},
      {"/global", json::array(), "global does not have one, two or three sizes"},
      {"/kernel", nullptr, "lacks 'kernel'"}};
  for (const auto& [place, value, cause] : cases) {
    change_manifest(place, value);
    EXPECT_THAT(refusal(), HasSubstr(cause));
  }
  write("c/manifest.json", "{\"version\": 1,");
  EXPECT_THAT(refusal(), HasSubstr("manifest.json: it is not JSON"));
}

}  // namespace
}  // namespace oclze::test
