#include <cstring>

#include "ze/fixture.hpp"

namespace oclze::test {
namespace {

using ZeThreadBuffer = ZeStandin;

TEST_F(ZeThreadBuffer, IsReadBackFromTheDevice) {
  const auto context = must(ze::create_context(plain()));
  const ThreadMarks marks = must(thread_marks_for(must(ze::device_info(plain()))));
  const auto buffer = must(ze::create_thread_buffer(context, plain(), 4));
  // The stand-in runs no code, but its memory is the host's. This is the second record.
  const std::array<std::uint64_t, 4> record{100, 350, 7, 0x0001'0003'0102'0108};
  std::memcpy(static_cast<char*>(buffer.get()) + 64, record.data(), sizeof record);

  const ThreadTimes times = must(ze::read_threads(buffer, marks));
  ASSERT_THAT(times.threads, SizeIs(1));
  EXPECT_EQ(times.threads[0].group, 7);
  EXPECT_EQ(times.threads[0].hardware_slot, 3);
  EXPECT_EQ(times.threads[0].end, 250);
  EXPECT_THAT(times.units.at(0).ids, ElementsAre(1, 2, 1, 8));
}

TEST_F(ZeThreadBuffer, LeaksNothingWhicheverCallFails) {
  ze_device_handle_t device = plain();
  const auto context = must(ze::create_context(device));
  std::size_t turn = 0;
  for (bool failed = true; failed;) {
    standin::ze::reset();
    script().failing_call = ++turn;
    const auto buffer = ze::create_thread_buffer(context, device, 4);
    failed = !buffer || !ze::read_threads(*buffer, {});
    EXPECT_THAT(observed().violations, IsEmpty());
  }
  EXPECT_GT(turn, 6);
}

}  // namespace
}  // namespace oclze::test
