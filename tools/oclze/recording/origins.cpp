#include "recording/origins.hpp"

#include <algorithm>

namespace oclze::recording {

std::map<std::string, Origin> origins_of(const std::vector<trace::Process>& processes,
                                         const std::vector<trace::CounterFile>& counters) {
  struct Start {
    std::string host;
    std::uint64_t ns;
    std::uint64_t unix_ns;
  };
  std::vector<Start> starts;
  const auto add = [&](const auto& header) {
    starts.push_back({header.host, header.started_ns, header.started_unix_ns});
  };
  std::ranges::for_each(processes, add);
  std::ranges::for_each(counters, add, &trace::CounterFile::header);
  std::ranges::sort(starts, {}, &Start::unix_ns);

  // Processes of one host share a clock. Only the calendar relates one host to another.
  std::map<std::string, Origin> origins;
  for (const Start& start : starts) {
    origins.try_emplace(start.host, Origin{start.ns - (start.unix_ns - starts[0].unix_ns)});
  }
  return origins;
}

}  // namespace oclze::recording
