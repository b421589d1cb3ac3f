#pragma once

#include <string>
#include <string_view>
#include <vector>

#include <oclze/bytes.hpp>
#include <oclze/recipe.hpp>
#include <oclze/result.hpp>
#include <oclze/ze/handle.hpp>

namespace oclze::ze {

// Each build blocks until the compiler is done. One that the compiler refuses gives
// `ErrorKind::build_failed` and the log. Good or bad, it goes to the JIT dump if that is on.
// With the program cache on, one from source or SPIR-V may be loaded from there.
// Level Zero gives a log only at this moment, so `log`, if not null, receives that of a good build.

/// Builds a new module. The units of a link must be SPIR-V, or the error is
/// `ErrorKind::unsupported`.
OCLZE_API Result<Program> build(ze_context_handle_t context, ze_device_handle_t device,
                                const BuildRecipe& recipe, std::string* log = nullptr);

/// Builds each recipe, on up to `threads` threads at once, or with 0 on one for each CPU. The
/// results are in the recipes' order, and one that fails does not stop the others.
OCLZE_API std::vector<Result<Program>> build_all(ze_context_handle_t context,
                                                 ze_device_handle_t device,
                                                 const std::vector<BuildRecipe>& recipes,
                                                 unsigned threads = 0);

/// From OpenCL C. Gives `ErrorKind::unsupported` if the driver does not take that.
OCLZE_API Result<Program> build_from_source(ze_context_handle_t context, ze_device_handle_t device,
                                            std::string_view source, std::string_view options = {},
                                            const SourceHeaders& headers = {},
                                            std::string* log = nullptr);

OCLZE_API Result<Program> build_from_spirv(ze_context_handle_t context, ze_device_handle_t device,
                                           ByteView spirv, std::string_view options = {},
                                           const SpecializationConstants& constants = {},
                                           std::string* log = nullptr);

/// From what `program_binary` returned.
OCLZE_API Result<Program> build_from_binary(ze_context_handle_t context, ze_device_handle_t device,
                                            ByteView binary, std::string_view options = {},
                                            std::string* log = nullptr);

/// The module's native binary, which is loadable.
OCLZE_API Result<Bytes> program_binary(ze_module_handle_t module);

/// Gives the JIT dump a module that the caller built itself. A module does not remember its input,
/// so pass the descriptor if you still have it. Does nothing while the dump is off.
OCLZE_API Result<void> dump_program(ze_module_handle_t module, ze_device_handle_t device,
                                    const ze_module_desc_t* built_from = nullptr);

}  // namespace oclze::ze
