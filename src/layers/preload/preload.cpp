// Level Zero's tracing layer has no way to load a tool, and takes a tracer only once the program
// has initialised the loader. This library is preloaded to notice that moment, and loads the real
// one then.

#include <dlfcn.h>

#include <climits>
#include <cstdint>
#include <cstdio>
#include <cstring>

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

template <class... Args>
int initialise_then_attach(const char* name, Args... args) {
  void* next = dlsym(RTLD_NEXT, name);
  // A plug-in's loader is not among the global symbols.
  if (void* loader =
          next == nullptr ? dlopen("libze_loader.so.1", RTLD_LAZY | RTLD_NOLOAD) : nullptr) {
    next = dlsym(loader, name);
  }
  const int status =
      next != nullptr ? reinterpret_cast<int (*)(Args...)>(next)(args...) : uninitialised;
  if (status == success) call_layer("oclzeAttachTracer");
  return status;
}

/// A program that finds zeInit with dlsym passes us by. Its recording should at least say so.
__attribute__((destructor)) void note_untraced_use() {
  if (dlopen("libze_tracing_layer.so.1", RTLD_LAZY | RTLD_NOLOAD) != nullptr)
    call_layer("oclzeNoteUntraced");
}

}  // namespace

OCLZE_EXPORT int zeInit(std::uint32_t flags) { return initialise_then_attach("zeInit", flags); }

OCLZE_EXPORT int zeInitDrivers(std::uint32_t* count, void* drivers, void* description) {
  return initialise_then_attach("zeInitDrivers", count, drivers, description);
}

/// For the oclze library, which is such a program.
OCLZE_EXPORT void oclzeLevelZeroInitialised() { call_layer("oclzeAttachTracer"); }
