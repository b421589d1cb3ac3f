#include "layers/common/recording_access.hpp"
#include <fcntl.h>

#include <oclze/profile_record.hpp>

#include "base/error.hpp"
#include "base/process_status.hpp"
#include "base/settings.hpp"
#include "trace/file_service.hpp"
#include "trace/folder.hpp"
#include "trace/rank.hpp"

namespace oclze::recorder {
namespace {

/// Without `oclze run`, one MPI job is a session, or else one of the shell's jobs.
std::string own_session() {
  const auto rank = trace::rank_from_environment();
  if (rank && !rank->job.empty()) return "job " + rank->job;
  // The start of process 1 tells a container's runs apart, whose groups have the same ids each
  // time.
  const auto first = status_of_process(1);
  return fmt::format("group {} {} {}", trace::host_name(), getpgrp(),
                     first ? first->start_time : "");
}

Result<RecordingAccess> access_through(fs::path folder, const Descriptor& ledger,
                                       const Descriptor& control) {
  // Reading a mapping of an empty file raises SIGBUS.
  const bool has_switch = lseek(control.get(), 0, SEEK_END) > 0;
  return RecordingAccess{std::move(folder), OCLZE_TRY(trace::Ledger::map(ledger)),
                         has_switch ? trace::map_file(control, 0, 1, false) : nullptr};
}

Result<RecordingAccess> open_directly(const fs::path& folder) {
  return access_through(folder, OCLZE_TRY(trace::Ledger::open_file_in(folder)),
                        open_file(folder / trace::layout::control, O_RDONLY));
}

}  // namespace

Result<RecordingAccess> RecordingAccess::open() {
  const std::string session = read_environment(setting::record_session).value_or(own_session());
  const fs::path wanted = fs::absolute(read_path(setting::record_dir));
  // `oclze run` keeps its folder open, which shows where that is if it has been renamed.
  const fs::path moved = path_behind(read_environment(setting::record_link).value_or(""));
  for (const fs::path& folder : {wanted, moved}) {
    if (folder.empty() || !trace::is_recording_of(folder, session)) continue;
    auto access = open_directly(folder);
    if (access) return access;
  }
  if (const Descriptor ledger = trace::ask_for(trace::Served::ledger))
    return access_through(wanted, ledger, trace::ask_for(trace::Served::control));

  const bool start_paused = read_switch(setting::record_paused).value_or(false);
  for (std::size_t attempt = 1;; ++attempt) {
    const fs::path folder = trace::numbered(wanted, attempt);
    if (OCLZE_TRY(trace::join_recording(folder, session, start_paused)))
      return open_directly(folder);
  }
}

std::unique_ptr<trace::ProcessWriter> RecordingAccess::new_writer(
    const fs::path& present_folder) const {
  const auto identity = trace::identify_this_process(host_time_ns());
  auto file = if_known(trace::create_process_file(present_folder, identity, ledger));
  if (!file) {
    Descriptor served = trace::ask_for(trace::Served::process_file, identity);
    if (served) file = trace::NewFile{std::move(served), present_folder / "unknown"};
  }
  return std::make_unique<trace::ProcessWriter>(ledger, std::move(file));
}

}  // namespace oclze::recorder
