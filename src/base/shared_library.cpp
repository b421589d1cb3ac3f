#include "base/shared_library.hpp"
#include <dlfcn.h>
#include <link.h>

#include "base/error.hpp"

namespace oclze {

Result<SharedLibrary> SharedLibrary::open(const std::string& name) {
  void* handle = dlopen(name.c_str(), RTLD_LAZY | RTLD_LOCAL);
  if (handle == nullptr) return make_error(ErrorKind::system, "{}", dlerror());
  return SharedLibrary(handle);
}

std::string SharedLibrary::path() const {
  link_map* map = nullptr;
  return dlinfo(handle_, RTLD_DI_LINKMAP, &map) == 0 ? map->l_name : "";
}

void* SharedLibrary::address_of(const char* symbol) const { return dlsym(handle_, symbol); }

}  // namespace oclze
