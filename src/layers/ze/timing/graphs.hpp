#pragma once

#include "layers/ze/timing/lists.hpp"

namespace oclze::ze_tracer::timing {

/// Adds a command, a use of an event, or both to the graph that the list is capturing.
void add_to_graph(const List& list, std::shared_ptr<const Described> command, const EventUse& use);

}  // namespace oclze::ze_tracer::timing
