#include "inspect/code_text.hpp"
#include "inspect/figures.hpp"
#include "inspect/inspect.hpp"
#include "inspect/json.hpp"
#include "inspect/occupancy.hpp"
#include "names/demangle.hpp"

namespace oclze::inspect {

using report::Json;
using report::or_null;

namespace {

Json place_json(const LineUse* line) {
  const bool is_known = line != nullptr && line->number != 0;
  return {{"file", is_known ? Json(line->file) : Json()},
          {"line", is_known ? Json(line->number) : Json()}};
}

Json mix_json(const isa::Mix& mix) {
  Json counts = Json::array();
  for (const auto& [operation, count] : mix)
    counts.emplace_back(describe(operation))["count"] = count;
  return counts;
}

Json loops_json(const Kernel& kernel) {
  Json loops = Json::array();
  for (const isa::Loop& loop : kernel.analysis->loops) {
    Json& described = loops.emplace_back(Json{
        {"label", loop.label}, {"depth", loop.depth}, {"instructions", isa::total_of(loop.mix)}});
    described.update(place_json(line_of(loop, kernel)));
    described["static_mix"] = mix_json(loop.mix);
  }
  return loops;
}

}  // namespace

Json describe(const Kernel& kernel) {
  Json described{
      {"name", demangled(kernel.symbol)},
      {"symbol", kernel.symbol},
      {"target", or_null(kernel.target)},
      {"architecture",
       kernel.platform != nullptr ? Json(to_string(kernel.platform->architecture)) : Json()}};
  for (const Figure& figure : figures) described[figure.key] = or_null(figure.of(kernel));
  described["driver_spill_bytes"] = or_null(kernel.resources.driver_spill_bytes);
  const recording::Variant* variant = kernel.variant();
  described["variant"] = variant != nullptr ? Json(variant->id) : Json();
  described["label"] = kernel.label;
  described["device"] =
      variant != nullptr && !variant->device.empty() ? Json(variant->device) : Json();
  described["ip_version"] = or_null(kernel.ip_version);
  const auto occupancy = estimate_occupancy(kernel);
  described["group_size"] = or_null(kernel.group_size);
  described["occupancy"] = occupancy ? Json(occupancy->fraction) : Json();
  described["occupancy_limit"] = occupancy ? report::word_or_null(occupancy->limit) : Json();
  described["build"] = or_null(kernel.build);
  described["options"] = or_null(kernel.options);
  const Use use = kernel.use.value_or(Use());
  described["calls"] = kernel.use ? Json(use.calls) : Json();
  described["warm_total_ns"] = or_null(use.total_ns);
  described["share"] = or_null(use.share);
  described["estimated"] = use.estimated;
  return described;
}

Json describe(const isa::Operation& operation) {
  const bool is_access = !operation.space.empty();
  return {{"kind", to_string(operation.kind)},
          {"type", report::word_or_null(operation.type)},
          {"space", report::word_or_null(operation.space)},
          {"bytes", operation.bytes != 0 ? Json(operation.bytes) : Json()},
          {"block", is_access ? Json(operation.is_block) : Json()}};
}

Json describe_lines(const LineView& view) {
  Json lines = Json::array();
  for (const LineUse& line : view.lines) {
    Json& described = lines.emplace_back(place_json(&line));
    described.update({{"instructions", line.instructions},
                      {"spills", line.spills},
                      {"fills", line.fills},
                      {"live_registers", line.live_registers},
                      {"peak", line.is_peak}});
  }
  return lines;
}

std::string inspection_json(const Inspection& inspection, Details details) {
  Json kernels = Json::array();
  for (const Kernel& kernel : inspection.kernels) {
    Json& described = kernels.emplace_back(describe(kernel));
    if (details.lines) {
      described["lines"] = kernel.lines ? describe_lines(*kernel.lines) : Json();
      described["lines_of_same_code"] = kernel.lines ? Json(kernel.lines->is_same_code) : Json();
    }
    if (details.mix) {
      described["static_mix"] = kernel.analysis ? mix_json(kernel.analysis->mix) : Json();
      described["loops"] = kernel.analysis ? loops_json(kernel) : Json();
    }
    if (details.assembly)
      described["asm"] = kernel.assembly ? Json(annotated_assembly(kernel)) : Json();
  }
  return report::to_text({{"version", 1}, {"kernels", kernels}, {"notes", inspection.notes}});
}

}  // namespace oclze::inspect
