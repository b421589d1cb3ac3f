#include "conformance/twins/fixture.hpp"
#include "conformance/ze/fixture.hpp"

namespace oclze::test {
namespace {

template <class On>
using Transfers = Twins<On>;
TYPED_TEST_SUITE(Transfers, BothApis, ApiName);

constexpr MemoryKind usm_kinds[] = {MemoryKind::device, MemoryKind::host, MemoryKind::shared};

TYPED_TEST(Transfers, BuffersAreWrittenFilledCopiedAndReadAtOffsets) {
  auto& queue = this->stream;
  const auto first = must(create_buffer(this->context, this->device, this->bytes));
  const auto second = must(create_buffer(this->context, this->device, 6 * sizeof(int)));
  this->count_in(first);
  const int seven = 7;
  const int nine = 9;
  must(fill(queue, second, {&seven, sizeof seven}, 6 * sizeof(int)));
  must(copy(queue, {second, 4}, {first, 40}, 8));
  must(fill(queue.get(), {second, 16}, {&nine, sizeof nine}, 4));
  must(copy(queue, second, first, 0));
  must(fill(queue, second, {&nine, sizeof nine}, 0));
  this->expect_in(second, {7, 10, 11, 7, 9, 7});
}

TYPED_TEST(Transfers, EachKindOfUsmIsAnArgumentAndKnowsItsKind) {
  const auto program = must(build(this->context, this->device, this->kernels()));
  const auto scale = must(create_kernel(program, "scale"));
  const auto buffer = must(create_buffer(this->context, this->device, this->bytes));
  EXPECT_EQ(must(pointer_kind(this->context, &buffer)), MemoryKind::other);
  EXPECT_EQ(must(pointer_kind(this->context, nullptr)), MemoryKind::other);

  for (const MemoryKind kind : usm_kinds) {
    SCOPED_TRACE(to_string(kind));
    ASSERT_EQ(this->info.usm->has(kind), driver().intel);
    auto allocated = allocate(this->context, this->device, kind, this->bytes);
    if (!driver().intel) {
      EXPECT_EQ(must_fail(std::move(allocated)).kind, ErrorKind::unsupported);
      continue;
    }
    auto memory = must(std::move(allocated));
    const auto* inside = static_cast<const char*>(memory.get()) + 5;
    EXPECT_EQ(must(pointer_kind(this->context, inside)), kind);
    EXPECT_EQ(memory.size(), this->bytes);

    const short zero = 0;
    must(fill(this->stream, memory, {&zero, sizeof zero}, this->bytes));
    this->expect_in(memory, this->multiples(0));
    this->count_in(memory);
    must(launch(this->stream, scale, {this->items}, memory, 3));
    must(copy(this->stream, buffer, memory, this->bytes));
    must(launch(this->stream, scale, {this->items}, buffer, 2));
    must(copy(this->stream, memory.get(), buffer, this->bytes));
    this->expect_in(memory, this->multiples(6));

    memory = {};
    EXPECT_EQ(memory.size(), 0U);
  }
}

TYPED_TEST(Transfers, AWrongSizeIsRefusedBeforeAnythingRuns) {
  auto& queue = this->stream;
  const auto buffer = must(create_buffer(this->context, this->device, 16));
  char host[32] = {};
  EXPECT_EQ(must_fail(read(queue, host, {buffer, 4}, 16)).message,
            "16 bytes at offset 4 do not fit the source, which has 16");
  EXPECT_THAT(must_fail(write(queue, {buffer, SIZE_MAX}, host, 2)).message,
              HasSubstr("do not fit the destination"));
  EXPECT_THAT(must_fail(fill(queue, buffer, {host, 3}, 12)).message, HasSubstr("power of two"));
  EXPECT_EQ(must_fail(read(queue, nullptr, buffer, 4)).message, "the destination is null");
  EXPECT_EQ(must_fail(create_buffer(this->context, this->device, 0)).kind,
            ErrorKind::invalid_argument);
  EXPECT_EQ(must_fail(allocate(this->context, this->device, MemoryKind::other, 4)).kind,
            ErrorKind::invalid_argument);
  EXPECT_THAT(must_fail(create_buffer(this->context, this->device, std::size_t{1} << 60)).message,
              HasSubstr("allocating 1152921504606846976 bytes of device memory"));
}

TYPED_TEST(Transfers, AProfilerRecordsEachWithItsSizeOnAnyKindOfStream) {
  const auto program = must(build(this->context, this->device, this->kernels()));
  const auto scale = must(create_kernel(program, "scale"));
  const auto buffer = must(create_buffer(this->context, this->device, this->bytes));
  for (const auto order : {StreamOrder::in_order, StreamOrder::out_of_order}) {
    for (const auto profiling : {StreamProfiling::on, StreamProfiling::off}) {
      auto queue = must(create_stream(this->context, this->device, order, profiling));
      Profiler profiler;
      auto values = this->multiples(1);
      const int five = 5;
      must(fill(profiler, queue, buffer, {&five, sizeof five}, this->bytes));
      must(write(profiler, queue, buffer, values.data(), 8));
      must(launch(profiler, queue, scale, {this->items}, buffer, 3));
      must(read(profiler, queue, values.data(), buffer, 12));
      must(copy(profiler, queue, {buffer, 64}, buffer, 16));
      must(finish(queue));
      must(profiler.sync());

      std::vector<std::string> seen;
      for (const ProfileRecord& record : profiler.records()) {
        seen.push_back(record.name + " " + std::to_string(record.bytes.value_or(0)));
        EXPECT_EQ(record.duration_ns.has_value(),
                  driver().executes && profiling == StreamProfiling::on)
            << record.name << ": " << record.untimed_reason;
      }
      EXPECT_THAT(seen, ElementsAre("memory fill 256", "memory copy 8", "scale 0", "memory copy 12",
                                    "memory copy 16"));
      values.resize(4);
      if (driver().executes) {
        EXPECT_THAT(values, ElementsAre(0, 3, 15, 3));
      }
    }
  }
}

TEST_F(Ocl, AStreamHasTheOrderAndTheProfilingThatWereAskedFor) {
  const auto properties_of = [&](auto... options) {
    const auto stream = must(ocl::create_stream(context, device, options...));
    cl_command_queue_properties properties = 0;
    clGetCommandQueueInfo(stream, CL_QUEUE_PROPERTIES, sizeof properties, &properties, nullptr);
    return properties;
  };
  EXPECT_EQ(properties_of(), CL_QUEUE_PROFILING_ENABLE);
  EXPECT_EQ(properties_of(StreamOrder::out_of_order, StreamProfiling::off),
            CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE);
}

TEST_F(Ocl, ATransferOnNativeHandlesWaitsForEventsAndGivesOne) {
  const auto buffer = counting_buffer();
  ocl::Event gate(clCreateUserEvent(context, nullptr));
  ocl::Event filled;
  const int one = 1;
  Profiler profiler;
  must(ocl::fill(profiler, queue.get(), buffer.get(), {&one, sizeof one}, items * sizeof one,
                 {{gate}, filled.out()}));
  cl_int state = CL_COMPLETE;
  clGetEventInfo(filled, CL_EVENT_COMMAND_EXECUTION_STATUS, sizeof state, &state, nullptr);
  EXPECT_GT(state, CL_COMPLETE);
  clSetUserEventStatus(gate, CL_COMPLETE);
  expect_values(buffer, 0, 1);
}

TEST_F(Ze, ARegularListInOrderIsClosedExecutedAndWaitedFor) {
  const auto program = build();
  const auto scale = must(ze::create_kernel(program, "scale"));
  const auto queue = must(ze::create_queue(context, device));
  auto list =
      must(ze::create_command_list(context, device, ze::ListKind::regular, StreamOrder::in_order));
  must(ze::launch(list, scale, {items}, values, 2));
  must(ze::launch(list, scale, {items}, values, 3));
  EXPECT_EQ(must_fail(ze::finish(list)).kind, ErrorKind::invalid_argument);
  must(ze::close(list));
  must(ze::execute(queue, list));
  must(ze::finish(queue));
  expect_values(6);
}

}  // namespace
}  // namespace oclze::test
