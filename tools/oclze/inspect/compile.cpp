#include "inspect/compile.hpp"

#include <algorithm>
#include <functional>
#include <set>

#include "base/build_options.hpp"
#include "base/error.hpp"
#include "base/text.hpp"
#include "binary/spirv_module.hpp"
#include "dump/layout.hpp"
#include "inspect/formats.hpp"
#include "inspect/targets.hpp"
#include "recipe/memory_headers.hpp"
#include "system/tool.hpp"

namespace oclze::inspect {
namespace {

constexpr system::Tool ocloc{"ocloc",
                             "on Debian 12 it is in intel-opencl-icd, and later in intel-ocloc",
                             std::chrono::minutes(30)};

/// The name of the link to a source's folder.
constexpr const char* source_link = "oclze-source-folder";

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
  replace_all(log, (scratch / source_link / "").native(), (path.parent_path() / "").native());
  for (const std::string& line : split(log, "\n")) {
    if (!line.starts_with("Command was:") && !line.starts_with("In file included from 1:"))
      error.build_log += line + '\n';
  }
  return error;
}

/// `code` is SPIR-V or a source that needs no file. It is not used if the origin has a path.
Result<Kernels> run_compiler(const Origin& origin, std::string_view code, std::string options,
                             const std::string& target) {
  const auto scratch = OCLZE_TRY(system::make_scratch_folder());
  const fs::path& folder = scratch->path();
  const fs::path copy = folder / (origin.inputs.is_source ? "input.cl" : "input.spv");
  std::string including;
  if (!origin.path.empty()) {
    // ocloc would look for headers in the working folder first, stumble over a byte order mark, and
    // read options from files beside a source. So it gets a file that only includes the source.
    const fs::path source = folder / source_link / origin.path.filename();
    const char* brackets = contains(source.native(), "\"") ? "<>" : "\"\"";
    including = fmt::format("#include {}{}{}\n", brackets[0], source.native(), brackets[1]);
    // The folder is reached through a link, so that nothing in the folder's name can be taken for
    // an option.
    fs::create_directory_symlink(fs::absolute(origin.path).parent_path(), folder / source_link);
    options = fmt::format("-I \"{}\" {}", (folder / source_link).native(), options);
  }
  OCLZE_TRY(write_new_file(copy, origin.path.empty() ? code : including));

  std::vector<std::string> arguments{
      "compile",  "-file", copy,      "-device", target,
      "-out_dir", folder,  "-output", "out",     "-output_no_suffix"};
  if (!origin.inputs.is_source) arguments.emplace_back("-spirv_input");
  if (!options.empty()) arguments.insert(arguments.end(), {"-options", options});
  const auto output = OCLZE_TRY(system::run_tool(ocloc, arguments));
  if (!output.succeeded) return refusal(target, output, folder, origin.path);

  const fs::path binary = folder / (fs::exists(folder / "out.bin") ? "out.bin" : "out");
  const std::string contents = OCLZE_TRY(read_file(binary, largest_binary));
  Kernels kernels = OCLZE_TRY(read_binary(contents));
  // An old binary names only its family.
  for (Kernel& kernel : kernels) kernel.set_platform(platform_named(target));
  return kernels;
}

/// Gives a dumped source with its headers put in, and with #line directives that name them all.
Result<std::string> in_one_text(const Origin& origin) {
  SourceHeaders headers;
  std::set<fs::path> names;
  for (const IncludedFile& header : origin.inputs.headers) {
    if (names.insert(fs::path(header.name).lexically_normal()).second)
      headers.push_back({header.name, header.text});
  }
  const std::string named =
      fmt::format("#line 1 \"{}\"\n{}", dump::layout::input(InputKind::source),
                  source_text(origin.inputs.input));
  return with_headers(named, headers, origin.options);
}

/// Gives a file of a line table the name by which the user or the dump knows it.
std::string known_name(const std::string& file, const LineTable& table, const Origin& origin) {
  const std::string link = fmt::format("/{}/", source_link);
  if (const auto at = file.find(link); at != std::string::npos)
    return (origin.path.parent_path() / file.substr(at + link.size())).lexically_normal();
  const bool is_below = origin.inputs.is_source && file.starts_with(table.folder + '/');
  return fs::path(is_below ? file.substr(table.folder.size() + 1) : file).lexically_normal();
}

}  // namespace

Result<Kernels> compile(Origin origin) {
  const auto shared = std::make_shared<const Origin>(std::move(origin));
  const std::string& target = shared->gpu_names.at(0);
  Kernels kernels = OCLZE_TRY(run_compiler(*shared, shared->inputs.input, shared->options, target));
  const std::uint64_t hash = shared->inputs.hash();
  for (Kernel& kernel : kernels) {
    kernel.target = target;
    kernel.options = shared->options;
    kernel.source = hash;
    kernel.origin = shared;
  }
  return kernels;
}

bool can_have_lines(const Origin& origin) {
  if (!origin.inputs.linked.empty()) return false;
  if (origin.inputs.is_source) return true;
  const binary::SpirvModule module(origin.inputs.input);
  return std::ranges::count(module.instructions(), binary::SpirvOp::line,
                            &binary::SpirvInstruction::op) > 0;
}

Result<LinedBuild> compile_with_lines(const Origin& origin) {
  LinedBuild build;
  std::string code = origin.inputs.input;
  if (origin.inputs.is_source && origin.path.empty()) {
    code = OCLZE_TRY(in_one_text(origin));
    build.texts.add("", code);
  }
  // Full debug information changes the code, so it stays only where the kernel was built with it.
  const bool has_debug_option = std::ranges::count(split_options(origin.options), "-g") > 0;
  const std::string options = origin.options + (has_debug_option ? "" : " -gline-tables-only");
  Result<Kernels> kernels = Kernels();
  for (const std::string& gpu : origin.gpu_names) {
    kernels = run_compiler(origin, code, options, gpu);
    if (kernels || kernels.error().kind != ErrorKind::unsupported) break;
  }
  if (!kernels) return in_context("cannot compile again with line tables", kernels.error());
  build.kernels = *std::move(kernels);
  if (!build.kernels.empty()) build.tables = OCLZE_TRY(read_line_tables(*build.kernels[0].binary));
  for (auto& [kernel, table] : build.tables) {
    for (auto& [offset, place] : table.places) place.file = known_name(place.file, table, origin);
  }
  return build;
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
