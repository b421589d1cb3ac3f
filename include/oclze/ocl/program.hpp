#pragma once

#include <string>
#include <string_view>
#include <vector>

#include <oclze/bytes.hpp>
#include <oclze/ocl/handle.hpp>
#include <oclze/recipe.hpp>
#include <oclze/result.hpp>

namespace oclze::ocl {

// Each build is for one device of the context, and blocks until the compiler is done. One that the
// compiler refuses gives `ErrorKind::build_failed` and the log. Good or bad, it goes to the JIT
// dump if that is on. With the program cache on, one from source or SPIR-V may be loaded from
// there.

/// Builds a new program. In a link, a binary unit is one that was linked with `-create-library`.
OCLZE_API Result<Program> build(cl_context context, cl_device_id device, const BuildRecipe& recipe);

/// Builds each recipe, on up to `threads` threads at once, or with 0 on one for each CPU. The
/// results are in the recipes' order, and one that fails does not stop the others.
OCLZE_API std::vector<Result<Program>> build_all(cl_context context, cl_device_id device,
                                                 const std::vector<BuildRecipe>& recipes,
                                                 unsigned threads = 0);

/// From OpenCL C in UTF-8, with or without a byte-order mark.
OCLZE_API Result<Program> build_from_source(cl_context context, cl_device_id device,
                                            std::string_view source, std::string_view options = {},
                                            const SourceHeaders& headers = {});

/// Gives `ErrorKind::unsupported` on a device that takes no SPIR-V.
OCLZE_API Result<Program> build_from_spirv(cl_context context, cl_device_id device, ByteView spirv,
                                           std::string_view options = {},
                                           const SpecializationConstants& constants = {});

/// From what `program_binary` returned.
OCLZE_API Result<Program> build_from_binary(cl_context context, cl_device_id device,
                                            ByteView binary, std::string_view options = {});

/// The compiler's messages, which a good build may have too.
OCLZE_API Result<std::string> build_log(cl_program program, cl_device_id device);

/// The loadable binary for one device that the program was built for. PoCL compiles every kernel to
/// answer this, which can take many seconds.
OCLZE_API Result<Bytes> program_binary(cl_program program, cl_device_id device);

/// Gives the JIT dump a program that the caller built itself, or failed to. Does nothing while the
/// dump is off.
OCLZE_API Result<void> dump_program(cl_program program, cl_device_id device);

}  // namespace oclze::ocl
