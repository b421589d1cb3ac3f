#include "page/code.hpp"

#include <algorithm>

#include "base/add_once.hpp"
#include "base/error.hpp"
#include "base/text.hpp"
#include "base/units.hpp"
#include "inspect/formats.hpp"
#include "inspect/inspect.hpp"
#include "inspect/json.hpp"
#include "trace/folder.hpp"

namespace oclze::page {
namespace {

using report::Json;

constexpr std::size_t longest_listing = std::size_t{4} << 20;
constexpr std::size_t all_listings = std::size_t{64} << 20;

/// Keeps the page to a size that a browser opens. The most expensive kernels are served first.
class Budget {
 public:
  std::string take(std::string_view text) {
    const std::size_t size = std::min({text.size(), longest_listing, left_});
    left_ -= size;
    if (size == text.size()) return std::string(text);
    return fmt::format("{}\n[{} more is left out; 'oclze inspect' and the dump have it]",
                       text.substr(0, size), format_bytes(text.size() - size));
  }
  bool is_spent() const { return left_ == 0; }

 private:
  std::size_t left_ = all_listings;
};

Json sources_of(const inspect::Kernel& kernel, Budget& budget) {
  Json files = Json::array();
  for (const fs::path& path : kernel.source_files) {
    const auto text = read_file(path, inspect::largest_text);
    files.push_back(
        {{"name", path.filename().native()},
         {"text", text ? budget.take(without_byte_order_mark(*text)) : text.error().message}});
  }
  return files;
}

/// Gives the lines that have instructions, and a few around each, as [file, number, text, index].
/// The index into the view's lines is null for those around.
Json excerpts_of(const inspect::LineView& view, Budget& budget) {
  constexpr std::uint32_t around = 3;
  Json rows = Json::array();
  std::uint64_t next = 0;
  for (std::size_t i = 0; i < view.lines.size(); ++i) {
    const inspect::LineUse& line = view.lines[i];
    if (line.number == 0) continue;
    if (i == 0 || view.lines[i - 1].file != line.file) next = 1;
    std::uint64_t end = std::uint64_t{line.number} + around + 1;
    if (i + 1 < view.lines.size() && view.lines[i + 1].file == line.file)
      end = std::min<std::uint64_t>(end, view.lines[i + 1].number);
    for (next = std::max<std::uint64_t>(next, line.number - std::min(line.number, around));
         next < end; ++next) {
      const std::string_view text = view.texts->line(line.file, static_cast<std::uint32_t>(next));
      if (next == line.number || !text.empty())
        rows.push_back(
            {line.file, next, budget.take(text), next == line.number ? Json(i) : Json()});
    }
  }
  return rows;
}

Json linked_code(const inspect::LineView& view, Budget& budget) {
  Json live = Json::array();
  Json spilling = Json::array();
  for (const isa::Step& step : view.steps) {
    if (step.kind == isa::Kind::spill || step.kind == isa::Kind::fill)
      spilling.push_back(live.size());
    live.push_back(step.live_registers);
  }
  return {{"lines", inspect::describe_lines(view)},
          {"source", excerpts_of(view, budget)},
          {"other_asm", view.is_same_code ? Json() : Json(budget.take(view.assembly))},
          {"line_of", view.line_of_step},
          {"live", live},
          {"spilling", spilling}};
}

/// Finds the assembly and the lines of as many of the first kernels as the page has room for, and
/// says how many those are.
std::size_t add_code(inspect::Inspection& inspection) {
  constexpr std::uint64_t bytes_an_instruction = 120;
  inspect::Inspection first;
  std::vector<std::size_t> places;
  std::size_t served = 0;
  for (std::uint64_t size = 0; served < inspection.kernels.size() && size < all_listings;
       ++served) {
    inspect::Kernel& kernel = inspection.kernels[served];
    if (kernel.isa.empty()) continue;
    size += std::min<std::uint64_t>(*kernel.instructions * bytes_an_instruction, longest_listing);
    first.kernels.push_back(std::move(kernel));
    places.push_back(served);
  }
  inspect::add_lines(first);
  for (std::size_t i = 0; i < places.size(); ++i)
    inspection.kernels[places[i]] = std::move(first.kernels[i]);
  add_once(inspection.notes, first.notes);
  return served;
}

}  // namespace

std::vector<recording::Grouping> summaries_for_code(const fs::path& folder) {
  if (list_folder(folder / trace::layout::dump).empty()) return {};
  return inspect::needed_summaries();
}

Json dumped_code(const fs::path& folder, const recording::Model& model,
                 std::vector<std::string>& notes) {
  Json code{{"kernels", Json::array()}, {"sources", Json::object()}};
  // The model lacks this summary if the dump was empty when the recording was read.
  if (!model.summaries.contains(inspect::needed_summaries().back())) return code;
  auto inspection = inspect::inspect(folder, {}, &model);
  if (!inspection) {
    notes.push_back("the dump is left out: " + inspection.error().message);
    return code;
  }

  std::erase_if(inspection->kernels,
                [](const inspect::Kernel& kernel) { return !kernel.is_dumped; });
  const std::size_t served = add_code(*inspection);
  Budget budget;
  for (std::size_t index = 0; index < inspection->kernels.size(); ++index) {
    const inspect::Kernel& kernel = inspection->kernels[index];
    Json& described = code["kernels"].emplace_back(inspect::describe(kernel));
    described["title"] = name_of(kernel);
    described["asm"] = kernel.assembly ? Json(budget.take(*kernel.assembly))
                       : kernel.isa.empty() || index < served
                           ? Json()
                           : Json("[It is left out; 'oclze inspect' has it]");
    described["linked"] = kernel.lines ? linked_code(*kernel.lines, budget) : Json();
    const std::string build = kernel.build.value_or("");
    if (!code["sources"].contains(build)) code["sources"][build] = sources_of(kernel, budget);
  }
  if (budget.is_spent() || served < inspection->kernels.size())
    inspection->note(
        fmt::format("the page has only the first {} of code", format_bytes(all_listings)));
  add_once(notes, inspection->notes);
  return code;
}

}  // namespace oclze::page
