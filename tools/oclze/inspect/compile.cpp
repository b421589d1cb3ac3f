#include "inspect/compile.hpp"

#include <functional>

#include "base/error.hpp"
#include "base/includes.hpp"
#include "base/text.hpp"
#include "inspect/build_inputs.hpp"
#include "inspect/formats.hpp"
#include "inspect/targets.hpp"
#include "system/tool.hpp"

namespace oclze::inspect {
namespace {

constexpr system::Tool ocloc{"ocloc",
                             "on Debian 12 it is in intel-opencl-icd, and later in intel-ocloc",
                             std::chrono::minutes(30)};

void replace_all(std::string& text, std::string_view part, std::string_view replacement) {
  for (auto at = text.find(part); at != std::string::npos;
       at = text.find(part, at + replacement.size()))
    text.replace(at, part.size(), replacement);
}

Error refusal(const std::string& target, const system::ToolOutput& output, const fs::path& scratch,
              const fs::path& path) {
  std::string log = output.out + output.err;
  if (contains(log, "Cannot get HW Info") || contains(log, "Could not determine device")) {
    return make_error(
        ErrorKind::unsupported,
        "this ocloc does not know the GPU '{}'; 'ocloc compile --help' lists those that it does, "
        "and newer ones are at github.com/intel/compute-runtime/releases",
        target);
  }
  Error error = make_error(ErrorKind::build_failed, "the build for {} failed", target);
  // The messages should name the original files.
  replace_all(log, (scratch / "beside/").native(), (path.parent_path() / "").native());
  for (const std::string& line : split(log, "\n")) {
    if (!line.starts_with("Command was:") && !line.starts_with("In file included from 1:"))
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
  // ocloc would look for headers in the working folder first, stumble over a byte order mark, and
  // read options from files beside a source. So it gets a file that only includes the source.
  const fs::path source = folder / "beside" / path.filename();
  const char* brackets = contains(source.native(), "\"") ? "<>" : "\"\"";
  const std::string including =
      fmt::format("#include {}{}{}\n", brackets[0], source.native(), brackets[1]);
  OCLZE_TRY(write_new_file(copy, is_source ? ByteView(including) : input.bytes));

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
  if (!output.succeeded) return refusal(target, output, folder, path);

  const fs::path binary = folder / (fs::exists(folder / "out.bin") ? "out.bin" : "out");
  const std::string contents = OCLZE_TRY(read_file(binary, largest_binary));
  Kernels kernels = OCLZE_TRY(read_binary(contents));
  BuildInputs inputs{is_source, std::string(as_text(input.bytes))};
  if (is_source)
    inputs.headers = find_first_includes(inputs.input, options, folder / "beside").files;
  const std::uint64_t hash = inputs.hash();
  for (Kernel& kernel : kernels) {
    kernel.set_platform(platform_named(target));  // An old binary names only its family.
    kernel.target = target;
    kernel.options = input.options;
    kernel.source = hash;
  }
  return kernels;
}

std::vector<std::string> ip_versions_of(const std::string& name) {
  const auto ask = [](std::vector<std::string> arguments) {
    return system::run_tool(ocloc, std::move(arguments)).value_or({}).out;
  };
  std::string acronym = name;
  if (const auto scratch = system::make_scratch_folder(); scratch && name.starts_with("0x")) {
    // Only a compilation makes ocloc say what a device id stands for.
    const fs::path file = (*scratch)->path() / "empty.cl";
    static_cast<void>(write_new_file(file, std::string_view("kernel void k() {}")));
    for (const auto& line :
         split(ask({"compile", "-file", file, "-device", name, "-out_dir", (*scratch)->path()}),
               "\n")) {
      if (line.starts_with("Auto-detected")) acronym = line.substr(line.rfind(' ') + 1);
    }
  }
  auto words = split(ask({"ids", acronym}), " \r\n");
  std::erase_if(words, std::not_fn(is_ip_version));
  return words;
}

}  // namespace oclze::inspect
