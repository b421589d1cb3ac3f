#include "replay/operations.hpp"

#include <algorithm>
#include <array>
#include <map>
#include <set>

#include "base/add_once.hpp"
#include "base/numbers.hpp"
#include "base/source_lines.hpp"
#include "base/text.hpp"

namespace oclze::replay {
namespace {

constexpr std::array<std::string_view, 5> arithmetic{"fadd", "fsub", "fmul", "fdiv", "frem"};

std::string_view after(std::string_view text, std::string_view mark) {
  const std::size_t at = text.find(mark);
  return at == std::string_view::npos ? std::string_view() : text.substr(at + mark.size());
}

double number_at(std::string_view text, double fallback) {
  const auto number = leading_number<std::uint64_t>(text);
  return number ? static_cast<double>(*number) : fallback;
}

/// Gives the widths that each arithmetic instruction has in these functions.
std::map<std::string_view, std::set<double>> widths_in(std::string_view ir,
                                                       const std::set<std::string>& functions) {
  std::map<std::string_view, std::set<double>> widths;
  bool is_reached = false;
  for (const std::string& line : split(ir, "\n")) {
    if (line.starts_with("define "))
      is_reached = functions.contains(std::string(leading_identifier(after(line, "@"))));
    const std::string_view instruction = after(line, " = ");
    const auto* name = std::ranges::find(arithmetic, leading_identifier(instruction));
    if (!is_reached || name == arithmetic.end()) continue;
    // A vector's type is the first thing in angle brackets, and comes before any operand.
    const std::string_view type = instruction.substr(0, instruction.find_first_of("%,"));
    widths[*name].insert(number_at(after(type, "<"), 1));
  }
  return widths;
}

/// A call of one of OpenCL's built-in functions, or of one of LLVM's intrinsics.
struct Builtin {
  explicit Builtin(std::string_view symbol) {
    if (symbol.starts_with("llvm.")) {
      name = leading_identifier(symbol.substr(5));
      const std::string_view type = symbol.substr(symbol.rfind('.') + 1);
      is_float = type.ends_with("f16") || type.ends_with("f32") || type.ends_with("f64");
      if (type.starts_with('v')) width = number_at(type.substr(1), 1);
    } else if (symbol.starts_with("_Z")) {
      const auto length = static_cast<std::size_t>(number_at(symbol.substr(2), 0));
      const std::string_view rest =
          symbol.substr(std::min(symbol.find_first_not_of("0123456789", 2), symbol.size()));
      name = rest.substr(0, length);
      parameters = rest.substr(name.size());
      const bool is_vector = parameters.starts_with("Dv");
      if (is_vector) width = number_at(parameters.substr(2), 1);
      const std::string_view first = is_vector ? after(parameters, "_") : parameters;
      is_float = first.starts_with('f') || first.starts_with('d') || first.starts_with("Dh");
    }
  }

  double flops() const {
    constexpr std::array<std::string_view, 12> moves{
        "vstore",    "convert_", "select",     "shuffle",     "is",       "fabs",
        "bitselect", "as_",      "sub_group_", "work_group_", "copysign", "signbit"};
    if (!is_float ||
        std::ranges::any_of(moves, [&](std::string_view start) { return name.starts_with(start); }))
      return 0;
    if (name == "dot") return (2 * width) - 1;
    return name == "mad" || name == "fma" || name == "fmuladd" ? 2 * width : width;
  }

  /// Gives the bytes that a vload or a vstore moves through a pointer to global or constant memory.
  double vector_bytes() const {
    if (!contains(parameters, "AS1") && !contains(parameters, "AS2")) return 0;
    const std::size_t digits = name.find_first_of("0123456789");
    const double lanes = digits == std::string_view::npos ? 1 : number_at(name.substr(digits), 1);
    if (parameters.ends_with("Dh")) return 2 * lanes;
    const std::string_view type = parameters.substr(parameters.size() - 1);
    return lanes * (contains("cah", type)   ? 1
                    : contains("st", type)  ? 2
                    : contains("ijf", type) ? 4
                                            : 8);
  }

  std::string_view name;
  std::string_view parameters;
  double width = 1;
  bool is_float = false;
};

void add_call(const Builtin& called, double count, Operations& operations) {
  operations.fewest_flops += count * called.flops();
  operations.most_flops += count * called.flops();
  if (called.name.starts_with("vload")) operations.bytes_read += count * called.vector_bytes();
  if (called.name.starts_with("vstore")) operations.bytes_written += count * called.vector_bytes();
  for (const char* start : {"atom", "read_image", "write_image", "async_"}) {
    if (called.name.starts_with(start)) add_once(operations.uncounted, std::string(called.name));
  }
}

}  // namespace

Operations count_operations(std::string_view histogram, std::string_view ir,
                            std::string_view kernel, double scale) {
  // Each line is a count, " - " and an instruction. A kernel's own printf may come before them.
  const auto lines = split(after(histogram, "Instructions executed for kernel"), "\n");
  std::set<std::string> functions{std::string(kernel)};
  for (const std::string& line : lines)
    functions.emplace(leading_identifier(after(line, " - call ")));
  const auto widths = widths_in(ir, functions);

  Operations operations;
  for (const std::string& line : lines) {
    // Oclgrind groups digits as the user's locale does.
    const auto digits = [](std::string_view text) {
      std::string kept(text);
      std::erase_if(kept, [](char character) { return character < '0' || character > '9'; });
      return number_at(kept, 0);
    };
    const std::string_view instruction = after(line, " - ");
    const double count = scale * digits(std::string_view(line).substr(0, line.find(" - ")));
    const double bytes = scale * digits(after(instruction, "("));
    if (instruction.starts_with("load global") || instruction.starts_with("load constant"))
      operations.bytes_read += bytes;
    if (instruction.starts_with("store global")) operations.bytes_written += bytes;
    if (instruction.starts_with("call "))
      add_call(Builtin(instruction.substr(5, instruction.find('(') - 5)), count, operations);
    if (std::ranges::count(arithmetic, instruction) == 0) continue;
    constexpr double widest = 16;
    const auto found = widths.find(instruction);
    operations.fewest_flops += count * (found != widths.end() ? *found->second.begin() : 1);
    operations.most_flops += count * (found != widths.end() ? *found->second.rbegin() : widest);
  }
  return operations;
}

}  // namespace oclze::replay
