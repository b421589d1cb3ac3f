#pragma once

#include <functional>

#include "profile/core.hpp"

namespace oclze::test {

/// Reads work that takes 5 ns, and is over when a function says so.
struct ScriptedReader {
  struct Work {
    Launch slot;
    std::function<bool()> is_finished;
  };

  Progress read(Work& work) {
    if (!work.is_finished()) return Progress::running;
    sink.finish(work.slot, oclze::Outcome{Timestamps{1, 1, 1, 6}});
    return Progress::finished;
  }
  static void pass(Work& /*work*/) {}
  static Question question(const Work& /*work*/) {
    return [](bool /*flushes*/) { return Progress::running; };
  }
  void end_batch() noexcept { sink.end_batch(); }

  FindingsSink sink;
};

/// Launches such work on an out-of-order queue.
inline void launch_scripted(Profiler& profiler, const char* name, std::function<bool()> is_finished,
                            std::uint64_t queue = 0) {
  const ProfilerCore::Lease shard(core_of(profiler));
  auto& backlog = shard->backlog<ScriptedReader>(
      Key().add(queue), {64, SIZE_MAX},
      [](FindingsSink sink) { return ScriptedReader{std::move(sink)}; });
  shard->follow(backlog, {shard->count(shard->site(name, ""), {}, 0), std::move(is_finished)}, 0);
}

}  // namespace oclze::test
