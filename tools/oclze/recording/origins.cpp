#include "recording/origins.hpp"

#include <algorithm>

namespace oclze::recording {

Origins origins_of(const std::vector<trace::Process>& processes,
                   const std::vector<trace::CounterFile>& counters) {
  struct Start {
    std::string host;
    std::uint64_t ns;
    std::uint64_t unix_ns;
  };
  std::vector<Start> starts;
  starts.reserve(processes.size() + counters.size());
  for (const trace::Process& process : processes) {
    starts.push_back({process.host, process.run_start_ns,
                      process.started_unix_ns - (process.started_ns - process.run_start_ns)});
  }
  for (const auto& [path, header] : counters)
    starts.push_back({header.host, header.started_ns, header.started_unix_ns});
  std::ranges::sort(starts, {}, &Start::unix_ns);

  // Processes of one host share a clock. Only the calendar relates one host to another.
  Origins origins;
  for (const Start& start : starts) {
    origins.try_emplace(start.host, Origin{start.ns - (start.unix_ns - starts[0].unix_ns)});
  }
  return origins;
}

}  // namespace oclze::recording
