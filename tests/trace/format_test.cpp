#include <sys/resource.h>

#include <random>

#include "support/process.hpp"
#include "trace/sample.hpp"

namespace oclze::test {
namespace {

using trace::chunk_size;
using trace::header_size;

struct Contents {
  std::map<std::string, std::size_t> counts;
  std::size_t total = 0;
  std::vector<std::string> notes;
};

Contents read_back() {
  const auto recording = must(trace::open_recording("r"));
  Contents contents{.notes = recording.warnings};
  for (const auto& process : recording.processes) {
    const auto notes = read_commands(process, [&](const trace::Site& site) {
      return [&, name = site.name](const trace::Command& /*command*/) {
        ++contents.counts[name];
        ++contents.total;
      };
    });
    contents.notes.insert(contents.notes.end(), notes.begin(), notes.end());
  }
  return contents;
}

fs::path only_file() { return must(trace::open_recording("r")).processes.at(0).file; }

TEST_F(SampleRecording, ManyNamesOverManyChunksComeBackWhileItIsOpen) {
  for (int i = 0; i < 30'000; ++i) add(std::to_string(i % 3000), 2000, 1);
  begin({.name = "refused"}).set_state(trace::State::refused);
  const Contents contents = read_back();
  EXPECT_EQ(contents.total, 30'000U);
  EXPECT_THAT(contents.counts, AllOf(SizeIs(3000), testing::Each(testing::Pair(testing::_, 10))));
  EXPECT_THAT(contents.notes, IsEmpty());
}

TEST_F(SampleRecording, ACutGivesAllThatIsWholeAndAWarning) {
  for (int i = 0; i < 10'000; ++i) add("k", 2000, 1);
  fs::resize_file(only_file(), header_size + 8 + 96 + 100UL * 40 + 17);
  const Contents contents = read_back();
  EXPECT_EQ(contents.total, 100U);
  EXPECT_THAT(contents.notes, ElementsAre(HasSubstr("is cut short")));
}

TEST_F(SampleRecording, DamageCostsOnlyItsChunk) {
  for (int i = 0; i < 10'000; ++i) add("k", 2000, 1);
  const fs::path path = only_file();
  const std::string whole = read(path);
  for (const char filler : {'\0', '\xFF'}) {
    write(path, std::string(whole).replace(header_size + 4096, 4096, 4096, filler));
    const Contents contents = read_back();
    EXPECT_GT(contents.total, 10'000 - chunk_size / 40);
    EXPECT_THAT(contents.notes, ElementsAre(HasSubstr("damaged in 1 of its 2 chunks")));
  }
}

TEST_F(SampleRecording, AChunkThatWasZeroedIsMissed) {
  add("k", 2000, 1);
  write(only_file(), read(only_file()).replace(header_size, 4096, 4096, '\0'));
  EXPECT_THAT(read_back().notes, ElementsAre(HasSubstr("is damaged")));
}

TEST_F(SampleRecording, RandomDamageNeverInventsMuch) {
  for (int i = 0; i < 50; ++i) add(std::to_string(i % 5), 2000, 1);
  const fs::path path = only_file();
  const std::string whole = read(path);
  std::mt19937 random(1);
  for (int round = 0; round < 200; ++round) {
    std::string damaged = whole;
    for (int i = 0; i < 4; ++i)
      damaged[header_size + random() % 2500] = static_cast<char>(random());
    write(path, damaged);
    EXPECT_LE(read_back().total, 54U);
  }
}

TEST_F(SampleRecording, UnknownRecordsAreSkippedButANewerVersionIsRefused) {
  writer.add_note("from a later release");
  add("k", 2000, 1);
  const fs::path path = only_file();
  std::string bytes = read(path);
  bytes[header_size + sizeof(trace::ChunkRecord)] = 99;
  write(path, bytes);
  EXPECT_EQ(read_back().total, 1U);
  EXPECT_THAT(read_back().notes, IsEmpty());

  bytes[offsetof(trace::FileHeader, version)] = 2;
  write(path, bytes);
  EXPECT_THAT(must_fail(trace::open_recording("r")).message, HasSubstr("format version 2"));
  write(path, "oclze");
  EXPECT_THAT(read_back().notes, ElementsAre(HasSubstr("damaged header")));
  EXPECT_THAT(must_fail(trace::open_recording(".")).message, HasSubstr("is not a recording"));
}

TEST_F(SampleRecording, WithNoRoomEveryCommandIsWrittenOrCounted) {
  const Outcome outcome = run_forked([&] {
    const rlimit one_chunk{header_size + chunk_size, header_size + chunk_size};
    setrlimit(RLIMIT_FSIZE, &one_chunk);
    for (int i = 0; i < 20'000; ++i) add("k", 2000, 1);
    return 0;
  });
  EXPECT_EQ(outcome.status, 0);
  const std::uint64_t dropped = must(trace::open_recording("r")).processes.at(0).dropped;
  EXPECT_GT(dropped, 0U);
  EXPECT_EQ(read_back().total + dropped, 20'000U);
}

}  // namespace
}  // namespace oclze::test
