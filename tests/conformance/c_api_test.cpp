#include <tuple>

#include <oclze/oclze.h>

#include "conformance/ocl/fixture.hpp"
#include "conformance/ze/fixture.hpp"

namespace oclze::test {
namespace {

/// Marks an argument that may be null.
template <class T>
struct Optional {
  T value;
  operator T() const { return value; }
};
template <class T>
Optional(T) -> Optional<T>;

/// Calls a function with each pointer null in turn, which it must refuse, and then as it is given.
template <class... Parameters, class... Arguments>
void call(oclze_status (*function)(Parameters...), Arguments... arguments) {
  const auto refuse_null_at = [&]<std::size_t position>() {
    using Argument = std::tuple_element_t<position, std::tuple<Arguments...>>;
    if constexpr (std::is_pointer_v<Argument>) {
      std::tuple<Parameters...> changed(arguments...);
      std::get<position>(changed) = nullptr;
      EXPECT_EQ(std::apply(function, changed), OCLZE_ERROR_INVALID_ARGUMENT) << position;
      EXPECT_THAT(oclze_error_message(), testing::MatchesRegex("oclze_[a-z_]+: '[a-z_]+' is null"));
    }
  };
  [&]<std::size_t... positions>(std::index_sequence<positions...>) {
    (refuse_null_at.template operator()<positions>(), ...);
  }
  (std::index_sequence_for<Arguments...>());
  if (function(arguments...) != OCLZE_SUCCESS) throw std::runtime_error(oclze_error_message());
}

void expect_refusal(oclze_status status, oclze_status expected, const char* cause) {
  EXPECT_EQ(status, expected);
  EXPECT_THAT(oclze_error_message(), HasSubstr(cause));
}

std::string taken(char* text) {
  std::string copy = text;
  oclze_free(text);
  return copy;
}

Bytes taken(oclze_bytes bytes) {
  const ByteView view(bytes.data, bytes.size);
  Bytes copy(view.begin(), view.end());
  oclze_free(bytes.data);
  return copy;
}

void expect_same(const oclze_device_info& facts, const DeviceInfo& info) {
  EXPECT_EQ(facts.name, info.name);
  EXPECT_EQ(facts.eu_count, info.eu_count->count);
  EXPECT_EQ(facts.systolic, info.systolic ? int{*info.systolic} : OCLZE_UNKNOWN);
  EXPECT_EQ(facts.usm.shared, int{info.usm->shared});
  EXPECT_EQ(facts.local_memory_bytes, info.local_memory_bytes);
}

void expect_calls(oclze_profiler* profiler, const char* name, std::uint64_t calls) {
  call(oclze_profiler_sync, profiler, 60'000U);
  oclze_kernel_stats stats{};
  call(oclze_profiler_query, profiler, name, &stats);
  EXPECT_EQ(stats.calls, calls);
  EXPECT_EQ(stats.timed_calls, driver().executes ? calls : 0);
  EXPECT_EQ(stats.total_ns != OCLZE_UNKNOWN, driver().executes);
}

constexpr oclze_shape all_items{1, {64}, {}};
constexpr int three = 3;

TEST_F(Ocl, TheCApiFindsBuildsClonesAndTimes) {
  std::size_t count = 0;
  cl_device_id first = nullptr;
  call(oclze_ocl_find_devices, static_cast<int>(driver().type), OCLZE_VENDOR_ANY, 1U, &first,
       &count);
  EXPECT_EQ(count, all_devices().size());
  EXPECT_EQ(first, device);
  oclze_device_info facts{};
  call(oclze_ocl_device_info, device, &facts);
  expect_same(facts, must(ocl::device_info(device)));
  std::uint32_t eus = 0;
  call(oclze_ocl_eu_count, device, &eus);
  EXPECT_EQ(eus, facts.eu_count);
  cl_context other = nullptr;
  call(oclze_ocl_create_context, device, &other);
  oclze_ocl_release_context(other);

  const Optional no_options{static_cast<const char*>(nullptr)};
  cl_program program = nullptr;
  call(oclze_ocl_build_from_source, context.get(), device, ocl_source, no_options, &program);
  char* text = nullptr;
  call(oclze_ocl_build_log, program, device, &text);
  EXPECT_EQ(taken(text), must(ocl::build_log(program, device)));
  call(oclze_configure_dump, 1, Optional{"d"}, OCLZE_UNKNOWN);
  EXPECT_EQ(oclze_dump_enabled(), 1);
  call(oclze_ocl_dump_program, program, device);
  EXPECT_THAT(names_in("d/kernels"), ElementsAre("reverse", "scale"));
  call(oclze_configure_dump, 0, no_options, 0);
  oclze_bytes binary{};
  call(oclze_ocl_program_binary, program, device, &binary);
  oclze_ocl_release_program(program);
  call(oclze_ocl_build_from_binary, context.get(), device, binary.data, binary.size, no_options,
       &program);
  oclze_free(binary.data);

  char** names = nullptr;
  call(oclze_ocl_kernel_names, program, &names, &count);
  EXPECT_THAT(std::vector<std::string>(names, names + count), ElementsAre("reverse", "scale"));
  oclze_free(names);
  cl_kernel kernel = nullptr;
  cl_kernel clone = nullptr;
  int arguments_kept = -1;
  call(oclze_ocl_create_kernel, program, "scale", &kernel);
  call(oclze_ocl_clone_kernel, kernel, &clone, &arguments_kept);
  EXPECT_EQ(arguments_kept, int{must(ocl::clone_kernel(kernel)).arguments_kept});
  call(oclze_ocl_kernel_name, clone, &text);
  EXPECT_EQ(taken(text), "scale");
  oclze_kernel_resources resources{};
  call(oclze_ocl_kernel_resources, clone, device, &resources);
  EXPECT_EQ(resources.max_group_size, must(ocl::kernel_resources(clone, device)).max_group_size);
  call(oclze_ocl_kernel_binary, clone, device, &binary);
  EXPECT_THAT(taken(binary), Not(IsEmpty()));
  EXPECT_EQ(oclze_ocl_kernel_isa(clone, device, &binary),
            driver().intel_gpu() ? OCLZE_SUCCESS : OCLZE_ERROR_UNSUPPORTED);
  EXPECT_EQ(taken(binary), ocl::kernel_isa(clone, device).value_or({}));

  const auto buffer = counting_buffer();
  cl_command_queue stream = nullptr;
  oclze_profiler* profiler = nullptr;
  call(oclze_ocl_create_stream, context.get(), device, 0U, &stream);
  call(oclze_profiler_create, 1U, &profiler);
  call(oclze_ocl_set_argument, clone, 0U, sizeof(void*), Optional{&buffer.get()});
  call(oclze_ocl_set_argument, clone, 1U, sizeof three, Optional{&three});
  call(oclze_ocl_enqueue, Optional{profiler}, stream, clone, &all_items);
  ocl::Event event;
  must(ocl::enqueue(stream, clone, {items}, {.signal = event.out()}));
  call(oclze_ocl_track, profiler, event.get(), "scale");
  EXPECT_EQ(oclze_ocl_enqueue(nullptr, stream, clone, &all_items), OCLZE_SUCCESS);
  call(oclze_ocl_finish, stream);
  expect_values(buffer, 27);
  expect_calls(profiler, "scale", 2);

  oclze_profiler_destroy(profiler);
  oclze_ocl_release_stream(stream);
  oclze_ocl_release_kernel(clone);
  oclze_ocl_release_kernel(kernel);
  oclze_ocl_release_program(program);
  oclze_ocl_release_program(nullptr);
}

TEST_F(Ocl, OnRealDevice_TheCApiSetsAddresses) {
  auto* values = static_cast<cl_int*>(clSVMAlloc(context, CL_MEM_READ_WRITE, sizeof(cl_int), 0));
  cl_int value = 14;
  clEnqueueSVMMemcpy(queue, CL_TRUE, values, &value, sizeof value, 0, nullptr, nullptr);
  const auto scale = kernel("scale");
  EXPECT_EQ(oclze_ocl_set_usm_argument(scale, 0, nullptr),
            driver().intel ? OCLZE_SUCCESS : OCLZE_ERROR_UNSUPPORTED);
  call(oclze_ocl_set_svm_argument, scale.get(), 0U, Optional{values});
  call(oclze_ocl_set_argument, scale.get(), 1U, sizeof three, Optional{&three});
  must(ocl::enqueue(queue, scale, {1}));
  clEnqueueSVMMemcpy(queue, CL_TRUE, &value, values, sizeof value, 0, nullptr, nullptr);
  clSVMFree(context, values);
  EXPECT_EQ(value, 42);
}

TEST_F(Ocl, TheCApiNamesWhatIsWrong) {
  const oclze_header header{"h.h", "not_a_type x;"};
  oclze_unit unit{.code = "#include \"h.h\"", .headers = &header, .header_count = 1};
  auto* program = reinterpret_cast<cl_program>(&unit);
  const auto build_unit = [&] {
    return oclze_ocl_build(context, device, &unit, 1, nullptr, &program);
  };
  expect_refusal(build_unit(), OCLZE_ERROR_BUILD_FAILED, "oclze_ocl_build: clBuildProgram");
  EXPECT_THAT(oclze_error_build_log(), HasSubstr("h.h:1:"));
  EXPECT_EQ(oclze_error_native_code(), CL_BUILD_PROGRAM_FAILURE);
  EXPECT_EQ(program, nullptr);

  constexpr oclze_status invalid = OCLZE_ERROR_INVALID_ARGUMENT;
  unit.headers = nullptr;
  expect_refusal(build_unit(), invalid, "'headers' is null");
  unit.kind = 3;
  expect_refusal(build_unit(), invalid, "3 is no oclze_input_kind");
  expect_refusal(oclze_ocl_build(context, device, &unit, 0, "", &program), invalid, "no unit");
  expect_refusal(oclze_ocl_build_from_spirv(context, device, "abcd", 4, "", &program), invalid,
                 "not SPIR-V");
  std::size_t count = 0;
  expect_refusal(oclze_ocl_find_devices(-1, 0, 0, nullptr, &count), invalid, "oclze_device_type");
  expect_refusal(oclze_ocl_find_devices(0, 2, 0, nullptr, &count), invalid, "oclze_vendor_filter");
  cl_command_queue stream = nullptr;
  expect_refusal(oclze_ocl_create_stream(context, device, 4, &stream), invalid, "stream_flags");
  const auto scale = kernel("scale");
  const oclze_shape four{4, {1, 1, 1}, {}};
  expect_refusal(oclze_ocl_enqueue(nullptr, queue, scale, &four), invalid, "dimensions, not 4");
  expect_refusal(oclze_ocl_set_argument(scale, 9, 4, &three), OCLZE_ERROR_DRIVER, "argument 9");
  EXPECT_EQ(oclze_ocl_set_argument(scale, SIZE_MAX, 4, &three), OCLZE_ERROR_DRIVER);
  const oclze_shape flat{2, {8, 8}, {4, 0}};
  expect_refusal(oclze_ocl_enqueue(nullptr, queue, scale, &flat), invalid, "a local size is 0");
  expect_refusal(oclze_add_dump_variable("A=1"), invalid, "no variable's name");
  expect_refusal(oclze_configure_cache(1, ""), invalid, "empty");
}

TEST_F(Ocl, TheCProfilerGivesPlantedTimes) {
  oclze_profiler* profiler = nullptr;
  call(oclze_profiler_create, 1U, &profiler);
  for (const std::uint64_t ns : {10U, 20U, 60U}) call(oclze_profiler_insert, profiler, "short", ns);
  call(oclze_profiler_insert, profiler, "long", 1000U);
  call(oclze_profiler_set_enabled, profiler, 0);
  call(oclze_profiler_insert, profiler, "ignored", 1U);

  oclze_kernel_stats* stats = nullptr;
  std::size_t count = 0;
  call(oclze_profiler_statistics, profiler, &stats, &count);
  ASSERT_EQ(count, 2U);
  EXPECT_STREQ(stats[0].name, "long");
  EXPECT_THAT(stats[1], testing::FieldsAre(testing::StrEq("short"), 3, 3, 90, 10, 30, 20, 60, 60,
                                           OCLZE_UNKNOWN, OCLZE_UNKNOWN, testing::Each(0)));
  oclze_free(stats);
  char* table = nullptr;
  call(oclze_profiler_count_table, profiler, &table);
  EXPECT_THAT(taken(table), HasSubstr("short"));
  call(oclze_profiler_clear, profiler);
  call(oclze_profiler_statistics, profiler, &stats, &count);
  EXPECT_EQ(count, 0U);
  oclze_free(stats);
  oclze_profiler_destroy(profiler);
  EXPECT_EQ(oclze_version(), version());
}

TEST_F(Ze, TheCApiFindsBuildsClonesAndTimes) {
  std::size_t count = 0;
  ze_device_handle_t first = nullptr;
  call(oclze_ze_find_devices, OCLZE_DEVICE_GPU, OCLZE_VENDOR_INTEL, 1U, &first, &count);
  EXPECT_EQ(count, all_devices().size());
  oclze_device_info facts{};
  call(oclze_ze_device_info, first, &facts);
  expect_same(facts, must(ze::device_info(device)));
  std::uint32_t eus = 0;
  call(oclze_ze_eu_count, device, &eus);
  EXPECT_EQ(eus, facts.eu_count);
  ze_context_handle_t other = nullptr;
  call(oclze_ze_create_context, device, &other);
  oclze_ze_release_context(other);

  const Optional no_options{static_cast<const char*>(nullptr)};
  const ByteView spirv = spirv_kernels();
  const oclze_constant constant{7, sizeof three, &three};
  const oclze_unit unit{
      OCLZE_INPUT_SPIRV, spirv.data(), spirv.size(), "", nullptr, 0, &constant, 1};
  ze_module_handle_t program = nullptr;
  oclze_bytes binary{};
  call(oclze_ze_build, context.get(), device, &unit, 1U, no_options, &program);
  oclze_ze_kernel* kernel = nullptr;
  call(oclze_ze_create_kernel, program, "add_constant", &kernel);
  call(oclze_ze_kernel_isa, kernel, &binary);
  const auto with_three = build("", {{7, 3}});
  EXPECT_EQ(taken(binary),
            must(ze::kernel_isa(must(ze::create_kernel(with_three, "add_constant")))));
  oclze_ze_release_kernel(kernel);
  oclze_ze_release_program(program);
  EXPECT_NE(oclze_ze_build_from_source(context, device, "oops", nullptr, &program), OCLZE_SUCCESS);

  call(oclze_ze_build_from_spirv, context.get(), device, spirv.data(), spirv.size(), no_options,
       &program);
  call(oclze_configure_dump, 1, Optional{"d"}, 0);
  call(oclze_ze_dump_program, program, device);
  EXPECT_THAT(names_in("d/kernels"), Contains("scale"));
  call(oclze_ze_program_binary, program, &binary);
  oclze_ze_release_program(program);
  call(oclze_ze_build_from_binary, context.get(), device, binary.data, binary.size, no_options,
       &program);
  oclze_free(binary.data);
  char** names = nullptr;
  call(oclze_ze_kernel_names, program, &names, &count);
  EXPECT_THAT(std::vector<std::string>(names, names + count), Contains("scale"));
  oclze_free(names);

  oclze_ze_kernel* clone = nullptr;
  int arguments_kept = 0;
  call(oclze_ze_create_kernel, program, "scale", &kernel);
  call(oclze_ze_set_usm_argument, kernel, 0U, Optional{values});
  call(oclze_ze_set_argument, kernel, 1U, sizeof three, Optional{&three});
  call(oclze_ze_clone_kernel, kernel, &clone, &arguments_kept);
  EXPECT_EQ(arguments_kept, 1);
  ze_kernel_handle_t native = nullptr;
  oclze_ze_kernel* borrowed = nullptr;
  call(oclze_ze_native_kernel, clone, &native);
  call(oclze_ze_borrow_kernel, program, native, &borrowed);
  char* text = nullptr;
  call(oclze_ze_kernel_name, borrowed, &text);
  EXPECT_EQ(taken(text), "scale");
  oclze_kernel_resources resources{};
  call(oclze_ze_kernel_resources, borrowed, &resources);
  EXPECT_EQ(resources.simd_width, must(ze::kernel_resources(native)).simd_width);
  call(oclze_ze_kernel_binary, borrowed, &binary);
  EXPECT_THAT(taken(binary), Not(IsEmpty()));
  oclze_ze_release_kernel(borrowed);

  oclze_ze_stream* stream = nullptr;
  oclze_ze_stream* same_list = nullptr;
  ze_command_list_handle_t list = nullptr;
  oclze_profiler* profiler = nullptr;
  call(oclze_ze_create_stream, context.get(), device, 0U, &stream);
  call(oclze_ze_native_list, stream, &list);
  call(oclze_ze_borrow_stream, context.get(), device, list, must(ze::compute_ordinal(device)),
       &same_list);
  call(oclze_profiler_create, 1U, &profiler);
  call(oclze_ze_enqueue, Optional{profiler}, stream, clone, &all_items);
  call(oclze_ze_enqueue, Optional{profiler}, same_list, clone, &all_items);
  call(oclze_ze_finish, stream);
  expect_values(9);
  expect_calls(profiler, "scale", 2);
  expect_refusal(oclze_ze_track(profiler, device, nullptr, "x"), OCLZE_ERROR_INVALID_ARGUMENT,
                 "'event' is null");

  oclze_profiler_destroy(profiler);
  oclze_ze_release_stream(same_list);
  oclze_ze_release_stream(stream);
  oclze_ze_release_kernel(clone);
  oclze_ze_release_kernel(kernel);
  oclze_ze_release_program(program);
}

}  // namespace
}  // namespace oclze::test
