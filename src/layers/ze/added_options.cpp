// Adds the user's options to every build. The program is still given binaries that lack them: it
// may store those, and load them in a later run without oclze.

#include <mutex>

#include "base/build_options.hpp"
#include "layers/common/changes.hpp"
#include "layers/ze/modules.hpp"
#include "layers/ze/own_modules.hpp"
#include "layers/ze/substitute.hpp"
#include "ze/module_inputs.hpp"
#include "ze/owned.hpp"

namespace oclze::ze_tracer::added_options {
namespace {

namespace changes = recorder::changes;

/// A module as the program asked for it.
struct Asked {
  ze_context_handle_t context = nullptr;
  ze_device_handle_t device = nullptr;
  recorder::SharedInput input;
  std::once_flag once;
  ze::Owned<ze_module_handle_t> unchanged;

  /// Gives null if the module does not build without the added options.
  ze_module_handle_t unchanged_module() {
    std::call_once(once, [&] {
      unchanged = ze::own(api(), build_module({}, context, device, input->kept).value_or(nullptr));
    });
    return unchanged.get();
  }
};

auto& asked_modules() {
  return immortal<recorder::ByHandle<ze_module_handle_t, std::shared_ptr<Asked>>>();
}

class ChangedBuild {
 public:
  ChangedBuild(ze_module_create_params_t& p, std::vector<ProgramInput> inputs)
      : p_(p), inputs_(std::move(inputs)) {
    asked_->context = *p.phContext;
    asked_->device = *p.phDevice;
    asked_->input = recorder::describe_inputs(inputs_);
    // The driver joins the options of a link's inputs.
    options_ = with_options(inputs_.back().options, changes::added_options());
    inputs_.back().options = options_;
    substitute_.emplace(p, inputs_);
  }

  void finish(ze_result_t status) {
    substitute_.reset();
    if (status == ZE_RESULT_SUCCESS) {
      asked_modules().set(**p_.pphModule, asked_);
      return changes::options_account().applied();
    }
    // A program may try a build that fails whatever the options are.
    if (asked_->unchanged_module() == nullptr) return;
    const bool has_log = *p_.pphBuildLog != nullptr && ze::is_build_failure(status);
    changes::options_account().failed(
        fmt::format("a build fails with them, by {}\n{}", ze::status_name(status),
                    has_log ? ze::read_log(api(), asked_->context, status, **p_.pphBuildLog) : ""));
  }

 private:
  ze_module_create_params_t& p_;
  std::vector<ProgramInput> inputs_;
  std::string options_;
  std::shared_ptr<Asked> asked_ = std::make_shared<Asked>();
  std::optional<Substitute> substitute_;
};

std::unique_ptr<ChangedBuild> building_with_more(ze_module_create_params_t& p) {
  if (*p.pdesc == nullptr) return nullptr;
  auto inputs = ze::inputs_of(**p.pdesc);
  const bool is_binary = inputs.front().kind == InputKind::binary;
  if (!is_binary && ze::stand_for(inputs, **p.pdesc))
    return std::make_unique<ChangedBuild>(p, std::move(inputs));
  changes::options_account().left_out(
      is_binary ? "a module came from a binary, which options cannot change"
                : "a module's description has an unknown extension or constant");
  return nullptr;
}

void giving_binary(ze_module_get_native_binary_params_t& p) {
  const auto asked = asked_modules().get(*p.phModule);
  if (ze_module_handle_t unchanged = asked ? asked->unchanged_module() : nullptr)
    *p.phModule = unchanged;
}

void dropping_module(ze_module_destroy_params_t& p) { asked_modules().take(*p.phModule); }

}  // namespace

void add_to(Chain& chain) {
  if (changes::added_options().empty()) return;
  chain.around<building_with_more>(fn::zeModuleCreate);
  chain.before<giving_binary>(fn::zeModuleGetNativeBinary);
  chain.before<dropping_module>(fn::zeModuleDestroy);
}

}  // namespace oclze::ze_tracer::added_options
