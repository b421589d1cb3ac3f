// ocl_capture_app JOB: launches a kernel in one of the ways that a capture must handle, and prints
// what came of it.

#include <unistd.h>

#include <array>
#include <filesystem>
#include <fstream>
#include <functional>
#include <map>
#include <numeric>

#include "programs/ocl_basics.hpp"
#include "support/spirv_kernels.hpp"

namespace {

using namespace ocl_basics;

constexpr std::size_t items = 256;
constexpr const char* adding = "kernel void k(global int* a, int b) { a[get_global_id(0)] += b; }";

#define USM(function) \
  reinterpret_cast<function##_fn>(clGetExtensionFunctionAddressForPlatform(platform, #function))

std::vector<int> counting(std::size_t count = items) {
  std::vector<int> numbers(count);
  std::iota(numbers.begin(), numbers.end(), 1);
  return numbers;
}

cl_kernel kernel_from(const char* source, const char* options = "-w") {
  return kernel_of(built(new_program(source), options));
}

cl_event launch(cl_kernel kernel, cl_event wait = nullptr, cl_command_queue on = queue) {
  cl_event event = nullptr;
  check(clEnqueueNDRangeKernel(on, kernel, 1, nullptr, &items, nullptr, wait != nullptr ? 1 : 0,
                               wait != nullptr ? &wait : nullptr, &event));
  return event;
}

void print_sum(const int* numbers) {
  std::printf("%ld\n", std::accumulate(numbers, numbers + items, 0L));
}
void print_sum(cl_mem buffer) { print_sum(contents_of<int>(buffer, items).data()); }

void add_and_print(cl_kernel kernel, const std::vector<int>& start = counting()) {
  cl_mem buffer = new_buffer(start);
  set_arguments(kernel, buffer, 7);
  launch(kernel);
  print_sum(buffer);
}

void plain_arguments() {
  cl_kernel kernel = kernel_from(R"(
      typedef struct { int a; float b; } Pair;
      kernel void k(global int* out, Pair pair, int2 two, global int* absent, global int* reset,
                    local int* eight, local int* more, constant int* table) {
        eight[0] = 3;
        more[get_local_id(0)] = table[get_global_id(0)];
        barrier(CLK_LOCAL_MEM_FENCE);
        out[get_global_id(0)] = pair.a + pair.b + two.y + !absent + !reset + eight[0] + more[0];
      })");
  cl_mem out = new_buffer(counting());
  set_arguments(kernel, out, std::pair(4, 5.0F), std::array{6, 7}, cl_mem(), out);
  check(clSetKernelArg(kernel, 4, sizeof(void*), nullptr));
  check(clSetKernelArg(kernel, 5, 8, nullptr));
  check(clSetKernelArg(kernel, 6, 128, nullptr));
  cl_mem table = new_buffer(counting());
  check(clSetKernelArg(kernel, 7, sizeof(void*), static_cast<void*>(&table)));
  const std::array<std::size_t, 3> offset_global_local{64, 128, 32};
  check(clEnqueueNDRangeKernel(queue, kernel, 1, offset_global_local.data(),
                               &offset_global_local[1], &offset_global_local[2], 0, nullptr,
                               nullptr));
  print_sum(out);
}

void hidden_buffer() {
  cl_kernel kernel = kernel_from(adding);
  cl_mem hidden = new_buffer(counting(), CL_MEM_HOST_NO_ACCESS);
  cl_mem shown = new_buffer(counting());
  set_arguments(kernel, hidden, 7);
  launch(kernel);
  check(clEnqueueCopyBuffer(queue, hidden, shown, 0, 0, items * sizeof(int), 0, nullptr, nullptr));
  print_sum(shown);
}

/// The kernel writes through one sub-buffer, and reads that through another. A third lies apart.
void overlapping() {
  cl_kernel kernel = kernel_from(R"(
      kernel void k(volatile global int* a, volatile global int* b, global int* apart) {
        a[get_global_id(0) + 256] = 5;
        apart[get_global_id(0)] += b[get_global_id(0)];
      })");
  cl_mem whole = new_buffer(counting(1024 * items));
  const auto part = [&](std::size_t start, std::size_t count) {
    const cl_buffer_region region{start * items * sizeof(int), count * items * sizeof(int)};
    return checked(clCreateSubBuffer(whole, 0, CL_BUFFER_CREATE_TYPE_REGION, &region, &status));
  };
  cl_mem apart = part(1000, 1);
  set_arguments(kernel, part(4, 2), part(5, 2), apart);
  launch(kernel);
  print_sum(apart);
}

void images() {
  cl_kernel kernel = kernel_from(R"(
      kernel void k(read_only image2d_t flat, sampler_t sampler, read_only image3d_t deep,
                    read_only image2d_array_t layers, write_only image2d_t drawn, global int* out) {
        int i = get_global_id(0);
        int4 at = (int4)(i % 8, i / 8 % 8, i / 64, 0);
        int4 sum = read_imagei(flat, sampler, (float2)(i / 100.0f, 0.3f)) + read_imagei(deep, at) +
                   read_imagei(layers, at);
        write_imagei(drawn, (int2)(i % 16, i / 16), sum);
        out[i] = sum.x + sum.w;
      })");
  std::vector<int> pixels = counting(4 * items);
  const auto image = [&](const cl_image_desc& description, cl_mem_flags flags = 0) {
    const cl_image_format format{CL_RGBA, CL_SIGNED_INT32};
    return checked(clCreateImage(context, flags | CL_MEM_COPY_HOST_PTR, &format, &description,
                                 pixels.data(), &status));
  };
  cl_mem out = new_buffer(counting());
  set_arguments(
      kernel, image({CL_MEM_OBJECT_IMAGE2D, 32, 8}),
      checked(clCreateSampler(context, CL_TRUE, CL_ADDRESS_REPEAT, CL_FILTER_NEAREST, &status)),
      image({CL_MEM_OBJECT_IMAGE3D, 8, 8, 4}, CL_MEM_HOST_NO_ACCESS),
      image({CL_MEM_OBJECT_IMAGE2D_ARRAY, 8, 8, 1, 4}), image({CL_MEM_OBJECT_IMAGE2D, 16, 16}),
      out);
  launch(kernel);
  print_sum(out);
}

void cloned() {
  cl_kernel original = kernel_from(adding);
  cl_mem buffer = new_buffer(counting());
  set_arguments(original, buffer, 7);
  cl_kernel clone = checked(clCloneKernel(original, &status));
  set_arguments(original, new_buffer(counting()), 1000);
  launch(clone);
  print_sum(buffer);
}

void from_binary() {
  cl_program first =
      built(new_program("kernel void k(global int* a, int b) {\n#ifndef SKIP\n a[get_global_id(0)] "
                        "+= b;\n#endif\n}"));
  std::size_t size = 0;
  check(clGetProgramInfo(first, CL_PROGRAM_BINARY_SIZES, sizeof size, &size, nullptr));
  std::vector<unsigned char> binary(size);
  const unsigned char* bytes = binary.data();
  check(clGetProgramInfo(first, CL_PROGRAM_BINARIES, sizeof bytes, static_cast<void*>(&bytes),
                         nullptr));
  add_and_print(kernel_of(built(
      checked(clCreateProgramWithBinary(context, 1, &device, &size, &bytes, nullptr, &status)))));
}

void from_spirv() {
  const auto spirv = oclze::test::spirv_kernels();
  cl_program program = checked(clCreateProgramWithIL(context, spirv.data(), spirv.size(), &status));
  const int constant = 7;
  check(clSetProgramSpecializationConstant(program, 7, sizeof constant, &constant));
  cl_kernel kernel = kernel_of(built(program), "add_constant");
  cl_mem buffer = new_buffer(counting());
  set_arguments(kernel, buffer);
  launch(kernel);
  print_sum(buffer);
}

/// The headers are gone by the time of the launch.
void with_headers() {
  std::filesystem::create_directories("headers/deep");
  std::ofstream("headers/deep/outer.h") << "#include \"inner.h\"\n";
  std::ofstream("headers/deep/inner.h") << "#define TWICE(x) (2 * (x))\n";
  std::ofstream("headers/named.h") << "#define ONE 1\n";
  cl_kernel kernel = kernel_from(
      "#include <deep/outer.h>\n#define NAMED \"named.h\"\n#include NAMED\n"
      "kernel void k(global int* a, int b) { a[get_global_id(0)] += TWICE(b) + ONE + MORE; }",
      "-I headers -DMORE=3");
  std::filesystem::remove_all("headers");
  add_and_print(kernel);
}

void linked() {
  const std::array parts{new_program("#include \"given.h\"\nkernel void k(global int* a, int b) { "
                                     "a[get_global_id(0)] += twice(b); }"),
                         new_program("int twice(int x) { return FACTOR * x; }")};
  cl_program header = new_program("int twice(int x);");
  const char* name = "given.h";
  check(clCompileProgram(parts[0], 0, nullptr, "", 1, &header, &name, nullptr, nullptr));
  check(
      clCompileProgram(parts[1], 0, nullptr, "-DFACTOR=2", 0, nullptr, nullptr, nullptr, nullptr));
  add_and_print(kernel_of(
      checked(clLinkProgram(context, 0, nullptr, "", 2, parts.data(), nullptr, nullptr, &status))));
}

/// The kernel sums a list whose nodes are allocations, and stores a pointer to the last. Another
/// allocation has nothing to do with it, and is freed while the launch waits.
void walk_list(const std::function<void*(std::size_t)>& allocate,
               const std::function<void(void*)>& free,
               const std::function<cl_int(cl_kernel, cl_uint, void*)>& pass) {
  struct Node {
    Node* next;
    cl_long value;
  };
  cl_kernel kernel = kernel_from(R"(
      typedef struct Node { ulong next; long value; } Node;
      kernel void k(global int* sums, Node first, global ulong* last) {
        ulong at = first.next;
        for (; ((global Node*)at)->next != 0; at = ((global Node*)at)->next)
          sums[get_global_id(0)] += ((global Node*)at)->value;
        if (get_global_id(0) == 0) *last = at;
      })");
  Node first{};
  for (cl_long value = 1; value <= 4; ++value)
    first.next = new (allocate(sizeof first)) Node{first.next, value};
  auto* sums = static_cast<int*>(allocate(2 * items * sizeof(int)));
  std::iota(sums, sums + (2 * items), 0);
  void* last = new (allocate(sizeof(void*))) cl_ulong();
  void* unrelated = allocate(1 << 20);
  check(pass(kernel, 0, sums + items));
  check(clSetKernelArg(kernel, 1, sizeof first, &first));
  check(pass(kernel, 2, last));
  cl_event gate = checked(clCreateUserEvent(context, &status));
  launch(kernel, gate);
  free(unrelated);
  check(clSetUserEventStatus(gate, CL_COMPLETE));
  check(clFinish(queue));
  print_sum(sums + items);
}

void svm_list() {
  walk_list(
      [](std::size_t size) {
        return clSVMAlloc(context, CL_MEM_READ_WRITE | CL_MEM_SVM_FINE_GRAIN_BUFFER, size, 0);
      },
      [](void* start) { clSVMFree(context, start); }, clSetKernelArgSVMPointer);
}

void usm_list() {
  walk_list(
      [](std::size_t size) {
        return checked(USM(clSharedMemAllocINTEL)(context, device, nullptr, size, 0, &status));
      },
      [](void* start) { check(USM(clMemBlockingFreeINTEL)(context, start)); },
      USM(clSetKernelArgMemPointerINTEL));
}

/// The launch waits for a user event, itself or behind a write on another queue. Its input changes
/// only once that event is set.
void behind_user_event(bool through_another) {
  cl_kernel kernel = kernel_from(adding);
  cl_mem buffer = new_buffer(std::vector<int>(items));
  set_arguments(kernel, buffer, 7);
  cl_command_queue other = through_another ? new_queue() : queue;
  cl_event gate = checked(clCreateUserEvent(context, &status));
  cl_event written = nullptr;
  const std::vector<int> input = counting();
  check(clEnqueueWriteBuffer(other, buffer, CL_FALSE, 0, items * sizeof(int), input.data(), 1,
                             &gate, &written));
  check(clFlush(other));
  launch(kernel, through_another ? written : nullptr);
  check(clSetUserEventStatus(gate, CL_COMPLETE));
  print_sum(buffer);
}

/// An earlier command of the queue can start only once the launch has been waited for.
void out_of_order() {
  cl_command_queue unordered = new_queue(CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE);
  cl_kernel kernel = kernel_from(adding);
  cl_mem buffer = new_buffer(std::vector<int>(items));
  cl_event gate = checked(clCreateUserEvent(context, &status));
  cl_event filled = nullptr;
  const int three = 3;
  check(clEnqueueFillBuffer(unordered, new_buffer(counting()), &three, 4, 0, 4, 1, &gate, nullptr));
  check(clEnqueueFillBuffer(unordered, buffer, &three, 4, 0, items * sizeof three, 0, nullptr,
                            &filled));
  set_arguments(kernel, buffer, 7);
  cl_event done = launch(kernel, filled, unordered);
  check(clWaitForEvents(1, &done));
  check(clEnqueueFillBuffer(queue, buffer, &three, 4, 0, 4, 0, nullptr, nullptr));
  check(clSetUserEventStatus(gate, CL_COMPLETE));
  check(clFinish(unordered));
  print_sum(buffer);
}

/// Prints the event's command type, and on stderr its duration. Then it ends without any clean-up.
void own_event() {
  cl_kernel kernel = kernel_from(adding);
  set_arguments(kernel, new_buffer(counting()), 7);
  cl_event event = launch(kernel);
  check(clRetainEvent(event));
  check(clReleaseEvent(event));
  check(clWaitForEvents(1, &event));
  cl_command_type type = 0;
  cl_ulong start = 0;
  cl_ulong end = 0;
  check(clGetEventInfo(event, CL_EVENT_COMMAND_TYPE, sizeof type, &type, nullptr));
  check(clGetEventProfilingInfo(event, CL_PROFILING_COMMAND_START, sizeof start, &start, nullptr));
  check(clGetEventProfilingInfo(event, CL_PROFILING_COMMAND_END, sizeof end, &end, nullptr));
  std::printf("%#x\n", type);
  std::fprintf(stderr, "%lu\n", end - start);
  std::fflush(stdout);
  _exit(0);
}

/// A number that the kernel takes happens to equal a buffer's handle.
void handle_as_number() {
  cl_kernel kernel =
      kernel_from("kernel void k(global ulong* a, ulong b) { a[get_global_id(0) / 2] = b; }");
  cl_mem buffer = new_buffer(counting());
  set_arguments(kernel, buffer, buffer);
  launch(kernel);
  std::printf("%d\n", contents_of<cl_mem>(buffer, 1)[0] == buffer ? 1 : 0);
}

void refused_first() {
  cl_kernel kernel = kernel_from(adding);
  set_arguments(kernel, new_buffer(counting()), 1);
  const std::size_t too_many = 1 << 30;
  std::printf("%d\n", clEnqueueNDRangeKernel(queue, kernel, 1, nullptr, &too_many, &too_many, 0,
                                             nullptr, nullptr));
  add_and_print(kernel);
}

void never_ready() {
  cl_kernel kernel = kernel_from(adding);
  set_arguments(kernel, new_buffer(counting()), 1);
  launch(kernel, checked(clCreateUserEvent(context, &status)));
}

void system_memory() {
  cl_kernel kernel = kernel_from(adding);
  std::vector<int> numbers = counting();
  const int seven = 7;
  check(clSetKernelArgSVMPointer(kernel, 0, numbers.data()));
  check(clSetKernelArg(kernel, 1, sizeof seven, &seven));
  launch(kernel);
  check(clFinish(queue));
  print_sum(numbers.data());
}

/// Prints what a program and its kernel say of themselves.
void queries() {
  cl_program program = new_program(
      "#warning mind this\n__attribute__((vec_type_hint(int))) kernel void k(global int* a, int b) "
      "{ *a = b; }");
  const auto built_now = [](cl_program /*program*/, void* /*data*/) { std::puts("called back"); };
  check(clBuildProgram(program, 1, &device, "-DX=1", built_now, nullptr));
  cl_kernel kernel = kernel_of(program);
  const auto print = [](auto query, auto... arguments) {
    std::string answer(256, '.');
    std::size_t size = 0;
    const cl_int outcome = query(arguments..., answer.size(), answer.data(), &size);
    answer.resize(outcome == CL_SUCCESS ? size : 0);
    // A log names a temporary file.
    if (const auto at = answer.find("mind this"); at != std::string::npos) answer.erase(0, at);
    std::printf("%d %zx\n", outcome, std::hash<std::string>()(answer));
  };
  for (const cl_uint name :
       {CL_PROGRAM_SOURCE + 0U, CL_PROGRAM_NUM_KERNELS + 0U, CL_PROGRAM_KERNEL_NAMES + 0U})
    print(clGetProgramInfo, program, name);
  for (cl_uint name = CL_PROGRAM_BUILD_STATUS; name <= CL_PROGRAM_BINARY_TYPE; ++name)
    print(clGetProgramBuildInfo, program, device, name);
  print(clGetKernelArgInfo, kernel, 0U, cl_uint{CL_KERNEL_ARG_NAME});
  std::printf("%d\n", clBuildProgram(program, 1, &device, "", nullptr, nullptr));
  check(clReleaseProgram(program));
  cl_program owner = nullptr;
  check(clGetKernelInfo(kernel, CL_KERNEL_PROGRAM, sizeof(void*), static_cast<void*>(&owner),
                        nullptr));
  std::printf("%d\n", owner == program ? 1 : 0);
  print(clGetProgramInfo, owner, cl_uint{CL_PROGRAM_SOURCE});
  print(clGetKernelInfo, kernel, cl_uint{CL_KERNEL_ATTRIBUTES});
  add_and_print(kernel);
  check(clReleaseKernel(kernel));
}

}  // namespace

int main(int /*argc*/, char** argv) {
  set_up();
  const std::map<std::string, void (*)()> jobs{
      {"plain", plain_arguments},
      {"hidden", hidden_buffer},
      {"overlap", overlapping},
      {"images", images},
      {"clone", cloned},
      {"binary", from_binary},
      {"spirv", from_spirv},
      {"headers", with_headers},
      {"linked", linked},
      {"svm", svm_list},
      {"usm", usm_list},
      {"user_event", [] { behind_user_event(false); }},
      {"other_queue", [] { behind_user_event(true); }},
      {"out_of_order", out_of_order},
      {"event", own_event},
      {"zeros", [] { add_and_print(kernel_from(adding), std::vector<int>(items)); }},
      {"queries", queries},
      {"number", handle_as_number},
      {"refused", refused_first},
      {"never_ready", never_ready},
      {"system_memory", system_memory},
      {"crash", [] {
         add_and_print(
             kernel_from("kernel void k(global int* a, int b) { a[(long)b << 50] = 1; }"));
       }}};
  jobs.at(argv[1])();
}
