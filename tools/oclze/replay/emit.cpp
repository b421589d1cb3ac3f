#include "replay/emit.hpp"
#include <sys/stat.h>

#include <algorithm>
#include <set>

#include <fmt/format.h>

#include "base/error.hpp"
#include "base/program_input.hpp"
#include "base/text.hpp"
#include "capture/folder.hpp"
#include "capture/level_zero_images.hpp"
#include "recipe/memory_headers.hpp"
#include "replay/recipe.hpp"
#include "replay/stored_pointers.hpp"

namespace oclze::replay {
namespace {

constexpr unsigned char common_helpers[] = {
#include "common.h.inc"
};
constexpr unsigned char opencl_helpers[] = {
#include "opencl.h.inc"
};
constexpr unsigned char level_zero_helpers[] = {
#include "level_zero.h.inc"
};

/// Gives a C string literal. Octal escapes keep any byte, and any trigraph, as it is.
std::string c_string(std::string_view text) {
  std::string literal(1, '"');
  for (const char character : text) {
    const bool is_plain =
        character >= ' ' && character <= '~' && !contains("\"\\?", {&character, 1});
    literal += is_plain ? std::string(1, character)
                        : fmt::format("\\{:03o}", static_cast<unsigned char>(character));
  }
  return literal + '"';
}

std::string c_sizes(const Range& range) {
  return fmt::format("{}, {}, {}", range[0], range[1], range[2]);
}

class Emitter {
 public:
  Emitter(const capture::Launch& launch, std::vector<capture::Argument> arguments, fs::path folder)
      : launch_(launch),
        arguments_(std::move(arguments)),
        pointers_(launch, arguments_),
        folder_(std::move(folder)) {}

  Result<void> write_all(const capture::Program& program, const std::optional<Range>& local) {
    line("open_device(argc > 1 ? argv[1] : {})", c_string(launch_.device.name));
    OCLZE_TRY(add_program(program));
    for (std::size_t i = 0; i < launch_.memory.size(); ++i) OCLZE_TRY(add_memory(i));
    for (std::size_t i = 0; i < launch_.memory.size(); ++i)
      OCLZE_TRY(add_contents(i, "fill", *launch_.memory[i].before));
    for (std::size_t i = 0; i < arguments_.size(); ++i) OCLZE_TRY(add_argument(i));
    line("const size_t offset[] = {{{}}}", fmt::join(launch_.offset, ", "));
    line("const size_t global[] = {{{}}}", c_sizes(launch_.shape.global));
    if (local) line("const size_t local[] = {{{}}}", c_sizes(*local));
    line("launch({}, offset, global, {})",
         is_opencl() ? launch_.shape.global.dimensions() : launch_.is_cooperative,
         local ? "local" : "NULL");
    for (std::size_t i = 0; launch_.has_outputs() && i < launch_.memory.size(); ++i)
      OCLZE_TRY(add_contents(i, "expect", *launch_.memory[i].after));
    line("return finish({})", launch_.has_outputs() ? 1 : 0);
    return write_sources();
  }

 private:
  bool is_opencl() const { return launch_.device.api == Api::opencl; }

  template <class... Args>
  void line(fmt::format_string<Args...> format, Args&&... args) {
    body_ += fmt::format("  {};\n", fmt::format(format, std::forward<Args>(args)...));
  }

  /// Gives the name as a C string.
  Result<std::string> write(const fs::path& name, ByteView contents) {
    if (name.has_parent_path()) OCLZE_TRY(make_directories(folder_ / name.parent_path()));
    if (written_.insert(name).second) OCLZE_TRY(write_new_file(folder_ / name, contents, 0600));
    return c_string(name.native());
  }

  Result<void> add_program(const capture::Program& program) {
    const BuildRecipe recipe = recipe_of(program);
    for (std::size_t i = 0; i < recipe.units.size(); ++i) {
      const BuildUnit& unit = recipe.units[i];
      for (const capture::Header& header : program.units[i].headers) {
        if (header.text.file.starts_with("include"))
          OCLZE_TRY(write(header.text.file, header.text.bytes));
      }
      std::string code(unit.kind == InputKind::source ? source_text(as_text(unit.code))
                                                      : as_text(unit.code));
      if (!unit.headers.empty()) code = OCLZE_TRY(with_headers(code, unit.headers, unit.options));
      constexpr std::array kinds{"SOURCE", "SPIRV", "BINARY"};
      line("add_unit({}, {}, {})", kinds.at(static_cast<std::size_t>(unit.kind)),
           OCLZE_TRY(write(fmt::format("program-{}.{}", i, capture::file_ending(unit.kind)), code)),
           c_string(unit.options));
      for (const SpecializationConstant& constant : unit.constants)
        line("add_constant({}, {}, {}U)", constant.id, constant.size, constant.bits);
    }
    line("build({}, {})", recipe.link_options ? c_string(*recipe.link_options) : "NULL",
         c_string(launch_.kernel));
    return {};
  }

  Result<void> add_memory(std::size_t index) {
    const capture::Memory& memory = launch_.memory[index];
    constexpr std::array kinds{"BUFFER",     "HOST_BUFFER", "IMAGE",     "SVM",
                               "DEVICE_USM", "HOST_USM",    "SHARED_USM"};
    if (!memory.image) {
      line("make_memory({}, {}, {})", index, kinds.at(static_cast<std::size_t>(memory.kind)),
           memory.size);
    } else if (is_opencl()) {
      line("make_image({}, {}, {:#x}, {:#x}, {:#x}, {})", index, memory.size, memory.image->type,
           memory.image->channel_order, memory.image->channel_type,
           fmt::join(memory.image->size, ", "));
    } else if (const auto image = capture::description_of(*memory.image)) {
      const auto [layout, type, x, y, z, w] = image->format;
      line("make_image({}, {}, {}, (ze_image_format_t){{{}}}, {}, {}, {}, {})", index, memory.size,
           +image->type, fmt::join(std::array<int, 6>{layout, type, x, y, z, w}, ", "),
           image->width, image->height, image->depth, image->arraylevels);
    } else {
      return make_error(ErrorKind::unsupported, "Level Zero has no image of this kind");
    }
    return {};
  }

