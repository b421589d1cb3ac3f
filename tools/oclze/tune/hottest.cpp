#include "tune/hottest.hpp"
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <cstring>

#include "base/error.hpp"
#include "capture/folder.hpp"
#include "capture/request.hpp"
#include "recording/model.hpp"
#include "run/environment.hpp"

namespace oclze::tune {
namespace {

/// A shape with less of the kernels' time is not worth a search.
constexpr double least_share = 0.02;

/// Runs `oclze run` as a process of its own, whose layers this one must not have in its
/// environment.
Result<void> record(char* const* program, const fs::path& folder, std::vector<std::string> words) {
  words.insert(words.begin(), {"oclze", "run", "--quiet", "--output", folder});
  words.emplace_back("--");
  std::vector<char*> arguments(words.size());
  std::ranges::transform(words, arguments.begin(), [](std::string& word) { return word.data(); });
  for (char* const* word = program; *word != nullptr; ++word) arguments.push_back(*word);
  arguments.push_back(nullptr);
  pid_t child = 0;
  std::fflush(nullptr);
  if (const int error = posix_spawn(&child, fs::read_symlink("/proc/self/exe").c_str(), nullptr,
                                    nullptr, arguments.data(), environ))
    return system_error("cannot start oclze run", error);
  int status = 0;
  TEMP_FAILURE_RETRY(waitpid(child, &status, 0));
  if (status == 0) return {};
  return make_error(ErrorKind::system, "nothing is tuned, since the program failed: {}",
                    WIFSIGNALED(status) ? strsignal(WTERMSIG(status))
                                        : fmt::format("exit code {}", WEXITSTATUS(status)));
}

std::vector<capture::Request> hottest_in(const recording::Summary& summary,
                                         std::size_t most_variants) {
  constexpr std::size_t most_shapes = 4;
  const auto rows = summary.rows_of(trace::Activity::kernel);
  double total_ns = 0;
  for (const recording::Row* row : rows) total_ns += static_cast<double>(row->total_ns());
  std::vector<capture::Request> requests;
  std::map<const recording::Variant*, std::size_t> shapes;
  for (const recording::Row* row : rows) {
    const auto ns = static_cast<double>(row->total_ns());
    if (!row->shape || !row->variant->input || ns == 0 || ns < least_share * total_ns) continue;
    if (!shapes.contains(row->variant.get()) && shapes.size() == most_variants) continue;
    const std::uint64_t site =
        capture::site_of(row->symbol, row->variant->input->hash, *row->shape);
    if (std::ranges::count(requests, site, &capture::Request::site) > 0 ||
        ++shapes[row->variant.get()] > most_shapes)
      continue;
    // A first launch often works on zeros, which would hide a wrong result.
    requests.push_back({"*", row->stats.calls > summary.processes.size() ? 2U : 1U, site});
  }
  return requests;
}

}  // namespace

Result<std::vector<fs::path>> capture_hottest(char* const* program, std::size_t most_variants,
                                              const fs::path& scratch, const Tell& tell) {
  run::keep_sources_in_sight();
  tell("running the program, to find its hottest kernels");
  OCLZE_TRY(record(program, scratch / "ranked", {}));
  const auto summary = OCLZE_TRY(recording::summarize(scratch / "ranked", {.by_shape = true}));
  const auto requests = hottest_in(summary, most_variants);
  if (requests.empty()) {
    std::ranges::for_each(summary.notes, tell);
    tell("the program has no timed kernel whose shape takes 2% of the kernels' time");
    return std::vector<fs::path>();
  }

  std::vector<std::string> words;
  for (const capture::Request& request : requests)
    words.insert(words.end(), {"--capture", capture::to_string(request)});
  tell(fmt::format("running it again, to capture {} of its launches", requests.size()));
  OCLZE_TRY(record(program, scratch / "captured", words));
  // Each process makes its own capture, and one is enough for each device.
  std::map<std::pair<std::ptrdiff_t, std::string>, fs::path> ranked;
  std::set<std::uint64_t> sites;
  const auto captured = OCLZE_TRY(capture::captures_in(scratch / "captured"));
  for (const fs::path& folder : captured) {
    const auto launch = OCLZE_TRY(capture::read_launch(folder));
    const std::uint64_t site =
        *sites.insert(capture::site_of(launch.kernel, launch.input, launch.shape)).first;
    ranked.try_emplace(
        {std::ranges::find(requests, site, &capture::Request::site) - requests.begin(),
         launch.device.name},
        folder);
  }
  if (sites.size() < requests.size()) {
    tell(
        fmt::format("{} of them did not come again; the program may vary, or may have loaded its "
                    "kernels from a cache of its own",
                    requests.size() - sites.size()));
  }
  std::vector<fs::path> folders;
  folders.reserve(ranked.size());
  for (const auto& [rank, folder] : ranked) folders.push_back(folder);
  return folders;
}

}  // namespace oclze::tune
