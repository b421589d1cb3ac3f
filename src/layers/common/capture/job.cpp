#include "layers/common/capture/job.hpp"

#include <algorithm>
#include <cstdlib>

#include "base/background_thread.hpp"
#include "base/error.hpp"
#include "base/fork_safe_mutex.hpp"
#include "base/immortal.hpp"
#include "capture/folder.hpp"
#include "layers/common/recorder.hpp"
#include "profile/polling.hpp"

namespace oclze::recorder::captures {
namespace {

using Progress = Gates::Progress;
using namespace std::chrono_literals;

/// What others may know of a job.
struct Ticket {
  const void* owner = nullptr;
  std::atomic<bool> must_give_up = false;
  std::atomic<bool> is_writing = true;
  std::atomic<bool> has_ended = false;
};

struct Jobs {
  ForkSafeMutex mutex{[this] { running.clear(); }};
  std::vector<std::shared_ptr<Ticket>> running;
  /// Holds what the device may still write to.
  std::vector<std::shared_ptr<void>> abandoned;
};

Result<capture::Writer> new_writer(capture::Launch& launch) {
  return capture::Writer::create(present_folder(), launch, [](std::uint64_t bytes) {
    return take_room(static_cast<std::int64_t>(bytes));
  });
}

void note_failure(const capture::Launch& launch, const Error& error) {
  note(fmt::format("the capture of '{}' failed: {}", launch.kernel, error.message));
}

class Job {
 public:
  Job(Draft draft, std::shared_ptr<Gates> gates, std::shared_ptr<Ticket> ticket)
      : draft_(std::move(draft)), gates_(std::move(gates)), ticket_(std::move(ticket)) {}

  /// Gives true if the device is done with the host's memory.
  bool run() {
    if (auto writer = new_writer(draft_.launch)) {
      writer_ = *std::move(writer);
    } else {
      note_failure(draft_.launch, writer.error());
    }
    describe("the inputs, since the launch never became ready to run");
    if (!pass(Phase::before, "the inputs: ")) return false;
    describe("the outputs, since the launch never ended");
    gates_->open(Phase::before);
    if (!pass(Phase::after, "the outputs: ")) return false;
    draft_.launch.duration_ns =
        draft_.launch.device.simulated ? std::nullopt : gates_->duration_ns();
    describe("");
    return true;
  }

 private:
  /// Gives nothing if the job is told to give up.
  std::optional<Result<Progress>> await(Phase phase) {
    Result<Progress> progress = Progress::pending;
    const auto is_over = [&] {
      progress = gates_->progress(phase);
      return !progress || *progress != Progress::pending;
    };
    ticket_->is_writing = false;
    poll_until(std::chrono::milliseconds::max(),
               [&] { return is_over() || ticket_->must_give_up; });
    ticket_->is_writing = true;
    if (progress && *progress == Progress::pending) return std::nullopt;
    return progress;
  }

  /// Waits for a phase's copies, and stores them. Gives false if the job is told to give up.
  bool pass(Phase phase, const char* subject) {
    const auto progress = await(phase);
    if (!progress) return false;
    if (*progress && **progress == Progress::withdrawn && writer_) {
      writer_->remove();
      writer_.reset();
    }
    const auto stored = *progress ? store(phase) : progress->error();
    if (!stored) draft_.launch.missing.push_back(subject + stored.error().message);
    return true;
  }

  Result<void> store(Phase phase) {
    if (!writer_ || (phase == Phase::after && draft_.launch.device.simulated)) return {};
    if (phase == Phase::before) draft_.follow_pointers();
    for (Staged& each : draft_.staged) {
      auto& blob = phase == Phase::before ? each.memory.before : each.memory.after;
      if (each.is_reached) blob = OCLZE_TRY(writer_->store_memory(each.contents()));
    }
    return {};
  }

