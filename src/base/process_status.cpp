#include "base/process_status.hpp"
#include <fcntl.h>

#include <fmt/core.h>

#include "base/descriptor.hpp"
#include "base/numbers.hpp"
#include "base/text.hpp"

namespace oclze {

std::optional<ProcessStatus> status_of_process(pid_t id) {
  const Descriptor file = open_file(fmt::format("/proc/{}/stat", id), O_RDONLY);
  // The file starts with "id (name) state parent", and the name may hold any character.
  const std::string text = file.read_all(1024).value_or("");
  const std::size_t name_start = text.find('(') + 1;
  const std::size_t name_end = text.rfind(')');
  const auto fields = split(text.substr(name_end + 1), " ");
  constexpr std::size_t start_time = 19;
  if (fields.size() <= start_time) return std::nullopt;
  return ProcessStatus{text.substr(name_start, name_end - name_start), fields[0].front(),
                       parse_number<pid_t>(fields[1]).value_or(0), fields[start_time]};
}

}  // namespace oclze
