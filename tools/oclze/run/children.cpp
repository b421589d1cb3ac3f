#include "run/children.hpp"
#include <fcntl.h>

#include "base/descriptor.hpp"
#include "base/files.hpp"
#include "base/numbers.hpp"
#include "base/text.hpp"

namespace oclze::run {

std::map<pid_t, Child> list_children() {
  const std::string own_id = std::to_string(getpid());
  std::map<pid_t, Child> children;
  for (const fs::path& entry : list_folder("/proc")) {
    const auto id = parse_number<pid_t>(entry.filename().native());
    if (!id) continue;
    // The file starts with "id (name) state parent", and the name may hold any character.
    const std::string status = open_file(entry / "stat", O_RDONLY).read_all(256).value_or("");
    const std::size_t name_end = status.rfind(')');
    if (name_end == std::string::npos) continue;
    const auto fields = split(status.substr(name_end + 1), " ");
    if (fields.size() < 2 || fields[1] != own_id) continue;
    const std::size_t name_start = status.find('(') + 1;
    children[*id] = {status.substr(name_start, name_end - name_start), fields[0] == "Z"};
  }
  return children;
}

}  // namespace oclze::run
