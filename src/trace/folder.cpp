#include "trace/folder.hpp"
#include <fcntl.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <chrono>

#include "base/descriptor.hpp"
#include "base/error.hpp"
#include "base/settings.hpp"

namespace oclze::trace {
namespace {

std::optional<std::uint64_t> number_in(const char* variable) {
  const std::string text = read_environment(variable).value_or("");
  std::uint64_t number = 0;
  const auto parsed = std::from_chars(text.data(), text.data() + text.size(), number);
  return parsed.ec == std::errc() ? std::optional(number) : std::nullopt;
}

}  // namespace

std::optional<Rank> rank_from_environment() {
  struct Launcher {
    const char* rank;
    const char* count;
    std::array<const char*, 2> job;
  };
  constexpr Launcher launchers[] = {
      {"OMPI_COMM_WORLD_RANK",
       "OMPI_COMM_WORLD_SIZE",
       {"PMIX_NAMESPACE", "OMPI_MCA_ess_base_jobid"}},
      {"PMI_RANK", "PMI_SIZE", {"PMI_KVSNAME", "PMI_JOBID"}},
      {"PALS_RANKID", "PALS_SIZE", {"PALS_APID", "PBS_JOBID"}},
      {"SLURM_PROCID", "SLURM_STEP_NUM_TASKS", {"SLURM_JOB_ID", "SLURM_STEP_ID"}},
  };
  for (const Launcher& launcher : launchers) {
    const auto number = number_in(launcher.rank);
    const auto count = number_in(launcher.count);
    if (!number || !count) continue;
    Rank rank{*number, *count};
    for (const char* name : launcher.job) {
      if (const auto part = read_environment(name)) rank.job += *part + ' ';
    }
    return rank;
  }
  return std::nullopt;
}

std::string host_name() {
  std::array<char, 256> name{};
  gethostname(name.data(), name.size() - 1);
  return name.data();
}

std::uint64_t unix_time_ns() {
  const std::chrono::nanoseconds since_1970 = std::chrono::system_clock::now().time_since_epoch();
  return static_cast<std::uint64_t>(since_1970.count());
}

Result<bool> join_recording(const fs::path& folder, const std::string& session, bool paused) {
  OCLZE_TRY(make_directories(folder));
  const fs::path marker = folder / layout::session;
  // In this order, since the marker is the first thing that a fellow process gives a name.
  const bool has_files = !std::ranges::all_of(list_folder(folder), is_staging_name);
  std::error_code ignored;
  if (!fs::exists(marker, ignored)) {
    if (has_files) return false;
    OCLZE_TRY(publish_file(marker, session));
  }
  if (read_file(marker, session.size()).value_or("") != session) return false;
  if (!fs::exists(folder / layout::control, ignored)) {
    OCLZE_TRY(publish_file(folder / layout::control, std::string_view(paused ? "p" : "r")));
  }
  return true;
}

fs::path numbered(const fs::path& folder, std::size_t attempt) {
  if (attempt == 1) return folder;
  const fs::path named = folder.has_filename() ? folder : folder.parent_path();
  return fmt::format("{}-{}", named.native(), attempt);
}

Result<void> check_recording(const fs::path& folder) {
  std::error_code error;
  if (fs::exists(folder / layout::session, error)) return {};
  if (error || !fs::exists(folder, error)) {
    return system_error("cannot read " + folder.native(), error ? error.value() : ENOENT);
  }
  return make_error(ErrorKind::invalid_argument,
                    "{} is not a recording: that is a folder made by 'oclze run', with a file '{}'",
                    folder.native(), layout::session);
}

Result<void> set_paused(const fs::path& folder, bool paused) {
  OCLZE_TRY(check_recording(folder));
  // In place: running processes have this file mapped.
  const fs::path path = folder / layout::control;
  const Descriptor file(open(path.c_str(), O_WRONLY | O_CLOEXEC));
  if (file && file.write_all(std::string_view(paused ? "p" : "r"))) return {};
  const int cause = errno;
  return system_error("cannot write " + path.native(), cause);
}

}  // namespace oclze::trace
