#include <oclze/kernel_info.hpp>

namespace oclze {

std::string_view to_string(ArgumentKind kind) noexcept {
  switch (kind) {
    case ArgumentKind::global_pointer: return "global pointer";
    case ArgumentKind::constant_pointer: return "constant pointer";
    case ArgumentKind::local_pointer: return "local pointer";
    case ArgumentKind::scalar: return "scalar";
    case ArgumentKind::vector: return "vector";
    case ArgumentKind::structure: return "structure";
    case ArgumentKind::image: return "image";
    case ArgumentKind::sampler: return "sampler";
    case ArgumentKind::pipe: return "pipe";
    case ArgumentKind::unknown: break;
  }
  return "unknown";
}

}  // namespace oclze
