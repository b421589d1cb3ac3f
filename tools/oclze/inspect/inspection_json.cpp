#include "inspect/figures.hpp"
#include "inspect/inspect.hpp"
#include "inspect/json.hpp"
#include "inspect/occupancy.hpp"
#include "names/demangle.hpp"

namespace oclze::inspect {

using report::Json;
using report::or_null;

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

std::string inspection_json(const Inspection& inspection, bool with_assembly) {
  Json kernels = Json::array();
  for (const Kernel& kernel : inspection.kernels) {
    kernels.push_back(describe(kernel));
    if (with_assembly) kernels.back()["asm"] = or_null(kernel.assembly);
  }
  return report::to_text({{"version", 1}, {"kernels", kernels}, {"notes", inspection.notes}});
}

}  // namespace oclze::inspect
