#include "monitor/sampler.hpp"
#include <poll.h>
#include <sys/prctl.h>
#include <sys/socket.h>
#include <sys/wait.h>

#include <algorithm>
#include <array>
#include <csignal>
#include <cstdio>

#include "base/error.hpp"
#include "base/text.hpp"
#include "monitor/counters.hpp"
#include "monitor/pace.hpp"
#include "system/signals.hpp"

namespace oclze::monitor {
namespace {

using std::chrono::milliseconds;

// The child sends a message of notes when it is ready, and another when it ends. The parent asks it
// to end by closing its half.

bool is_readable(const Descriptor& socket, milliseconds timeout) {
  pollfd source{socket.get(), POLLIN};
  return TEMP_FAILURE_RETRY(
             poll(&source, 1, static_cast<int>(std::max(timeout, milliseconds(0)).count()))) > 0;
}

void send_notes(const Descriptor& socket, const std::string& notes) {
  const std::string message = notes + '\n';
  send(socket.get(), message.data(), message.size(), MSG_NOSIGNAL);
}

Result<void> sample_until_asked(const Descriptor& socket, const fs::path& recording,
                                milliseconds interval) {
  auto counters = OCLZE_TRY(Counters::open(recording));
  send_notes(socket, join(counters.notes(), "\n"));
  bool asked = false;
  for (auto due = Clock::now(); !asked && !counters.empty();) {
    due = next_due(due, interval);
    asked = is_readable(socket, std::chrono::ceil<milliseconds>(due - Clock::now()));
    OCLZE_TRY(counters.sample(Clock::now() >= due - interval / 2));
  }
  return {};
}

[[noreturn]] void be_the_sampler(const Descriptor& socket, const fs::path& recording,
                                 milliseconds interval) {
  prctl(PR_SET_PDEATHSIG, SIGKILL);
  // Signals to the whole group are for the program, which may outlive them.
  const sigset_t signals = system::ending_signals();
  sigprocmask(SIG_BLOCK, &signals, nullptr);
  close(STDIN_FILENO);
  dup2(STDERR_FILENO, STDOUT_FILENO);  // What a driver prints is not the program's output.
  const auto result = guarded([&] { return sample_until_asked(socket, recording, interval); });
  if (!result) send_notes(socket, result.error().message);
  send_notes(socket, "");
  _exit(0);
}

}  // namespace

Result<std::unique_ptr<Sampler>> Sampler::start(const fs::path& recording, milliseconds interval) {
  std::array<int, 2> ends{};
  if (socketpair(AF_UNIX, SOCK_SEQPACKET | SOCK_CLOEXEC, 0, ends.data()) != 0) {
    return system_error("cannot create a socket", errno);
  }
  const Descriptor childs_end(ends[1]);
  auto sampler = std::make_unique<Sampler>(-1, ends[0]);
  std::fflush(nullptr);
  sampler->child_ = fork();
  if (sampler->child_ < 0) return system_error("cannot start a process", errno);
  if (sampler->child_ > 0) return sampler;
  sampler->socket_.close();
  be_the_sampler(childs_end, recording, interval);
}

Sampler::~Sampler() {
  if (child_ <= 0) return;
  // The child is not waited for. A process that is stuck in a kernel driver survives even SIGKILL.
  if (waitpid(child_, nullptr, WNOHANG) == 0) kill(child_, SIGKILL);
}

std::vector<std::string> Sampler::receive_notes(milliseconds timeout) {
  if (!is_readable(socket_, timeout))
    return {fmt::format("--monitor: the driver has not answered for {} ms", timeout.count())};
  std::string message(64 << 10, '\0');
  const auto size = recv(socket_.get(), message.data(), message.size(), 0);
  if (size <= 0) {
    socket_.close();
    return {"--monitor: the driver has crashed; the samples before that are kept"};
  }
  auto notes = split({message.data(), static_cast<std::size_t>(size)}, "\n");
  for (std::string& note : notes) note.insert(0, "--monitor: ");
  return notes;
}

std::vector<std::string> Sampler::wait_until_ready() {
  return receive_notes(std::chrono::seconds(30));
}

std::vector<std::string> Sampler::stop() {
  if (!socket_) return {};
  shutdown(socket_.get(), SHUT_WR);
  return receive_notes(std::chrono::seconds(2));
}

}  // namespace oclze::monitor
