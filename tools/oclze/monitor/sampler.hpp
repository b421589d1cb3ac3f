#pragma once

#include <sys/types.h>

#include <chrono>
#include <memory>
#include <string>
#include <vector>

#include "base/descriptor.hpp"
#include "base/files.hpp"

namespace oclze::monitor {

/// Samples the devices into a recording, from a process of its own: nothing that Sysman needs, and
/// no crash in it, reaches the recorded program. That process ends when this one does.
class Sampler {
 public:
  /// Call it before the environment is made ready for the layers.
  static Result<std::unique_ptr<Sampler>> start(const fs::path& recording,
                                                std::chrono::milliseconds interval);
  Sampler(pid_t child, int socket) : child_(child), socket_(socket) {}
  Sampler(const Sampler&) = delete;
  Sampler& operator=(const Sampler&) = delete;
  ~Sampler();

  /// Waits for the first sample. Gives what the user should know, such as why there will be none.
  std::vector<std::string> wait_until_ready();
  /// Takes a last sample, and gives what has gone wrong since.
  std::vector<std::string> stop();

 private:
  std::vector<std::string> receive_notes(std::chrono::milliseconds timeout);

  pid_t child_;
  Descriptor socket_;
};

}  // namespace oclze::monitor
