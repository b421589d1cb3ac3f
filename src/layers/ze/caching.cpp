// Gives the program's builds the program cache. A build that is found there has its description
// swapped for that of the stored binary.

#include <oclze/cache.hpp>

#include "cache/lookup.hpp"
#include "dump/dump.hpp"
#include "layers/common/changes.hpp"
#include "layers/ze/substitute.hpp"
#include "ze/binary.hpp"
#include "ze/cache.hpp"
#include "ze/module_inputs.hpp"

namespace oclze::ze_tracer::caching {
namespace {

namespace changes = recorder::changes;

class CachedBuild {
 public:
  CachedBuild(ze_module_create_params_t& p, std::vector<ProgramInput> inputs)
      : p_(p),
        inputs_(std::move(inputs)),
        lookup_(
            inputs_.front(), [&] { return ze::compiler_of(api(), *p.phDevice); },
            std::span(inputs_).first(inputs_.size() > 1 ? inputs_.size() : 0)) {
    if (lookup_.find([&](const cache::Entry& entry) { return takes(entry); }))
      substitute_.emplace(p, std::span(&stored_, 1));
  }

  void finish(ze_result_t status) {
    const bool was_loaded = substitute_.has_value();
    substitute_.reset();
    if (status != ZE_RESULT_SUCCESS) return;
    if (was_loaded) return changes::cache_account().applied();
    const std::uint64_t stored = cache_counters().stored;
    lookup_.fill([&] {
      const std::string log = *p_.pphBuildLog != nullptr
                                  ? ze::read_log(api(), *p_.phContext, status, **p_.pphBuildLog)
                                  : "";
      return ze::entry_of(api(), **p_.pphModule, log);
    });
    changes::note_cache_miss(stored);
  }

 private:
  /// A hook cannot make the program's call a second time, so the binary is tried beforehand. The
  /// dump is of what the compiler does, so nothing is loaded while it is on.
  bool takes(const cache::Entry& entry) {
    if (dump::wanted()) return false;
    binary_ = entry.binary;
    stored_ = {InputKind::binary, binary_, inputs_.front().options};
    const ze::ModuleDescription description({&stored_, 1}, false);
    ze_module_handle_t module = nullptr;
    if (api().zeModuleCreate(*p_.phContext, *p_.phDevice, description.get(), &module, nullptr) !=
        ZE_RESULT_SUCCESS)
      return false;
    api().zeModuleDestroy(module);
    return true;
  }

  ze_module_create_params_t& p_;
  std::vector<ProgramInput> inputs_;
  cache::Lookup lookup_;
  Bytes binary_;
  ProgramInput stored_;
  std::optional<Substitute> substitute_;
};

std::unique_ptr<CachedBuild> building_or_loading(ze_module_create_params_t& p) {
  if (*p.pdesc == nullptr || *p.phContext == nullptr || *p.phDevice == nullptr) return nullptr;
  auto inputs = ze::inputs_of(**p.pdesc);
  if (inputs.front().kind == InputKind::binary || !ze::stand_for(inputs, **p.pdesc)) return nullptr;
  return std::make_unique<CachedBuild>(p, std::move(inputs));
}

}  // namespace

void add_to(Chain& chain) {
  if (changes::wants_cache()) chain.around<building_or_loading>(fn::zeModuleCreate);
}

}  // namespace oclze::ze_tracer::caching
