// Joins kernels' instructions to the lines of source that they came from.
#include <algorithm>
#include <map>

#include "base/error.hpp"
#include "base/text.hpp"
#include "inspect/compile.hpp"
#include "inspect/inspect.hpp"
#include "inspect/line_table.hpp"
#include "inspect/targets.hpp"
#include "system/progress.hpp"

namespace oclze::inspect {
namespace {

/// The kernels of one program, and what there is to say about finding their lines.
struct Program {
  std::vector<Kernel*> kernels;
  std::vector<std::string> notes;
};

void mark_peak(LineView& view) {
  std::uint32_t most = 0;
  LineUse* peak = nullptr;
  for (std::size_t i = 0; i < view.steps.size(); ++i) {
    LineUse& line = view.lines[view.line_of_step[i]];
    if (line.number == 0 || view.steps[i].live_registers <= most) continue;
    most = view.steps[i].live_registers;
    peak = &line;
  }
  if (peak != nullptr) peak->is_peak = true;
}

LineView view_of(const Kernel& kernel, const LineTable& table) {
  LineView view{.assembly = *kernel.assembly, .steps = kernel.analysis->steps};
  const auto first_with_line =
      std::ranges::find_if(table.places, [](const auto& place) { return place.second.line != 0; });
  const std::string& own_file = first_with_line->second.file;
  using Order = std::tuple<bool, bool, std::string_view, std::uint32_t>;
  std::map<Order, std::vector<std::size_t>> steps_by_line;
  const LineTable::Place nowhere;
  for (std::size_t i = 0; i < view.steps.size(); ++i) {
    const auto after = table.places.upper_bound(view.steps[i].offset);
    const auto& place = after == table.places.begin() ? nowhere : std::prev(after)->second;
    steps_by_line[{place.line == 0, place.file != own_file, place.file, place.line}].push_back(i);
  }
  view.line_of_step.resize(view.steps.size());
  for (const auto& [order, steps] : steps_by_line) {
    LineUse line{std::string(std::get<2>(order)), std::get<3>(order), steps.size()};
    for (const std::size_t i : steps) {
      line.spills += view.steps[i].kind == isa::Kind::spill ? 1 : 0;
      line.fills += view.steps[i].kind == isa::Kind::fill ? 1 : 0;
      line.live_registers = std::max(line.live_registers, view.steps[i].live_registers);
      view.line_of_step[i] = view.lines.size();
    }
    view.lines.push_back(std::move(line));
  }
  mark_peak(view);
  return view;
}

bool has_lines(const LineTable& table) {
  return std::ranges::any_of(table.places,
                             [](const auto& place) { return place.second.line != 0; });
}

/// Gives the first build that has the code of all the kernels, or else the first that succeeds.
Result<LinedBuild> closest_build(const std::vector<Kernel*>& kernels) {
  const Origin& origin = *kernels.front()->origin;
  Result<LinedBuild> closest = make_error(ErrorKind::unsupported, "the dump names no GPU");
  for (const std::string& gpu : origin.gpu_names) {
    for (const ocloc::Flags& flags : flags_to_try(*kernels.front())) {
      auto build = compile_with_lines(origin, gpu, flags);
      const auto is_in_build = [&](const Kernel* kernel) {
        const auto found = std::ranges::find(build->kernels, kernel->symbol, &Kernel::symbol);
        return found != build->kernels.end() && have_same_code(*kernel, *found);
      };
      if (build && std::ranges::all_of(kernels, is_in_build)) return build;
      if (!closest && (build || closest.error().kind == ErrorKind::unsupported))
        closest = std::move(build);
    }
    if (closest && is_ip_version(gpu)) break;
  }
  return closest;
}

/// Compiles a program again unless its binary has line tables. A source is always compiled, since
/// the driver gives it no name.
Result<LinedBuild> build_with_lines(const std::vector<Kernel*>& kernels) {
  const Kernel& kernel = *kernels.front();
  const Origin* origin = kernel.origin.get();
  if (kernel.binary && (origin == nullptr || !origin->units[0].is_source)) {
    LinedBuild own{.tables = OCLZE_TRY(read_line_tables(*kernel.binary))};
    if (!own.tables.empty()) return own;
  }
  if (origin != nullptr && can_have_lines(*origin)) return closest_build(kernels);
  return make_error(ErrorKind::unsupported,
                    "some kernels have no line tables, and no OpenCL C source to compile again; "
                    "SYCL and SPIR-V have lines if they are built with -g");
}

Result<void> add_lines_to(Kernel& kernel, LinedBuild& build,
                          const std::shared_ptr<SourceTexts>& texts, Program& program) {
  const auto table = build.tables.find(kernel.symbol);
  if (table == build.tables.end() || !has_lines(table->second))
    return make_error(ErrorKind::unsupported, "the compiler gave no lines for {}",
                      title_of(kernel));
  const auto rebuilt = std::ranges::find(build.kernels, kernel.symbol, &Kernel::symbol);
  const bool is_same_code = rebuilt == build.kernels.end() || have_same_code(kernel, *rebuilt);
  if (!is_same_code) {
    OCLZE_TRY(disassemble(*rebuilt));
    program.notes.push_back(fmt::format(
        "compiled again with line tables, {} has other code ({} instructions, not {}), and its "
        "lines are that code's",
        title_of(kernel), *rebuilt->instructions, *kernel.instructions));
  }
  LineView& view = kernel.lines.emplace(view_of(is_same_code ? kernel : *rebuilt, table->second));
  view.is_same_code = is_same_code;
  view.texts = texts;
  for (const LineUse& line : view.lines) {
    if (line.number != 0) texts->add_from_disk(line.file);
  }
  return {};
}

void add_lines_to(Program& program) {
  auto build = build_with_lines(program.kernels);
  if (!build) {
    program.notes = split(to_string(build.error()), "\n");
    return;
  }
  const auto texts = std::make_shared<SourceTexts>(std::move(build->texts));
  for (Kernel* kernel : program.kernels) {
    const auto added = add_lines_to(*kernel, *build, texts, program);
    if (!added) program.notes.push_back(added.error().message);
  }
}

}  // namespace

void add_lines(Inspection& inspection) {
  disassemble(inspection);
  std::map<std::pair<const void*, const void*>, std::size_t> places;
  std::vector<Program> programs;
  for (Kernel& kernel : inspection.kernels) {
    if (!kernel.analysis) continue;
    const auto [place, is_new] =
        places.try_emplace({kernel.origin.get(), kernel.binary.get()}, programs.size());
    if (is_new) programs.emplace_back();
    programs[place->second].kernels.push_back(&kernel);
  }
  system::work_through(programs.size(), "found the lines of", "programs",
                       [&](std::size_t i) { add_lines_to(programs[i]); });
  for (Program& program : programs) {
    for (std::string& note : program.notes) inspection.note(std::move(note));
  }
}

}  // namespace oclze::inspect
