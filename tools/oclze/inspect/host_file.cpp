#include "inspect/host_file.hpp"

#include <algorithm>
#include <atomic>
#include <deque>
#include <set>

#include "base/error.hpp"
#include "base/text.hpp"
#include "inspect/build_inputs.hpp"
#include "inspect/compile.hpp"
#include "inspect/formats.hpp"
#include "inspect/targets.hpp"
#include "names/demangle.hpp"
#include "sycl/modules.hpp"
#include "sycl/objects.hpp"
#include "sycl/options.hpp"
#include "system/progress.hpp"

namespace oclze::inspect {
namespace {

/// The target of a kernel that has not been compiled.
constexpr const char* uncompiled = "spirv";

struct ImageContents {
  std::vector<std::string> names;
  sycl::Interface interface;
  /// These have only the kernels that were asked for.
  Kernels compiled;
  std::vector<std::string> in_spirv;
};

struct Compilation {
  std::size_t image;
  std::string target;
  const Platform* platform;
  std::vector<std::string> kernels;
};

class HostReader {
 public:
  HostReader(const Request& request, Inspection& inspection)
      : request_(request), inspection_(inspection) {}

  /// Finds the images of one ELF file, which must outlive the reader.
  Result<void> add(ByteView file) {
    auto elf = OCLZE_TRY(binary::read_elf(file));
    if (sycl::has_bitcode(elf)) {
      linked_.push_back(OCLZE_TRY(sycl::link_device_code(file, elf, request_.targets)));
      elf = OCLZE_TRY(binary::read_elf(linked_.back()));
    }
    auto images = OCLZE_TRY(sycl::find_images(elf));
    if (const std::size_t listed = sycl::count_listed_images(elf); listed > images.size()) {
      fall_short(fmt::format("{} of {} device images are left out: they are damaged, or not SYCL's",
                             listed - images.size(), listed));
    }
    for (sycl::Image& image : images) {
      if (image.target == "spir64" || image.target == "spir64_gen") {
        images_.push_back(std::move(image));
      } else {
        inspection_.note(fmt::format("the code for {} is left out", image.target));
      }
    }
    return {};
  }

  Result<void> read() {
    if (images_.empty()) {
      return make_error(ErrorKind::unsupported,
                        "it holds no Intel GPU code and no SYCL kernels' SPIR-V{}",
                        inspection_.notes.empty() ? "" : "; " + join(inspection_.notes, "; "));
    }
    OCLZE_TRY(open_images());
    const bool has_spirv = std::ranges::any_of(
        contents_, [](const ImageContents& image) { return !image.in_spirv.empty(); });
    if (!has_spirv && compiled_.empty()) {
      // The selection that follows lists the names that come nearest.
      list_names(&ImageContents::names);
      return {};
    }
    if (!request_.options.empty() && (!has_spirv || request_.targets.empty())) {
      return make_error(ErrorKind::invalid_argument,
                        "--options applies only to SPIR-V that is compiled for a --target");
    }
    if (!request_.targets.empty() && has_spirv) return compile_what_is_missing();
    if (!request_.targets.empty()) OCLZE_TRY(apply_targets(request_.targets, compiled_));
    inspection_.add(std::move(compiled_));
    list_names(&ImageContents::in_spirv);
    if (has_spirv) inspection_.note("kernels in SPIR-V have no figures until --target names a GPU");
    return {};
  }

 private:
  void fall_short(const std::string& cause) {
    for (std::string& line : split(cause, "\n")) inspection_.note(std::move(line));
    inspection_.incomplete = true;
  }

  bool is_wanted(const std::string& symbol) const {
    return !request_.kernel || matches_any({*request_.kernel}, symbol);
  }

  Result<ImageContents> open(const sycl::Image& image) const {
    const std::string code = OCLZE_TRY(image.unpack(largest_binary));
    ImageContents contents;
    if (is_spirv(code)) {
      contents.interface = OCLZE_TRY(sycl::interface_of(code));
      contents.names = contents.interface.kernels;
      std::ranges::copy_if(contents.names, std::back_inserter(contents.in_spirv),
                           [&](const std::string& name) { return is_wanted(name); });
      return contents;
    }
    if (!is_binary(code))
      return make_error(ErrorKind::invalid_argument, "it is neither SPIR-V nor a program binary");
    Kernels kernels = OCLZE_TRY(read_binary(code));
    for (Kernel& kernel : kernels) {
      contents.names.push_back(kernel.symbol);
      if (is_wanted(kernel.symbol)) contents.compiled.push_back(std::move(kernel));
    }
    return contents;
  }

  /// Fails only if no image can be read.
  Result<void> open_images() {
    contents_.resize(images_.size());
    std::vector<std::optional<Error>> errors(images_.size());
    system::work_through(images_.size(), "read", "images", [&](std::size_t i) {
      if (auto opened = open(images_[i])) {
        contents_[i] = *std::move(opened);
      } else {
        errors[i] = in_context(fmt::format("image {}", i + 1), opened.error());
      }
    });
    if (std::ranges::all_of(errors, &std::optional<Error>::has_value)) return *errors.front();
    for (std::size_t i = 0; i < images_.size(); ++i) {
      if (errors[i]) fall_short(errors[i]->message + "; it is left out");
      std::ranges::move(contents_[i].compiled, std::back_inserter(compiled_));
    }
    return {};
  }

