#include "layers/common/call_log.hpp"

#include <cstring>

#include <fmt/core.h>

#include "layers/common/recorder.hpp"

namespace oclze::recorder {

std::string LoggedCall::address_of(const void* address) {
  return address != nullptr ? fmt::format("{}", address) : "NULL";
}

std::uint64_t LoggedCall::number_in(const void* address, std::size_t size) {
  std::uint64_t number = 0;
  std::memcpy(&number, address, size);
  return number;
}

void LoggedCall::add_text(std::string_view text) {
  text_.append(text_.ends_with('(') ? "" : ", ").append(text);
}

void LoggedCall::add_string(const char* text) {
  add_text(text != nullptr ? fmt::format("\"{}\"", text) : "NULL");
}

void LoggedCall::add_kernel(const void* handle, std::string_view name) {
  add_text(name.empty() ? address_of(handle) : fmt::format("{} '{}'", handle, name));
}

void LoggedCall::add_value_at(const void* address, std::size_t size) {
  const bool is_number = address != nullptr && size > 0 && size <= sizeof(std::uint64_t);
  add_text(is_number ? fmt::format("&{:#x}", number_in(address, size)) : address_of(address));
}

void LoggedCall::write() {
  text_ += ')';
  add_event(trace::LogLine{false, text_, host_time_ns()});
}

void LoggedCall::write_result(std::string_view result) {
  add_event(trace::LogLine{true, result, host_time_ns()});
}

}  // namespace oclze::recorder
