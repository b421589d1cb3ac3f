#include "base/arguments.hpp"

#include <oclze/ocl/arguments.hpp>
#include <oclze/ocl/kernel.hpp>

#include "ocl/info.hpp"
#include "ocl/platform.hpp"
#include "ocl/usm.hpp"

namespace oclze::ocl {
namespace {

Result<void> set_pointer(const Dispatch& cl, cl_kernel kernel, cl_uint index,
                         const Argument& argument) {
  if (argument.kind == Argument::Kind::svm) {
    if (!OCLZE_TRY(platform_of(cl, kernel)).version.at_least({2, 0})) {
      return make_error(ErrorKind::unsupported, "shared virtual memory needs OpenCL 2.0");
    }
    return OCLZE_CL_CALL(cl, clSetKernelArgSVMPointer, kernel, index, argument.data);
  }
  cl_context context = OCLZE_TRY(info<cl_context>(cl, kernel, CL_KERNEL_CONTEXT));
  const auto function = OCLZE_TRY(OCLZE_CL_USM(cl, context, clSetKernelArgMemPointerINTEL));
  return check("clSetKernelArgMemPointerINTEL", function(kernel, index, argument.data));
}

Error with_argument_named(cl_kernel kernel, cl_uint index, const Argument& argument, Error error) {
  std::string context =
      fmt::format("argument {} of '{}'", index, kernel_name(kernel).value_or("?"));
  const auto declared = kernel_arguments(kernel).value_or({});
  if (index < declared.size() && declared[index].type_name) {
    context += ", declared " + *declared[index].type_name;
  }
  if (error.native_code == CL_INVALID_ARG_SIZE) {
    context += fmt::format(", given {} bytes", argument.size);
  }
  return in_context(context, std::move(error));
}

Result<void> set(const Dispatch& cl, cl_kernel kernel, cl_uint index, const Argument& argument) {
  auto done = argument.kind == Argument::Kind::value
                  ? OCLZE_CL_CALL(cl, clSetKernelArg, kernel, index, argument.size, argument.data)
                  : set_pointer(cl, kernel, index, argument);
  if (done) return {};
  return with_argument_named(kernel, index, argument, std::move(done).error());
}

}  // namespace

Result<void> set_argument(cl_kernel kernel, std::size_t index, const Argument& argument) {
  return with_loader(
      [&](const Dispatch& cl) { return set(cl, kernel, argument_index(index), argument); });
}

Result<void> set_argument_list(cl_kernel kernel, const Argument* arguments, std::size_t count) {
  return with_loader([&](const Dispatch& cl) -> Result<void> {
    const auto expected = OCLZE_TRY(info<cl_uint>(cl, kernel, CL_KERNEL_NUM_ARGS));
    if (count != expected) {
      return wrong_argument_count(kernel_name(kernel).value_or("?"), expected, count);
    }
    for (cl_uint i = 0; i < expected; ++i) OCLZE_TRY(set(cl, kernel, i, arguments[i]));
    return {};
  });
}

}  // namespace oclze::ocl
