#include "recording/explain/failures.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "names/demangle.hpp"

namespace oclze::recording {
namespace {

/// A query that gets one of these statuses has been answered with "no".
bool is_probe(std::string_view call, std::string_view status) {
  if (call == "zeDriverGetExtensionFunctionAddress") return true;
  if (call == "clGetKernelSubGroupInfo" && status == "CL_INVALID_OPERATION") return true;
  if (call.starts_with("ze")) return contains(call, "Get") && contains(status, "UNSUPPORTED");
  constexpr std::string_view noes[] = {"CL_INVALID_VALUE", "CL_DEVICE_NOT_FOUND",
                                       "CL_PLATFORM_NOT_FOUND_KHR",
                                       "CL_KERNEL_ARG_INFO_NOT_AVAILABLE"};
  return call.starts_with("clGet") && std::ranges::count(noes, status) > 0;
}

}  // namespace

FailedCalls failed_calls_of(const trace::Failure& failure, Origin origin) {
  return {std::string(failure.call),
          std::string(failure.status),
          demangled(std::string(failure.kernel)),
          std::string(failure.message),
          failure.count,
          origin.until(failure.first_ns),
          is_probe(failure.call, failure.status)};
}

void FailureCounter::on_event(std::uint32_t /*thread*/, const trace::Event& event) {
  const auto* failure = std::get_if<trace::Failure>(&event);
  if (failure == nullptr || failure->count == 0) return;
  FailedCalls more = failed_calls_of(*failure, origin_);
  FailedCalls& all = failures_[{more.call, more.status, more.kernel}];
  const std::uint64_t count = all.count + more.count;
  if (all.count == 0 || more.first_ns < all.first_ns) all = std::move(more);
  all.count = count;
}

std::vector<FailedCalls> FailureCounter::finish() && {
  std::vector<FailedCalls> list;
  list.reserve(failures_.size());
  for (auto& [key, calls] : failures_) list.push_back(std::move(calls));
  std::ranges::stable_sort(list, {}, &FailedCalls::first_ns);
  return list;
}

}  // namespace oclze::recording
