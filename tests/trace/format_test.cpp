#include <sys/resource.h>

#include <bit>
#include <random>

#include "support/process.hpp"
#include "trace/sample.hpp"

namespace oclze::test {
namespace {

using trace::block_size;

struct Contents {
  std::map<std::string, std::size_t> counts;
  std::size_t total = 0;
  std::size_t timed = 0;
  std::vector<std::string> notes;
};

Contents read_back() {
  const auto recording = must(trace::open_recording("r"));
  Contents contents{.notes = recording.warnings};
  for (const auto& process : recording.processes) {
    const auto [notes, is_damaged] = read_commands(process, [&](const trace::Site& site) {
      return [&, name = site.name](const trace::Command& command) {
        const std::size_t count = std::max<std::size_t>(command.only_counted, 1);
        contents.counts[name] += count;
        contents.total += count;
        if (command.state == trace::State::timed) ++contents.timed;
      };
    });
    contents.notes.insert(contents.notes.end(), notes.begin(), notes.end());
  }
  return contents;
}

fs::path only_file() { return must(trace::open_recording("r")).processes.at(0).file; }

/// A chunk's header, two short texts and a site come before its first command.
constexpr std::size_t first_command = 24 + 2 * 16 + sizeof(trace::SiteRecord);

/// Shortens a file without harm to the writer, which keeps the old one mapped.
void replace(const fs::path& path, const std::string& contents) {
  fs::remove(path);
  write(path, contents);
}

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
  replace(only_file(), read(only_file()).substr(0, block_size + first_command + 100UL * 24 + 17));
  const Contents contents = read_back();
  EXPECT_EQ(contents.total, 100U);
  EXPECT_THAT(contents.notes, ElementsAre(HasSubstr("is cut short")));
}

TEST_F(SampleRecording, DamageCostsOnlyItsChunk) {
  for (int i = 0; i < 10'000; ++i) add("k", 2000, 1);
  const fs::path path = only_file();
  const std::string whole = read(path);
  // The third chunk takes blocks 4 to 7, and holds 681 commands.
  for (const std::size_t block : {4U, 5U}) {
    for (const char filler : {'\0', '\xFF'}) {
      write(path, std::string(whole).replace(block * block_size, block_size, block_size, filler));
      const Contents contents = read_back();
      EXPECT_EQ(contents.timed, 10'000U - 681);
      EXPECT_THAT(contents.notes, ElementsAre(HasSubstr("damaged in 1 of its 6 chunks")));
    }
  }
}

TEST_F(SampleRecording, ChunksThatChangePlacesAreDamaged) {
  for (int i = 0; i < 2; ++i) trace::ThreadWriter(*process).add_note(std::to_string(i));
  const std::string whole = read(only_file());
  write(only_file(), whole.substr(0, block_size) + whole.substr(2 * block_size) +
                         whole.substr(block_size, block_size));
  EXPECT_THAT(read_back().notes, Contains(HasSubstr("damaged in 2 of its 2 chunks")));
}

TEST_F(SampleRecording, UnknownRecordsAreSkippedButANewerVersionIsRefused) {
  writer.add_note("from a later release");
  add("k", 2000, 1);
  const fs::path path = only_file();
  std::string bytes = read(path);
  bytes[block_size + sizeof(trace::ChunkHeader)] = 99;
  write(path, bytes);
  EXPECT_EQ(read_back().total, 1U);
  EXPECT_THAT(read_back().notes, IsEmpty());

  bytes[offsetof(trace::ProcessIdentity, version)] = 3;
  write(path, bytes);
  EXPECT_THAT(must_fail(trace::open_recording("r")).message, HasSubstr("format version 3"));
  replace(path, "oclze");
  EXPECT_THAT(read_back().notes, ElementsAre(HasSubstr("damaged header")));
  EXPECT_THAT(must_fail(trace::open_recording(".")).message, HasSubstr("is not a recording"));
}

TEST_F(SampleRecording, AnExitSealsOnlyWhatCannotChange) {
  add("k", 2000, 1);
  const trace::Slot late = begin({.name = "k"});
  process->file.exiting(0);
  late.set_times({1, 2, 3, 4});
  add("k", 2000, 1);
  EXPECT_EQ(read_back().timed, 3U);
  EXPECT_THAT(read_back().notes, IsEmpty());

  std::string bytes = read(only_file());
  bytes[block_size + first_command + 16] ^= 4;
  write(only_file(), bytes);
  EXPECT_THAT(read_back().notes, ElementsAre(HasSubstr("is damaged")));
}

TEST_F(SampleRecording, WithLittleRoomEveryCommandIsStillCounted) {
  const Outcome outcome = run_forked([&] {
    const rlimit small{64 << 10, 64 << 10};
    setrlimit(RLIMIT_FSIZE, &small);
    for (int i = 0; i < 20'000; ++i) add(std::to_string(i % 4), 2000, 1);
    begin({.name = "0"}).set_state(trace::State::refused);
    return 0;
  });
  EXPECT_EQ(outcome.status, 0);
  const Contents contents = read_back();
  EXPECT_THAT(contents.counts, AllOf(SizeIs(4), testing::Each(testing::Pair(testing::_, 5000))));
  EXPECT_THAT(contents.timed, AllOf(testing::Gt(1500U), testing::Lt(2500U)));
  EXPECT_THAT(contents.notes, ElementsAre(HasSubstr("only counted")));
  EXPECT_EQ(must(trace::open_recording("r")).dropped, 0U);
}

TEST(GuardedWord, ShowsEveryFlippedBit) {
  for (const std::uint64_t value : {0UL, 1UL, 123'456UL, trace::GuardedWord::largest}) {
    const trace::GuardedWord word(value);
    EXPECT_EQ(word.value(), value);
    for (int bit = 0; bit < 64; ++bit) {
      const auto flipped = std::bit_cast<std::uint64_t>(word) ^ (1ULL << bit);
      EXPECT_EQ(std::bit_cast<trace::GuardedWord>(flipped).value(), std::nullopt) << bit;
    }
  }
}

TEST(PackedTimes, AreExactUpToTheirLimitsAndCloseBeyond) {
  std::mt19937_64 random(1);
  const auto span = [&] { return random() >> (14 + random() % 50); };
  for (int round = 0; round < 10'000; ++round) {
    const std::uint64_t process_start = (random() >> 2) + (1ULL << 52);
    const std::uint64_t start = process_start + span();
    const std::uint64_t submit = start - span();
    const Timestamps times{submit - span(), submit, start, start + span()};
    trace::CommandRecord record{.state = trace::State::timed};
    trace::packed::store_times(record, times);
    const Timestamps loaded = trace::packed::load_times(record, process_start);

    const auto expect_close = [](std::uint64_t found, std::uint64_t real, int exact_bits) {
      EXPECT_LE(real - found, real >> exact_bits == 0 ? 0 : real >> (exact_bits - 7));
    };
    ASSERT_EQ(loaded.start_ns, start);
    expect_close(loaded.end_ns - start, times.end_ns - start, 39);
    expect_close(start - loaded.submit_ns, start - submit, 31);
    expect_close(loaded.submit_ns - loaded.queued_ns, submit - times.queued_ns, 31);
  }
}

}  // namespace
}  // namespace oclze::test
