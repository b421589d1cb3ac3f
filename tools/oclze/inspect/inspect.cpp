// Tells what kind of input a path is.
#include "inspect/inspect.hpp"
#include <fcntl.h>

#include <algorithm>
#include <functional>

#include "base/descriptor.hpp"
#include "base/error.hpp"
#include "base/text.hpp"
#include "dump/layout.hpp"
#include "inspect/build_inputs.hpp"
#include "inspect/compile.hpp"
#include "inspect/formats.hpp"
#include "inspect/host_file.hpp"
#include "inspect/targets.hpp"
#include "sycl/images.hpp"
#include "trace/folder.hpp"

namespace oclze::inspect {
namespace {

Result<void> compile_for_each(const fs::path& path, const ProgramInput& input,
                              const std::vector<std::string>& targets, Inspection& inspection) {
  OCLZE_TRY(check_input(input));
  if (targets.empty()) {
    return make_error(ErrorKind::invalid_argument,
                      "say which GPU to compile it for, as in --target dg2");
  }
  BuildInputs inputs{input.kind == InputKind::source, std::string(as_text(input.bytes))};
  const std::string options(input.options);
  if (inputs.is_source)
    inputs.headers =
        find_first_includes(inputs.input, options, fs::absolute(path).parent_path()).files;
  const ocloc::Unit unit{inputs.is_source, inputs.input, options, inputs.is_source ? path : ""};
  for (const std::string& target : targets) {
    auto kernels =
        compile({.units = {unit}, .options = options, .gpu_names = {target}}, inputs.hash());
    if (kernels) {
      inspection.add(*std::move(kernels));
    } else if (targets.size() > 1 && kernels.error().kind != ErrorKind::system) {
      for (auto& line : split(to_string(kernels.error()), "\n")) inspection.note(std::move(line));
      inspection.incomplete = true;
    } else {
      return kernels.error();
    }
  }
  return {};
}

/// Reads an ISA file in a dump through the manifest beside it, which says more than the file does.
bool read_from_own_build(const fs::path& path, Inspection& inspection) {
  Inspection build;
  if (path.extension() != ".isa" || !read_build(fs::absolute(path).parent_path(), build))
    return false;
  std::erase_if(build.kernels, [&](const Kernel& kernel) {
    return dump::layout::isa(kernel.symbol) != path.filename();
  });
  if (build.kernels.empty()) return false;
  inspection.add(std::move(build.kernels));
  return true;
}

Result<void> read_compiled(const fs::path& path, ByteView contents, Inspection& inspection) {
  if (is_binary(contents)) {
    inspection.add(OCLZE_TRY(read_binary(contents)));
  } else if (!read_from_own_build(path, inspection)) {
    inspection.add({OCLZE_TRY(read_bare_isa(path, contents))});
  }
  return {};
}

Result<void> read_folder(const fs::path& folder, Inspection& inspection) {
  if (fs::exists(folder / trace::layout::session)) {
    const auto model = OCLZE_TRY(recording::read_model(folder, {needed_summaries()}));
    return read_recording(folder, model, inspection);
  }
  if (fs::is_directory(folder / dump::layout::builds))
    return read_builds(folder / dump::layout::builds, inspection);
  const auto is_build = [](const fs::path& path) {
    return fs::exists(path / dump::layout::manifest);
  };
  if (is_build(folder)) return read_build(folder, inspection);
  auto files = list_folder(folder);
  if (std::ranges::any_of(files, is_build)) return read_builds(folder, inspection);
  std::erase_if(files, std::not_fn(is_onednn_dump));
  if (files.empty()) {
    return make_error(ErrorKind::invalid_argument,
                      "{} is not a recording or a dump, and has none of oneDNN's dumps",
                      folder.native());
  }
  for (const fs::path& file : files) {
    const auto read = read_compiled(file, OCLZE_TRY(read_file(file, largest_binary)), inspection);
    if (!read) return in_context(file.native(), read.error());
  }
  return {};
}

std::optional<InputKind> kind_to_compile(const fs::path& path, std::string_view contents) {
  const std::string extension = to_lower(path.extension().native());
  if (is_spirv(contents) || extension == ".spv") return InputKind::spirv;
  return extension == ".cl" ? std::optional(InputKind::source) : std::nullopt;
}

std::size_t size_limit_of(const fs::path& path) {
  const std::string start =
      open_file(path, O_RDONLY | O_NONBLOCK).read_all(sizeof(Elf64_Ehdr)).value_or("");
  return sycl::is_host_file(start) || start.starts_with(archive_magic) ? largest_host_file
                                                                       : largest_binary;
}

Result<void> read(const fs::path& path, const Request& request, const recording::Model* model,
                  Inspection& inspection) {
  if (model != nullptr) {
    OCLZE_TRY(read_recording(path, *model, inspection));
  } else if (fs::is_directory(path)) {
    OCLZE_TRY(read_folder(path, inspection));
  } else {
    const std::string contents = OCLZE_TRY(read_file(path, size_limit_of(path)));
    if (is_host_code(contents)) {
      const auto done = read_host_code(contents, request, inspection);
      return done ? done : in_context(path.native(), done.error());
    }
    const auto kind = kind_to_compile(path, contents);
    const auto done = kind ? compile_for_each(path, {*kind, contents, request.options},
                                              request.targets, inspection)
                           : read_compiled(path, contents, inspection);
    if (!done) return in_context(path.native(), done.error());
    if (kind) return {};
  }
  if (!request.options.empty()) {
    return make_error(ErrorKind::invalid_argument,
                      "{} is compiled already, so --options cannot apply", path.native());
  }
  return request.targets.empty() ? Result<void>()
                                 : apply_targets(request.targets, inspection.kernels);
}

}  // namespace

Result<Inspection> inspect(const fs::path& path, const Request& request,
                           const recording::Model* model) {
  Inspection inspection;
  OCLZE_TRY(read(path, request, model, inspection));
  shorten_names({&inspection.kernels});
  label_namesakes(inspection.kernels);
  std::ranges::stable_sort(inspection.kernels, [](const Kernel& a, const Kernel& b) {
    const Use of_a = a.use.value_or(Use());
    const Use of_b = b.use.value_or(Use());
    return std::tie(of_b.total_ns, of_b.calls, a.symbol) <
           std::tie(of_a.total_ns, of_a.calls, b.symbol);
  });
  return inspection;
}

}  // namespace oclze::inspect
