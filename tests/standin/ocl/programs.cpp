// A source is a line a kernel: its name, then its arguments' types. "#error" fails the build.
// A build with a callback goes on in the background.
// A binary is the device's name, a colon and the source.

#include <algorithm>
#include <iterator>
#include <sstream>
#include <thread>

#include "standin/ocl/objects.hpp"

namespace standin::ocl {
namespace {

cl_program new_program(cl_context context, std::vector<cl_device_id> devices, std::string source,
                       cl_int* status) {
  return created(
      new _cl_program{{context->dispatch}, Held(context), std::move(devices), std::move(source)},
      status);
}

cl_program clCreateProgramWithSource(cl_context context, cl_uint count, const char** strings,
                                     const size_t* lengths, cl_int* status) {
  STANDIN_ENTER(refuse(status));
  std::string source;
  for (cl_uint i = 0; i < count; ++i) {
    source.append(strings[i],
                  lengths != nullptr && lengths[i] > 0 ? lengths[i] : std::strlen(strings[i]));
  }
  return new_program(context, context->devices, source, status);
}

cl_program clCreateProgramWithIL(cl_context context, const void* /*il*/, size_t /*length*/,
                                 cl_int* status) {
  STANDIN_ENTER(refuse(status));
  return new_program(context, context->devices, "from_spirv", status);
}

cl_program clCreateProgramWithBinary(cl_context context, cl_uint count, const cl_device_id* devices,
                                     const size_t* lengths, const unsigned char** binaries,
                                     cl_int* /*binary_status*/, cl_int* status) {
  STANDIN_ENTER(refuse(status));
  const std::string binary(binaries[0], binaries[0] + lengths[0]);
  const std::string prefix = devices[0]->name + ':';
  if (count != 1 || !binary.starts_with(prefix)) return refuse(status, CL_INVALID_BINARY);
  return new_program(context, {devices[0]}, binary.substr(prefix.size()), status);
}

bool has_device(cl_program program, cl_device_id device) {
  return std::ranges::count(program->devices, device) > 0;
}

cl_int clBuildProgram(cl_program program, cl_uint count, const cl_device_id* devices,
                      const char* options, void (*notify)(cl_program, void*), void* user_data) {
  STANDIN_ENTER(CL_OUT_OF_RESOURCES);
  if (notify != nullptr) {
    for (cl_device_id device : program->devices) program->status[device] = CL_BUILD_IN_PROGRESS;
    std::thread([=, kept = std::string(options)] {
      std::this_thread::sleep_for(std::chrono::milliseconds(50));
      ocl::clBuildProgram(program, 0, nullptr, kept.c_str(), nullptr, nullptr);
      notify(program, user_data);
    }).detach();
    return CL_SUCCESS;
  }
  const bool good = program->source.find("#error") == std::string::npos;
  program->options = options != nullptr ? options : "";
  for (cl_device_id device : count > 0 ? std::vector(devices, devices + count) : program->devices) {
    if (!has_device(program, device)) return CL_INVALID_DEVICE;
    program->status[device] = good ? CL_BUILD_SUCCESS : CL_BUILD_ERROR;
  }
  if (!good) return CL_BUILD_PROGRAM_FAILURE;

  std::istringstream lines(program->source);
  for (std::string line, name; std::getline(lines, line);) {
    std::istringstream words(line);
    if (words >> name) program->kernels[name].assign(std::istream_iterator<std::string>(words), {});
  }
  return CL_SUCCESS;
}

cl_build_status status_for(cl_program program, cl_device_id device) {
  return program->status.contains(device) ? program->status[device] : CL_BUILD_NONE;
}

cl_int clGetProgramBuildInfo(cl_program program, cl_device_id device, cl_program_build_info name,
                             size_t capacity, void* value, size_t* size) {
  STANDIN_ENTER(CL_OUT_OF_RESOURCES);
  if (!has_device(program, device)) return CL_INVALID_DEVICE;
  const cl_build_status status = status_for(program, device);
  Facts facts;
  facts.set(CL_PROGRAM_BUILD_STATUS, status);
  facts.set_text(CL_PROGRAM_BUILD_OPTIONS, program->options);
  facts.set_text(CL_PROGRAM_BUILD_LOG, status == CL_BUILD_ERROR ? "error: as asked" : "");
  return facts.answer(name, capacity, value, size);
}

cl_int clGetProgramInfo(cl_program program, cl_program_info name, size_t capacity, void* value,
                        size_t* size) {
  STANDIN_ENTER(CL_OUT_OF_RESOURCES);
  std::vector<std::string> binaries;
  std::vector<size_t> sizes;
  for (cl_device_id device : program->devices) {
    const bool has = script().gives_binaries && status_for(program, device) == CL_BUILD_SUCCESS;
    sizes.push_back(binaries.emplace_back(has ? device->name + ':' + program->source : "").size());
  }
  if (name == CL_PROGRAM_BINARY_SIZES) ++observations().binary_queries;
  if (name == CL_PROGRAM_BINARIES) {
    if (capacity < binaries.size() * sizeof(char*)) return CL_INVALID_VALUE;
    for (size_t i = 0; i < binaries.size(); ++i) {
      if (char* target = static_cast<char**>(value)[i]) binaries[i].copy(target, sizes[i]);
    }
    return CL_SUCCESS;
  }

  std::string names;
  for (const auto& kernel : program->kernels) names += (names.empty() ? "" : ";") + kernel.first;
  Facts facts;
  facts.set(CL_PROGRAM_CONTEXT, program->context.get());
  facts.set(CL_PROGRAM_DEVICES, program->devices);
  facts.set(CL_PROGRAM_BINARY_SIZES, sizes);
  facts.set_text(CL_PROGRAM_SOURCE, program->source);
  facts.set_text(CL_PROGRAM_KERNEL_NAMES, names);
  return facts.answer(name, capacity, value, size);
}

}  // namespace

void add_program_functions(cl_icd_dispatch& table, bool opencl_3) {
  table.clCreateProgramWithSource = clCreateProgramWithSource;
  table.clCreateProgramWithBinary = clCreateProgramWithBinary;
  table.clBuildProgram = clBuildProgram;
  table.clGetProgramBuildInfo = clGetProgramBuildInfo;
  table.clGetProgramInfo = clGetProgramInfo;
  table.clRetainProgram = retain;
  table.clReleaseProgram = release;
  if (opencl_3) table.clCreateProgramWithIL = clCreateProgramWithIL;
}

void* program_extension(std::string_view name) {
  return name == "clCreateProgramWithILKHR" ? reinterpret_cast<void*>(clCreateProgramWithIL)
                                            : nullptr;
}

}  // namespace standin::ocl
