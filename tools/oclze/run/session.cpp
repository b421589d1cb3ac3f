#include "run/session.hpp"
#include <fcntl.h>
#include <sys/stat.h>

#include <algorithm>

#include "base/error.hpp"
#include "base/random_name.hpp"
#include "trace/ledger.hpp"

namespace oclze::run {
namespace {

/// Creates a mark in the folder. Gives true only in the one process that created it.
Result<bool> mark(const fs::path& folder, const std::string& name) {
  const fs::path marks = folder / trace::layout::ranks;
  OCLZE_TRY(make_directories(marks));
  return publish_file(marks / name, {});
}

/// Joins the session's folder. Not every launcher names its jobs, so an earlier job's folder may
/// look like this one's. The marks that its ranks left tell it apart.
Result<bool> join(const Session& session, bool paused) {
  if (!OCLZE_TRY(trace::join_recording(session.folder, session.name, paused))) return false;
  return session.rank ? mark(session.folder, fmt::format("{}.started", session.rank->number))
                      : true;
}

}  // namespace

fs::path Session::present_folder() const {
  const fs::path link = proc_link_of(open_folder);
  std::error_code ignored;
  if (fs::equivalent(folder, link, ignored)) return folder;
  const fs::path moved = path_behind(link);
  return fs::is_directory(moved, ignored) ? moved : folder;
}

bool Session::mark_if_removed() const {
  struct stat status {};
  if (fstat(open_folder.get(), &status) != 0 || status.st_nlink > 0) return false;
  if (trace::is_recording_of(folder, name))
    static_cast<void>(publish_file(folder / trace::layout::removed, {}));
  return true;
}

Result<Session> open_session(const std::optional<fs::path>& folder, bool paused) {
  Session session{.rank = trace::rank_from_environment()};
  session.name = session.rank
                     ? fmt::format("job {}of {} ranks", session.rank->job, session.rank->count)
                     : fmt::format("run {:.16}", random_name());
  for (std::size_t attempt = 1;; ++attempt) {
    session.folder = fs::absolute(folder.value_or(trace::numbered("oclze-recording", attempt)));
    std::error_code ignored;
    session.made_folder = !fs::exists(session.folder, ignored);
    if (OCLZE_TRY(join(session, paused))) {
      session.open_folder = open_file(session.folder, O_PATH);
      return session;
    }
    if (folder) {
      return make_error(ErrorKind::invalid_argument,
                        "{} is not empty; name another folder, or remove it", folder->native());
    }
  }
}

void withdraw(const Session& session) {
  if (session.rank && session.rank->count > 1) return;  // The other ranks may be running.
  std::error_code ignored;
  for (const char* own : {trace::layout::session, trace::layout::control, trace::layout::drivers,
                          trace::layout::monitor, trace::layout::ranks}) {
    fs::remove_all(session.folder / own, ignored);
  }
  for (const fs::path& entry : list_folder(session.folder)) {
    if (entry.extension() == trace::ledger_extension) fs::remove(entry, ignored);
  }
  if (session.made_folder) fs::remove(session.folder, ignored);
}

Result<bool> leave_session(const Session& session) {
  if (!session.rank) return true;
  const fs::path folder = session.present_folder();
  OCLZE_TRY(mark(folder, fmt::format("{}.ended", session.rank->number)));
  const auto marks = list_folder(folder / trace::layout::ranks);
  const auto ended = std::ranges::count(marks, fs::path(".ended"), &fs::path::extension);
  if (static_cast<std::uint64_t>(ended) < session.rank->count) return false;
  return mark(folder, "reported");
}

}  // namespace oclze::run
