#pragma once

#include "recording/explain/wall_sweep.hpp"
#include "recording/origins.hpp"
#include "recording/summary.hpp"
#include "recording/time_order.hpp"
#include "recording/walk.hpp"

namespace oclze::recording {

/// Gathers the spans of all commands and calls, and splits the elapsed time by them.
class WallBuilder final : public Listener {
 public:
  explicit WallBuilder(const Origins& origins) : origins_(origins) {}

  void begin_process(const trace::Process& process) override;
  trace::CommandSink sink_for(const trace::Site& site) override;
  void on_event(std::uint32_t thread, const trace::Event& event) override;

  /// The summary has the estimates for the commands that sampling passed over.
  Wall finish(const Summary& summary) &&;

 private:
  Span span_of(Part part, std::uint32_t name, std::uint64_t start_ns, std::uint64_t end_ns) const;
  void add_caveats(const Summary& summary, Wall& wall) const;

  const Origins& origins_;
  Origin origin_;
  NameTable names_;
  TimeOrder<Span> spans_;
  std::uint64_t first_call_ns_ = UINT64_MAX;
  std::uint64_t end_ns_ = 0;
  std::uint64_t without_time_ = 0;
  bool is_sampled_ = false;
  bool lacks_commands_ = false;
  bool lacks_calls_ = false;
};

}  // namespace oclze::recording
