#include "inspect/ocloc.hpp"

#include <functional>

#include "base/error.hpp"
#include "base/text.hpp"
#include "inspect/formats.hpp"
#include "inspect/targets.hpp"
#include "system/tool.hpp"

namespace oclze::inspect::ocloc {
namespace {

constexpr system::Tool compiler{"ocloc",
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
  replace_all(log, (scratch / source_link / "").native(), (path.parent_path() / "").native());
  for (const std::string& line : split(log, "\n")) {
    if (!line.starts_with("Command was:") && !line.starts_with("In file included from 1:"))
      error.build_log += line + '\n';
  }
  return error;
}

/// The steps of one build, which share a scratch folder.
class Steps {
 public:
  Steps(fs::path folder, std::string gpu, Flags flags)
      : folder_(std::move(folder)), gpu_(std::move(gpu)), flags_(std::move(flags)) {}

  /// Leaves its output in files that start with `name`.
  Result<void> compile(const Unit& unit, const std::string& name,
                       std::vector<std::string> flags) const {
    const fs::path input = folder_ / (name + (unit.is_source ? "-input.cl" : "-input.spv"));
    std::string options = unit.options;
    std::string including;
    if (!unit.path.empty()) {
      // ocloc would look for headers in the working folder first, stumble over a byte order mark,
      // and read options from files beside a source. So it gets a file that only includes the
      // source.
      const fs::path source = folder_ / source_link / unit.path.filename();
      const char* brackets = contains(source.native(), "\"") ? "<>" : "\"\"";
      including = fmt::format("#include {}{}{}\n", brackets[0], source.native(), brackets[1]);
      // The folder is reached through a link, so that nothing in the folder's name can be taken for
      // an option.
      fs::create_directory_symlink(fs::absolute(unit.path).parent_path(), folder_ / source_link);
      options = fmt::format("-I \"{}\" {}", (folder_ / source_link).native(), options);
    }
    OCLZE_TRY(write_new_file(input, unit.path.empty() ? unit.code : including));
    if (!unit.is_source) flags.emplace_back("-spirv_input");
    return compile_file(input, options, name, std::move(flags), unit.path);
  }

  Result<void> link(const std::vector<Unit>& units, const std::string& options,
                    const std::string& name) const {
    const fs::path linked = folder_ / "linked.bc";
    std::vector<std::string> arguments{"link", "-out_format", "LLVM_BC", "-out", linked};
    for (std::size_t i = 0; i < units.size(); ++i) {
      const std::string own = fmt::format("unit{}", i);
      const fs::path spirv = folder_ / (own + ".spv");
      OCLZE_TRY(units[i].is_source ? compile(units[i], own, {"-spv_only"})
                                   : write_new_file(spirv, units[i].code));
      arguments.insert(arguments.end(), {"-file", spirv});
    }
    OCLZE_TRY(run(arguments, {}));
    return compile_file(linked, options, name, {"-llvm_input"}, {});
  }

 private:
  Result<void> compile_file(const fs::path& input, const std::string& options,
                            const std::string& name, std::vector<std::string> flags,
                            const fs::path& original) const {
    flags.insert(flags.begin(), {"compile", "-file", input, "-device", gpu_, "-out_dir", folder_,
                                 "-output", name, "-output_no_suffix"});
    if (!options.empty()) flags.insert(flags.end(), {"-options", options});
    flags.insert(flags.end(), flags_.begin(), flags_.end());
    return run(flags, original);
  }

  Result<void> run(const std::vector<std::string>& arguments, const fs::path& original) const {
    const auto output = OCLZE_TRY(system::run_tool(compiler, arguments));
    return output.succeeded ? Result<void>() : refusal(gpu_, output, folder_, original);
  }

  fs::path folder_;
  std::string gpu_;
  Flags flags_;
};

}  // namespace

Result<std::string> build(const std::vector<Unit>& units, const std::string& options,
                          const std::string& gpu, const Flags& flags) {
  const auto scratch = OCLZE_TRY(system::make_scratch_folder());
  const fs::path& folder = scratch->path();
  const Steps steps(folder, gpu, flags);
  OCLZE_TRY(units.size() == 1 ? steps.compile(units[0], "out", {})
                              : steps.link(units, options, "out"));
  return read_file(folder / (fs::exists(folder / "out.bin") ? "out.bin" : "out"), largest_binary);
}

std::vector<std::string> ip_versions_of(const std::string& name) {
  const auto ask = [](std::vector<std::string> arguments) {
    return system::run_tool(compiler, std::move(arguments)).value_or({}).out;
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

}  // namespace oclze::inspect::ocloc
