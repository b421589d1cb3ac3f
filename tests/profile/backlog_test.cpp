#include <random>
#include <set>

#include "profile/backlog_of.hpp"
#include "profile/backlog_set.hpp"
#include "support/results.hpp"

namespace oclze::test {
namespace {

using Watch = Backlog::Watch;

/// A device whose commands are numbered, and what has been read of them.
struct Device {
  std::set<int> finished;
  std::multiset<int> read;
  std::size_t questions = 0;
};

struct NumberReader {
  using Work = int;

  Progress read(int number) const {
    ++device->questions;
    if (!device->finished.contains(number)) return Progress::running;
    device->read.insert(number);
    return Progress::finished;
  }
  void pass(int number) const { device->read.insert(number); }
  static Question question(int /*number*/) {
    return [](bool /*flushes*/) { return Progress::running; };
  }
  static void end_batch() noexcept {}

  Device* device;
};

class Backlogs : public testing::Test {
 protected:
  using Queue = std::shared_ptr<BacklogOf<NumberReader>>;

  Queue new_queue(bool in_order = true) {
    return std::make_shared<BacklogOf<NumberReader>>(
        set, Backlog::Rules{2048, in_order ? 0 : SIZE_MAX}, NumberReader{&device});
  }

  Device device;
  std::shared_ptr<BacklogSet> set = std::make_shared<BacklogSet>();
};

TEST_F(Backlogs, AWaitReadsExactlyWhatItCovered) {
  for (std::uint32_t seed = 0; seed < 30; ++seed) {
    std::mt19937 random(seed);
    device = {};
    set = std::make_shared<BacklogSet>();
    const std::array queues{new_queue(), new_queue(), new_queue(false), new_queue(false)};
    // Each command has its queue, and all commands that are over when it is. Its address is its
    // event.
    std::array<std::pair<std::size_t, std::set<int>>, 200> commands;
    for (std::size_t own = 0; own < commands.size(); ++own) {
      auto& [queue, covered] = commands[own] = {random() % queues.size(), {static_cast<int>(own)}};
      const bool follows_all = queue < 2 || random() % 16 == 0;
      Backlog::Order order{random() % 4 == 0 ? Watch::unwatched : Watch::timed,
                           follows_all ? queues[queue]->end() : 0, &commands[own],
                           std::make_unique<Backlog::Links>()};
      for (std::size_t other = 0; other < own; ++other) {
        const auto& [its_queue, its_covered] = commands[other];
        const bool is_linked = random() % own == 0;
        if (is_linked)
          order.waits_for->push_back(
              {queues[its_queue], queues[its_queue]->end(), &commands[other]});
        if (is_linked || (follows_all && its_queue == queue))
          covered.insert(its_covered.begin(), its_covered.end());
      }
      queues[queue]->add(static_cast<int>(own), std::move(order), 0);

      if (random() % 8 != 0) continue;
      const auto& awaited = commands[random() % (own + 1)];
      device.finished.insert(awaited.second.begin(), awaited.second.end());
      queues[awaited.first]->read_event(&awaited);
      ASSERT_THAT(device.read, testing::ElementsAreArray(device.finished)) << seed;
      ASSERT_LE(device.questions, device.read.size()) << seed;
    }
  }
}

TEST_F(Backlogs, IdleQueuesAreLetGoOfAndStuckOnesAskedAFewTimes) {
  const std::weak_ptr<Backlog> idle = [&] {
    const Queue queue = new_queue();
    device.finished.insert(-1);
    queue->add(-1, {}, 0);
    return queue;
  }();
  for (int i = 0; i < 10'000; ++i) new_queue()->add(+i, {}, 0);
  EXPECT_THAT(device.read, ElementsAre(-1));
  EXPECT_TRUE(idle.expired());
  EXPECT_LT(device.questions, 40'000U);
}

TEST_F(Backlogs, AWaitStillReachesWhatADroppedLaunchWaitedFor) {
  const Queue first = new_queue();
  const Queue second = new_queue();
  first->add(-1, {}, 0);
  second->add(0,
              {.watch = Watch::unwatched,
               .waits_for = std::make_unique<Backlog::Links>(Backlog::Links{{first, 0}})},
              0);
  for (int i = 1; i < 10'000; ++i) second->add(+i, {Watch::unwatched, second->end()}, 0);
  EXPECT_LE(second->unread(), 4096U);
  device.finished.insert(-1);
  second->read_before(second->end());
  EXPECT_THAT(device.read, SizeIs(10'001));
}

}  // namespace
}  // namespace oclze::test
