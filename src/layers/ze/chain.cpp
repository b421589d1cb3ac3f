#include "layers/ze/chain.hpp"

#include <memory>

namespace oclze::ze_tracer {
namespace {

void run_before(const Hook& hook, std::size_t function, void* parameters, void*& state) noexcept {
  if (hook.before != nullptr)
    recorder::shielded([&] { hook.before(function_names[function], parameters, state); });
}

void run_after(const Hook& hook, std::size_t function, void* parameters, ze_result_t status,
               void* state) noexcept {
  if (hook.after != nullptr)
    recorder::shielded([&] { hook.after(function_names[function], parameters, status, state); });
}

}  // namespace

// The loader keeps one pointer for each call. A single hook has that pointer to itself, so a plain
// run allocates nothing here. Several hooks share an array of states.

void* Chain::enter(std::size_t function, void* parameters) const noexcept {
  const auto& hooks = hooks_[function];
  if (hooks.empty()) return nullptr;
  if (hooks.size() == 1) {
    void* state = nullptr;
    run_before(hooks[0], function, parameters, state);
    return state;
  }
  std::unique_ptr<void*[]> states;
  recorder::shielded([&] { states = std::make_unique<void*[]>(hooks.size()); });
  for (std::size_t i = hooks.size(); states && i-- > 0;)
    run_before(hooks[i], function, parameters, states[i]);
  return states.release();
}

void Chain::leave(std::size_t function, void* parameters, ze_result_t status,
                  void* entered) const noexcept {
  const auto& hooks = hooks_[function];
  if (hooks.size() == 1) return run_after(hooks[0], function, parameters, status, entered);
  const std::unique_ptr<void*[]> states(static_cast<void**>(entered));
  for (std::size_t i = 0; states && i < hooks.size(); ++i)
    run_after(hooks[i], function, parameters, status, states[i]);
}

}  // namespace oclze::ze_tracer
