#pragma once

#include <cstdint>

#include "ze/list_events.hpp"

namespace oclze::ze_tracer::timing {

/// Tells whether a list hands its commands to a graph, in place of running them.
class GraphCapture {
 public:
  explicit GraphCapture(const ze::ListSetup& setup);

  bool is_on() const { return ask_ != nullptr && ask_(list_) == yes_; }

  /// Gives the graph that the list is capturing, or null if the driver cannot say.
  const void* graph() const;

 private:
  /// The driver's query, or null if the driver has no graphs.
  ze_result_t (*ask_)(ze_command_list_handle_t) = nullptr;
  ze_result_t (*get_graph_)(ze_command_list_handle_t, const void**) = nullptr;
  ze_command_list_handle_t list_;
  std::int64_t yes_ = 0;
};

}  // namespace oclze::ze_tracer::timing
