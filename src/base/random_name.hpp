#pragma once

#include <string>

namespace oclze {

/// 32 hexadecimal digits that no other process can guess or repeat.
std::string random_name();

}  // namespace oclze
