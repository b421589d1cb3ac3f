#include <oclze/version.hpp>

namespace oclze {

std::string_view version() noexcept { return OCLZE_VERSION; }

}  // namespace oclze
