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

  Budget budget;
  for (inspect::Kernel& found : inspection->kernels) {
    if (!found.is_dumped) continue;  // The kernel was launched, but not dumped.
    inspect::Inspection one{{std::move(found)}};
    inspect::Kernel& kernel = one.kernels.front();
    if (!kernel.isa.empty() && !budget.is_spent()) inspect::disassemble(one);
    for (std::string& note : one.notes) inspection->note(std::move(note));

    Json& described = code["kernels"].emplace_back(inspect::describe(kernel));
    described["title"] = name_of(kernel);
    described["asm"] = kernel.assembly ? Json(budget.take(*kernel.assembly)) : Json();
    if (!kernel.assembly && !kernel.isa.empty() && budget.is_spent())
      described["asm"] = "[It is left out; 'oclze inspect' has it]";
    const std::string build = kernel.build.value_or("");
    if (!code["sources"].contains(build)) code["sources"][build] = sources_of(kernel, budget);
  }
  if (budget.is_spent())
    inspection->note(
        fmt::format("the page has only the first {} of code", format_bytes(all_listings)));
  add_once(notes, inspection->notes);
  return code;
}

}  // namespace oclze::page
