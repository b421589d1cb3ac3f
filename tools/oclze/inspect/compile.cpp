#include "inspect/compile.hpp"

#include "base/error.hpp"
#include "base/includes.hpp"
#include "base/text.hpp"
#include "inspect/build_inputs.hpp"
#include "inspect/formats.hpp"
#include "system/tool.hpp"

namespace oclze::inspect {
namespace {

constexpr system::Tool ocloc{"ocloc",
                             "on Debian 12 it is in intel-opencl-icd, and later in intel-ocloc",
                             std::chrono::minutes(30)};

/// ocloc gets a copy, since it stumbles over a byte order mark and reads options from files beside
/// a source. Its messages should still name the original.
std::string named_as(const fs::path& path, std::string_view source) {
  std::string name;
  for (const char c : printable(path.native()))
    name += c == '"' || c == '\\' ? std::string{'\\', c} : std::string{c};
  return fmt::format("#line 1 \"{}\"\n{}", name, without_byte_order_mark(source));
}

Error refusal(const std::string& target, const system::ToolOutput& output,
              const fs::path& scratch) {
  const std::string log = output.out + output.err;
  if (contains(log, "Cannot get HW Info") || contains(log, "Could not determine device")) {
    return make_error(
        ErrorKind::unsupported,
        "this ocloc does not know the GPU '{}'; 'ocloc compile --help' lists those that it does, "
        "and newer ones are at github.com/intel/compute-runtime/releases",
        target);
  }
  Error error = make_error(ErrorKind::build_failed, "the build for {} failed", target);
  for (const std::string& line : split(log, "\n")) {
    if (!line.starts_with("Command was:") || !contains(line, scratch.native()))
      error.build_log += line + '\n';
  }
  return error;
}

}  // namespace

Result<Kernels> compile(const fs::path& path, const ProgramInput& input,
                        const std::string& target) {
  const auto scratch = OCLZE_TRY(system::make_scratch_folder());
  const fs::path& folder = scratch->path();
  const bool is_source = input.kind == InputKind::source;
  const fs::path copy = folder / (is_source ? "input.cl" : "input.spv");
  OCLZE_TRY(write_new_file(
      copy, is_source ? named_as(path, as_text(input.bytes)) : std::string(as_text(input.bytes))));

  std::vector<std::string> arguments{
      "compile",  "-file", copy,      "-device", target,
      "-out_dir", folder,  "-output", "out",     "-output_no_suffix"};
  std::string options(input.options);
  if (is_source) {
    // The folder is reached through a link, so that nothing in the folder's name can be taken for
    // an option.
    fs::create_directory_symlink(fs::absolute(path).parent_path(), folder / "beside");
    options = fmt::format("-I \"{}\" {}", (folder / "beside").native(), options);
  } else {
    arguments.emplace_back("-spirv_input");
  }
  if (!options.empty()) arguments.insert(arguments.end(), {"-options", options});
  const auto output = OCLZE_TRY(system::run_tool(ocloc, arguments));
  if (!output.succeeded) return refusal(target, output, folder);

  const fs::path binary = folder / (fs::exists(folder / "out.bin") ? "out.bin" : "out");
  const std::string contents = OCLZE_TRY(read_file(binary, largest_binary));
  Kernels kernels = OCLZE_TRY(read_binary(contents));
  BuildInputs inputs{is_source, std::string(as_text(input.bytes))};
  if (is_source) inputs.headers = find_includes(inputs.input, options).files;
  const std::uint64_t source = inputs.hash();
  for (Kernel& kernel : kernels) {
    kernel.set_platform(platform_named(target));  // An old binary names only its family.
    kernel.target = target;
    kernel.options = input.options;
    kernel.source = source;
  }
  return kernels;
}

}  // namespace oclze::inspect
