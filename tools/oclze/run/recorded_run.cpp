#include "run/recorded_run.hpp"

#include <oclze/profile_record.hpp>

#include "base/error.hpp"
#include "trace/ending_mark.hpp"
#include "trace/file_service.hpp"
#include "trace/sealer.hpp"

namespace oclze::run {

Result<Ending> run_recorded(const Session& session, char* const* arguments) {
  const auto ledger = OCLZE_TRY(trace::Ledger::open(session.folder));
  trace::FileService service(ledger);
  const auto started = [&](pid_t program) {
    ledger.file().program_pid.set(static_cast<std::uint64_t>(program));
    service.start(proc_link_of(session.open_folder));
  };
  const auto ended = [&](pid_t child, int wait_status) {
    trace::mark_ending(session.open_folder.get(), child, wait_status);
  };
  ledger.file().program_started_us.set(host_time_ns() / 1000);
  Ending ending = OCLZE_TRY(run_program(arguments, {started, ended}));
  ledger.file().program_ended_us.set(host_time_ns() / 1000);
  ledger.file().program_ending.set(trace::ending_word(ending.wait_status));
  trace::seal_finished_processes(session.present_folder());
  return ending;
}

}  // namespace oclze::run
