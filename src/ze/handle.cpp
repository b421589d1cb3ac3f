#include <oclze/ze/handle.hpp>

#include "ze/kernel_settings.hpp"
#include "ze/owned.hpp"

namespace oclze::ze {
namespace {

Releaser releaser() { return {&loader().dispatch}; }

}  // namespace

void HandleTraits::release(ze_context_handle_t context) noexcept { releaser()(context); }
void HandleTraits::release(ze_command_queue_handle_t queue) noexcept { releaser()(queue); }
void HandleTraits::release(ze_command_list_handle_t list) noexcept { releaser()(list); }
void HandleTraits::release(ze_fence_handle_t fence) noexcept { releaser()(fence); }
void HandleTraits::release(ze_module_handle_t module) noexcept { releaser()(module); }
void HandleTraits::release(ze_kernel_handle_t kernel) noexcept { releaser()(kernel); }
void HandleTraits::release(ze_event_pool_handle_t pool) noexcept { releaser()(pool); }
void HandleTraits::release(ze_event_handle_t event) noexcept { releaser()(event); }

Kernel::Kernel() noexcept = default;
Kernel::Kernel(Kernel&& other) noexcept = default;
Kernel& Kernel::operator=(Kernel&& other) noexcept = default;
Kernel::~Kernel() = default;

Kernel::Kernel(ze_module_handle_t module, ze_kernel_handle_t kernel)
    : handle_(kernel), module_(module), settings_(std::make_unique<KernelSettings>()) {}

}  // namespace oclze::ze