  /// Gives the name of a file that lists the pointers, or NULL if there are none.
  Result<std::string> write_pointers(const StoredPointers& pointers) {
    if (pointers.empty()) return "NULL";
    std::vector<std::uint64_t> words;
    for (const auto& [position, target] : pointers)
      words.insert(words.end(), {position, target.index, target.offset});
    return write(fmt::format("data/pointers-{}.bin", written_.size()), words);
  }

  Result<void> add_contents(std::size_t index, const char* function, const capture::Blob& blob) {
    const bool is_input = blob.bytes == launch_.memory[index].before->bytes;
    const std::string file = OCLZE_TRY(write(
        fmt::format("data/memory-{}-{}.bin", index, is_input ? "before" : "after"), blob.bytes));
    line("{}({}, {}, {})", function, index, file,
         OCLZE_TRY(write_pointers(pointers_.in_memory(index, blob.bytes))));
    return {};
  }

  Result<void> add_argument(std::size_t index) {
    using Kind = capture::Argument::Kind;
    const capture::Argument& argument = arguments_[index];
    if (argument.kind == Kind::value) {
      line("set_value({}, {}, (unsigned char[]){{{:#04x}}}, {})", index, argument.bytes.size(),
           fmt::join(argument.bytes, ", "),
           OCLZE_TRY(write_pointers(pointers_.in_value(argument))));
    } else if (argument.kind == Kind::memory) {
      line("set_memory({}, {}, {}, {})", index, argument.memory, argument.offset, argument.size);
    } else if (argument.kind != Kind::sampler) {
      line("set_value({}, {}, NULL, NULL)", index,
           argument.kind == Kind::local ? argument.size : sizeof(void*));
    } else if (is_opencl()) {
      line("set_sampler({}, {:d}, {:#x}, {:#x})", index, argument.sampler.normalized,
           argument.sampler.addressing, argument.sampler.filter);
    } else {
      const ze_sampler_desc_t sampler = capture::description_of(argument.sampler);
      line("set_sampler({}, {}, {}, {})", index, +sampler.isNormalized, +sampler.addressMode,
           +sampler.filterMode);
    }
    return {};
  }

  Result<void> write_sources() {
    const char* helpers = is_opencl() ? "opencl.h" : "level_zero.h";
    OCLZE_TRY(write("common.h", common_helpers));
    OCLZE_TRY(
        write(helpers, is_opencl() ? ByteView(opencl_helpers) : ByteView(level_zero_helpers)));
    const char* library = is_opencl() ? "-lOpenCL" : "-lze_loader";
    OCLZE_TRY(write(
        "Makefile",
        fmt::format("replay: main.c common.h {}\n\t$(CC) $(CFLAGS) -o $@ main.c $(LDFLAGS) {}\n",
                    helpers, library)));
    OCLZE_TRY(write(
        "main.c", fmt::format("// Makes one kernel launch, and compares its memory with what it "
                              "held in the original program.\n"
                              "//\n"
                              "//     cc -o replay main.c {}\n"
                              "//     ./replay [part of a device's name]\n\n"
                              "#define MEMORIES {}\n#define UNITS {}\n#include \"{}\"\n\n"
                              "int main(int argc, char** argv) {{\n  enter_folder_of(argv[0]);\n"
                              "  printf(\"Captured on %s, with driver %s\\n\", {}, {});\n{}}}\n",
                              library, launch_.memory.size() + 1, launch_.program.units.size(),
                              helpers, c_string(launch_.device.name),
                              c_string(launch_.device.driver_version.value_or("unknown")), body_)));
    return {};
  }

  const capture::Launch& launch_;
  std::vector<capture::Argument> arguments_;
  PointerFinder pointers_;
  fs::path folder_;
  std::set<fs::path> written_;
  std::string body_;
};

}  // namespace

Result<void> make_emit_folder(const fs::path& folder) {
  if (!list_folder(folder).empty()) {
    return make_error(ErrorKind::invalid_argument,
                      "{} is not empty; name another folder, or remove it", folder.native());
  }
  std::error_code ignored;
  const bool is_new = !fs::exists(folder, ignored);
  OCLZE_TRY(make_directories(folder));
  if (is_new && chmod(folder.c_str(), 0700) != 0) return file_error("protect", folder, errno);
  return {};
}

Result<void> emit(const capture::Launch& launch, const Change& change,
                  const std::vector<std::string>& argument_types, const fs::path& folder) {
  std::vector<capture::Argument> arguments = launch.arguments;
  for (std::size_t i = 0; i < argument_types.size(); ++i) {
    capture::Argument& argument = arguments.at(i);
    if (argument_types[i].empty()) continue;
    argument.type = argument_types[i];
    const bool is_number = !argument.type->ends_with('*') && element_type_named(*argument.type);
    if (is_number && !argument.bytes.empty()) argument.kind = capture::Argument::Kind::value;
  }
  return Emitter(launch, std::move(arguments), folder)
      .write_all(change.program ? *change.program : launch.program, change.local);
}

}  // namespace oclze::replay
