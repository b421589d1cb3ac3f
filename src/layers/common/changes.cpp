#include "layers/common/changes.hpp"

#include <cstdio>
#include <list>

#include <oclze/cache.hpp>

#include "base/immortal.hpp"
#include "base/launch_shape.hpp"
#include "base/settings.hpp"
#include "base/text.hpp"
#include "capture/code_file.hpp"
#include "layers/common/recorder.hpp"
#include "names/demangle.hpp"
#include "tuning/replacement.hpp"

namespace oclze::recorder::changes {
namespace {

using State = trace::Change::State;

std::string launches_text(const tuning::Shape& shape) {
  if (!shape.global) return "any size";
  return oclze::to_string(*shape.global) + (shape.local ? " / " + local_text(*shape.local) : "");
}

struct Plan {
  Plan() {
    for (const std::string& text : split(read_text(setting::record_replace), ";"))
      add_replacement(text);
    if (!read_text(setting::record_apply).empty()) add_entries(read_path(setting::record_apply));
  }

  void add_replacement(const std::string& text) {
    auto replacement = tuning::read_replacement(text);
    if (!replacement) return add_unreadable(setting::record_replace, replacement.error());
    rules.emplace_back(replacement->kernel, "replaced by " + replacement->file.native(), true)
        .code = std::move(replacement->code);
  }

  void add_entries(const fs::path& path) {
    const auto entries = tuning::read_entries(path);
    if (!entries) return add_unreadable(setting::record_apply, entries.error());
    for (const tuning::Entry& entry : *entries) {
      for (const tuning::Shape& shape : entry.shapes) {
        Rule& rule = rules.emplace_back(
            entry.kernel,
            fmt::format("{}, for {}{}", tuning::change_text(shape), launches_text(shape),
                        entry.variant ? " of variant " + *entry.variant : ""));
        rule.variant = entry.variant;
        rule.device = entry.device;
        rule.shape = shape;
      }
    }
  }

  void add_unreadable(const Setting& variable, const Error& error) {
    unreadable.emplace_back(std::piecewise_construct, std::forward_as_tuple("", variable.name),
                            std::forward_as_tuple(error.message));
  }

  /// The replacements come first.
  std::list<Rule> rules;
  std::list<std::pair<Account, std::string>> unreadable;
  std::string options = read_text(setting::record_add_options);
  Account options_account{"", "built with " + options};
  bool has_cache = read_switch(setting::record_cache).value_or(false);
  Account cache_account{"", "loaded from the program cache"};
};

void add_change(State state, std::string_view text, std::uint64_t id) noexcept {
  constexpr std::size_t longest = 2000;
  shielded([&] { add_event(trace::Change{state, text.substr(0, longest), {}, id}); });
}

}  // namespace

Account::Account(std::string kernel, std::string description, bool is_required)
    : kernel_(std::move(kernel)),
      description_(std::move(description)),
      is_required_(is_required),
      id_(Hasher().add(kernel_).add(description_).value()) {}

void Account::announce() const {
  add_event(trace::Change{State::asked, description_, kernel_, id_, is_required_ ? 1U : 0U});
}

void Account::applied() const noexcept { add_change(State::applied, {}, id_); }

void Account::left_out(std::string_view reason) const noexcept {
  if (!was_left_out_.exchange(true)) add_change(State::left_out, reason, id_);
}

void Account::failed(std::string_view reason) const noexcept {
  if (has_failed_.exchange(true)) return;
  add_change(State::failed, reason, id_);
  // Without `oclze run`, nobody else would tell the user.
  if (std::getenv(setting::record_session) != nullptr) return;
  shielded([&] {
    for (const std::string& line :
         split(fmt::format("{} is not changed as asked: {}",
                           kernel_.empty() ? "the program" : kernel_, reason),
               "\n"))
      std::fprintf(stderr, "oclze: %s\n", printable(line).c_str());
  });
}

Result<capture::Program> Rule::twin_program(const SharedInput& original,
                                            std::string_view name) const {
  capture::Program program = original ? original->kept : capture::Program();
  if (code) return capture::with_code(std::move(program), name, *code);
  if (program.units.empty() || program.units.front().kind == InputKind::binary)
    return make_error(ErrorKind::unsupported,
                      "the program is a binary, which options cannot change");
  return capture::with_options(std::move(program), shape.add_options);
}

void announce() {
  const auto& plan = immortal<Plan>();
  for (const Rule& rule : plan.rules) rule.announce();
  for (const auto& [account, reason] : plan.unreadable) {
    account.announce();
    account.failed(reason);
  }
  if (!plan.options.empty()) plan.options_account.announce();
  if (!plan.has_cache) return;
  plan.cache_account.announce();
  if (const auto configured = configure_cache({.enabled = true}); !configured)
    plan.cache_account.failed(configured.error().message);
}

bool has_rules() { return !immortal<Plan>().rules.empty(); }

bool has_twins() { return std::ranges::any_of(immortal<Plan>().rules, &Rule::needs_build); }

Rules rules_for(const std::string& kernel, const SharedInput& input, const std::string& device) {
  const std::string variant = trace::variant_id(kernel, input ? input->hash : 0, device);
  Rules found;
  for (const Rule& rule : immortal<Plan>().rules) {
    if (!matches_any({rule.kernel()}, kernel)) continue;
    if (!found.empty() && found.front()->code) {
      rule.left_out("the kernel is replaced by another file");
    } else if (rule.device.value_or(device) != device) {
      rule.left_out(
          fmt::format("it is for '{}', and the kernel ran on '{}'", *rule.device, device));
    } else if (rule.variant.value_or(variant) != variant) {
      rule.left_out(
          fmt::format("the kernel's source or options have changed: it ran as variant {}{}",
                      variant, input && input->kind == InputKind::binary ? ", from a binary" : ""));
    } else {
      found.push_back(&rule);
    }
  }
  return found;
}

const Rule* choose(const Rules& rules, const LaunchShape& shape) {
  for (const Rule* rule : rules) {
    if (have_same_sizes(rule->shape.global.value_or(shape.global), shape.global) &&
        have_same_sizes(rule->shape.local.value_or(shape.local), shape.local))
      return rule;
    if (rule->wants_reason())
      rule->left_out("the kernel ran with other shapes, such as " +
                     launches_text({shape.global, shape.local}));
  }
  return nullptr;
}

Result<std::optional<Range>> local_under(const Rule& rule, const LaunchShape& shape) {
  const tuning::Local local = rule.shape.new_local.value_or(shape.local);
  if (!local || !rule.shape.new_local) return local;
  for (std::size_t axis = 0; axis < 3; ++axis) {
    if (shape.global[axis] % (*local)[axis] == 0) continue;
    return make_error(ErrorKind::invalid_argument, "groups of {} do not divide a launch of {}",
                      oclze::to_string(*local), oclze::to_string(shape.global));
  }
  return std::optional(OCLZE_TRY(fit_local(*local, shape.global)));
}

const std::string& added_options() { return immortal<Plan>().options; }
const Account& options_account() { return immortal<Plan>().options_account; }

bool wants_cache() { return immortal<Plan>().has_cache; }
const Account& cache_account() { return immortal<Plan>().cache_account; }

void note_cache_miss(std::uint64_t stored_before) {
  cache_account().left_out(
      cache_counters().stored > stored_before
          ? "the builds were compiled, and stored for the next run"
          : "a build was compiled and not stored; PoCL's are only with OCLZE_CACHE_SLOW_FILL=1");
}

}  // namespace oclze::recorder::changes