  void list_names(std::vector<std::string> ImageContents::*list) {
    std::set<std::string_view> seen;
    for (const ImageContents& image : contents_) {
      for (const std::string& name : image.*list) {
        if (seen.insert(name).second) inspection_.kernels.push_back({name, uncompiled});
      }
    }
  }

  std::vector<Compilation> plan() {
    std::vector<Compilation> compilations;
    for (const std::string& target : request_.targets) {
      const Platform* platform = platform_for(target);
      Kernels fitting = compiled_;
      if (!apply_targets({target}, fitting)) fitting.clear();
      std::set<std::string> covered;
      for (const Kernel& kernel : fitting) covered.insert(kernel.symbol);
      inspection_.add(std::move(fitting));
      for (std::size_t i = 0; i < images_.size(); ++i) {
        Compilation compilation{i, target, platform};
        for (const std::string& name : contents_[i].in_spirv) {
          if (covered.insert(name).second) compilation.kernels.push_back(name);
        }
        if (!compilation.kernels.empty()) compilations.push_back(std::move(compilation));
      }
    }
    return compilations;
  }

  Result<Kernels> run(const Compilation& compilation, const sycl::Linker& linker) const {
    const Architecture architecture = compilation.platform != nullptr
                                          ? compilation.platform->architecture
                                          : Architecture::xe3_lpg;
    const bool converts_bfloat16 =
        architecture >= Architecture::xe_hp && architecture != Architecture::xe_lpg;
    const std::string own_options =
        sycl::build_options(images_[compilation.image], architecture == Architecture::xe_hpc);
    Origin origin{.options = std::string(trim(own_options + ' ' + request_.options)),
                  .gpu_names = {compilation.target}};
    for (const std::size_t i : linker.closure_of(compilation.image, converts_bfloat16)) {
      const std::string code = OCLZE_TRY(images_[i].unpack(largest_binary));
      origin.units.push_back({false, sycl::with_only(code, compilation.kernels), origin.options});
    }
    const std::uint64_t hash = BuildInputs{.input = origin.units[0].code}.hash();
    return compile(std::move(origin), hash);
  }

  /// A call that the compiler could not resolve is left to the driver, as a relocation.
  void note_foreign_calls(const Kernels& kernels, const sycl::Interface& interface) {
    for (const Kernel& kernel : kernels) {
      for (const Relocation& field : kernel.anchors.relocations) {
        if (std::ranges::count(interface.imports, field.symbol) == 0) continue;
        fall_short(fmt::format(
            "'{}' is in another file, so the kernels that use it are not those that will run",
            demangled(field.symbol)));
      }
    }
  }

  Result<void> compile_what_is_missing() {
    const auto compilations = plan();
    std::vector<const sycl::Interface*> modules;
    modules.reserve(contents_.size());
    for (const ImageContents& image : contents_) modules.push_back(&image.interface);
    const sycl::Linker linker(std::move(modules));
    std::vector<Result<Kernels>> results(compilations.size(), Kernels());
    // A missing compiler or an unknown GPU would fail each of thousands of images alike.
    std::atomic<bool> is_hopeless = false;
    system::work_through(compilations.size(), "compiled", "images", [&](std::size_t i) {
      if (is_hopeless) return;
      results[i] = run(compilations[i], linker);
      if (!results[i] && results[i].error().kind != ErrorKind::build_failed &&
          results[i].error().kind != ErrorKind::timeout)
        is_hopeless = true;
    });
    for (std::size_t i = 0; i < results.size(); ++i) {
      if (results[i]) {
        note_foreign_calls(*results[i], contents_[compilations[i].image].interface);
        inspection_.add(*std::move(results[i]));
        continue;
      }
      const Error& error = results[i].error();
      if (error.kind != ErrorKind::build_failed && error.kind != ErrorKind::timeout) return error;
      // Such a kernel stays in the list, without figures.
      for (const std::string& name : compilations[i].kernels)
        inspection_.kernels.push_back({name, compilations[i].target});
      fall_short(to_string(error));
    }
    return {};
  }

  const Request& request_;
  Inspection& inspection_;
  /// The files that object files were linked into. Images view them.
  std::deque<std::string> linked_;
  std::vector<sycl::Image> images_;
  std::vector<ImageContents> contents_;
  Kernels compiled_;
};

std::vector<ByteView> host_members(ByteView file) {
  std::vector<ByteView> found;
  if (!as_text(file).starts_with(archive_magic)) return found;
  for (const Member& member : members_of(file).value_or({})) {
    if (sycl::is_host_file(member.contents)) found.push_back(member.contents);
  }
  return found;
}

}  // namespace

bool is_host_code(ByteView file) { return sycl::is_host_file(file) || !host_members(file).empty(); }

Result<void> read_host_code(ByteView file, const Request& request, Inspection& inspection) {
  HostReader reader(request, inspection);
  for (const ByteView part : sycl::is_host_file(file) ? std::vector{file} : host_members(file))
    OCLZE_TRY(reader.add(part));
  return reader.read();
}

}  // namespace oclze::inspect
