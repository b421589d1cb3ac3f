// Level Zero's tracing layer has no way to load a tool, and takes a tracer only once the program
// has initialised the loader. This library is preloaded to notice that moment, and loads the real
// one then.

#include <dlfcn.h>

#include <climits>
#include <cstdint>
#include <cstdio>
#include <cstring>
#include <initializer_list>

#define OCLZE_EXPORT extern "C" __attribute__((visibility("default")))

namespace {

constexpr int success = 0;
constexpr int uninitialised = 0x78000001;

/// Calls a function of the library that lies beside this one.
void call_layer(const char* function) {
  Dl_info self{};
  if (dladdr(reinterpret_cast<void*>(&call_layer), &self) == 0) return;
  const char* slash = std::strrchr(self.dli_fname, '/');
  const int folder_size = slash != nullptr ? static_cast<int>(slash + 1 - self.dli_fname) : 0;
  char path[PATH_MAX];
  std::snprintf(path, sizeof path, "%.*sliboclze_layer.so", folder_size, self.dli_fname);
  void* layer = dlopen(path, RTLD_LAZY | RTLD_LOCAL);
  if (void* address = layer != nullptr ? dlsym(layer, function) : nullptr) {
    reinterpret_cast<void (*)()>(address)();
  }
}

/// The function that the caller would have reached without us. A plug-in's loader is not among the
/// global symbols, and may be linked into the plug-in itself.
void* find_hidden(const char* name, const void* caller) {
  if (void* next = dlsym(RTLD_NEXT, name)) return next;
  Dl_info calling{};
  dladdr(caller, &calling);
  for (const char* library : {calling.dli_fname, "libze_loader.so.1"}) {
    void* handle = library != nullptr ? dlopen(library, RTLD_LAZY | RTLD_NOLOAD) : nullptr;
    if (handle == nullptr) continue;
    void* found = dlsym(handle, name);
    dlclose(handle);
    if (found != nullptr && found != dlsym(RTLD_DEFAULT, name)) return found;
  }
  return nullptr;
}

template <class... Args>
int call_then_attach(const char* name, const void* caller, Args... args) {
  const auto next = reinterpret_cast<int (*)(Args...)>(find_hidden(name, caller));
  const int status = next != nullptr ? next(args...) : uninitialised;
  if (status == success) call_layer("oclzeAttachTracer");
  return status;
}

/// If nothing was traced, the recording should say why.
__attribute__((destructor)) void note_untraced_use() {
  if (dlopen("libze_tracing_layer.so.1", RTLD_LAZY | RTLD_NOLOAD) != nullptr)
    call_layer("oclzeNoteUntraced");
}

}  // namespace

/// The loader calls this on itself while it starts, so we also see programs that find it with dlsym
/// or use the static loader.
OCLZE_EXPORT int zelGetTracerApiProcAddrTable(int version, void* table) {
  return call_then_attach(__func__, __builtin_return_address(0), version, table);
}

// A loader that was linked with -Bsymbolic keeps that call to itself, which leaves these.

OCLZE_EXPORT int zeInit(std::uint32_t flags) {
  return call_then_attach(__func__, __builtin_return_address(0), flags);
}

OCLZE_EXPORT int zeInitDrivers(std::uint32_t* count, void* drivers, void* description) {
  return call_then_attach(__func__, __builtin_return_address(0), count, drivers, description);
}

/// For the oclze library, which uses dlsym.
OCLZE_EXPORT void oclzeLevelZeroInitialised() { call_layer("oclzeAttachTracer"); }
