#include "layers/common/capture/choice.hpp"

#include <map>

#include "base/fork_safe_mutex.hpp"
#include "base/immortal.hpp"
#include "base/settings.hpp"
#include "capture/folder.hpp"
#include "capture/request.hpp"
#include "layers/common/recorder.hpp"
#include "names/demangle.hpp"

namespace oclze::recorder::captures {
namespace {

struct Choices {
  std::string text = read_text(setting::record_capture);
  Result<std::vector<capture::Request>> requests = capture::parse_requests(text);
  ForkSafeMutex mutex;
  std::map<std::string, std::vector<const capture::Request*>> by_kernel;
  /// Counts each variant's launches for each request.
  std::map<std::pair<const capture::Request*, std::uint64_t>, std::uint64_t> counts;

  const std::vector<const capture::Request*>& naming(const std::string& kernel) {
    const auto [entry, is_new] = by_kernel.try_emplace(kernel);
    for (std::size_t i = 0; is_new && i < requests->size(); ++i) {
      if (matches_any({(*requests)[i].glob}, kernel)) entry->second.push_back(&(*requests)[i]);
    }
    return entry->second;
  }
};

std::uint64_t input_hash(const Launched& launch) { return launch.input ? launch.input->hash : 0; }

Key variant_of(const Launched& launch) {
  return Key().add_text(launch.kernel).add(input_hash(launch)).add_address(launch.device);
}

/// Calls `visit(wanted number, count)` for each request that counts this launch.
template <class Visit>
void for_each_count(const Launched& launch, const Visit& visit) {
  auto& choices = immortal<Choices>();
  const std::uint64_t site = capture::site_of(launch.kernel, input_hash(launch), launch.shape);
  const std::lock_guard lock(choices.mutex);
  for (const capture::Request* request : choices.naming(launch.kernel)) {
    if (request->site.value_or(site) == site)
      visit(request->number, choices.counts[{request, variant_of(launch).value()}]);
  }
}

}  // namespace

bool are_wanted() {
  const auto& requests = immortal<Choices>().requests;
  return requests && !requests->empty();
}

void announce() {
  const auto& choices = immortal<Choices>();
  if (!choices.requests)
    note(fmt::format("nothing is captured: {}: {}", setting::record_capture.name,
                     choices.requests.error().message));
  if (!are_wanted()) return;
  const auto noted = capture::note_requests(present_folder(), choices.text);
  if (!noted) note(noted.error().message);
}

bool is_named(const std::string& kernel) {
  auto& choices = immortal<Choices>();
  const std::lock_guard lock(choices.mutex);
  return !choices.naming(kernel).empty();
}

std::optional<std::uint64_t> count(const Launched& launch) {
  std::optional<std::uint64_t> number;
  if (paused()) return number;
  for_each_count(launch, [&](std::uint64_t wanted, std::uint64_t& counted) {
    if (++counted == wanted) number = wanted;
  });
  return number;
}

void uncount(const Launched& launch) {
  if (paused()) return;
  for_each_count(launch, [](std::uint64_t /*wanted*/, std::uint64_t& counted) {
    if (counted > 0) --counted;
  });
}

bool may_be_wanted(const Launched& launch, std::uint64_t ahead) {
  bool may = false;
  for_each_count(launch, [&](std::uint64_t wanted, std::uint64_t& counted) {
    may |= counted + ahead < wanted;
  });
  return may;
}

Key key_of(const Launched& launch) { return variant_of(launch).add_shape(launch.shape); }

}  // namespace oclze::recorder::captures
