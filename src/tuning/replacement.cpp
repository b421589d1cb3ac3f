#include "tuning/replacement.hpp"

#include "base/error.hpp"
#include "base/settings.hpp"
#include "base/text.hpp"
#include "capture/code_file.hpp"

namespace oclze::tuning {

Result<Replacement> read_replacement(std::string_view text) {
  const std::size_t sign = text.find('=');
  const std::string kernel(trim(text.substr(0, sign)));
  const std::string file(sign == std::string_view::npos ? "" : trim(text.substr(sign + 1)));
  if (kernel.empty() || file.empty())
    return make_error(ErrorKind::invalid_argument, "'{}' is not KERNEL=FILE", text);
  const fs::path path = fs::absolute(expand_home(file).value_or(file));
  return Replacement{kernel, path, OCLZE_TRY(capture::read_code_file(path, ""))};
}

}  // namespace oclze::tuning