  /// `pending` is what will be missing if the process ends now.
  void describe(std::string_view pending) {
    if (!writer_) return;
    capture::Launch launch = draft_.launch;
    for (const Staged& each : draft_.staged) {
      if (each.is_reached) launch.memory.push_back(each.memory);
    }
    if (!pending.empty()) launch.missing.emplace_back(pending);
    if (const auto written = writer_->describe(launch); !written)
      note_failure(launch, written.error());
  }

  Draft draft_;
  std::shared_ptr<Gates> gates_;
  std::shared_ptr<Ticket> ticket_;
  std::optional<capture::Writer> writer_;
};

void abandon(std::shared_ptr<void> in_use) {
  auto& jobs = immortal<Jobs>();
  const std::lock_guard lock(jobs.mutex);
  jobs.abandoned.push_back(std::move(in_use));
}

void work(std::shared_ptr<Job> job, std::shared_ptr<Gates> gates, Ticket& ticket) {
  bool is_done = false;
  shielded([&] { is_done = job->run(); });
  shielded([&] {
    gates->open(Phase::before);
    gates->open(Phase::after);
    if (!is_done) abandon(job);
    job.reset();
    gates.reset();
  });
  ticket.has_ended = true;
}

/// A job that is writing is waited for. One that is stuck in its driver is not.
void end_jobs(const std::function<bool(const Ticket&)>& chosen) {
  auto& jobs = immortal<Jobs>();
  std::vector<std::shared_ptr<Ticket>> tickets;
  {
    const std::lock_guard lock(jobs.mutex);
    for (const auto& ticket : jobs.running) {
      if (chosen(*ticket)) tickets.push_back(ticket);
    }
  }
  const auto any = [&](const auto& test) { return std::ranges::any_of(tickets, test); };
  const auto is_running = [](const auto& ticket) { return !ticket->has_ended; };
  const auto is_writing = [&](const auto& ticket) {
    return is_running(ticket) && ticket->is_writing;
  };
  // A launch may be waiting for an earlier capture's files, so the patience starts after those.
  while (any(is_running) && poll_until(1s, [&] { return any(is_writing) || !any(is_running); }))
    std::this_thread::sleep_for(1ms);
  for (const auto& ticket : tickets) ticket->must_give_up = true;
  poll_until(1s, [&] { return !any(is_running); });
}

/// This is first called after a command, so that the handler runs before those of its driver.
void end_jobs_at_exit() {
  [[maybe_unused]] static const int registered = std::atexit([] {
    if (!Busy::is_on()) shielded([] { end_jobs([](const Ticket& /*any*/) { return true; }); });
  });
}

}  // namespace

void start_job(Draft draft, const std::shared_ptr<Gates>& gates, const void* owner) noexcept {
  bool has_started = false;
  shielded([&] {
    end_jobs_at_exit();
    const auto ticket = std::make_shared<Ticket>();
    ticket->owner = owner;
    const auto job = std::make_shared<Job>(std::move(draft), gates, ticket);
    auto& jobs = immortal<Jobs>();
    const std::lock_guard lock(jobs.mutex);
    std::erase_if(jobs.running, [](const auto& other) { return other->has_ended.load(); });
    jobs.running.push_back(ticket);
    has_started = start_background_thread([job = job, gates = gates, ticket]() mutable {
      work(std::move(job), std::move(gates), *ticket);
    });
    if (has_started) return;
    ticket->has_ended = true;
    jobs.abandoned.push_back(job);
  });
  if (has_started) return;
  gates->open(Phase::before);
  gates->open(Phase::after);
  note("a launch is not captured, since no thread could be started");
}

void record_refusal(Draft draft, std::string_view reason) {
  capture::Launch& launch = draft.launch;
  launch.program = {};
  launch.arguments.clear();
  launch.missing = {fmt::format("the whole launch: {}", reason)};
  const auto writer = new_writer(launch);
  const auto written = writer ? writer->describe(launch) : writer.error();
  if (!written) note_failure(launch, written.error());
}

void end_jobs_of(const void* owner) {
  end_jobs([&](const Ticket& ticket) { return ticket.owner == owner; });
}

}  // namespace oclze::recorder::captures
