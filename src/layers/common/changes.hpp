#pragma once

// The changes that the user asks the layers to make to the program, and the account of what became
// of each. Everything here is thread-safe.

#include <atomic>

#include "layers/common/identities.hpp"
#include "tuning/file.hpp"

namespace oclze::recorder::changes {

/// One change, as the report lists it.
class Account {
 public:
  Account(std::string kernel, std::string description, bool is_required = false);

  /// Writes it in the recording, before anything is known of its fate.
  void announce() const;
  void applied() const noexcept;
  /// Each keeps only its first reason.
  void left_out(std::string_view reason) const noexcept;
  void failed(std::string_view reason) const noexcept;
  bool wants_reason() const { return !was_left_out_; }

  const std::string& kernel() const { return kernel_; }

 private:
  std::string kernel_;
  std::string description_;
  bool is_required_;
  std::uint64_t id_;
  mutable std::atomic<bool> was_left_out_ = false;
  mutable std::atomic<bool> has_failed_ = false;
};

/// A replacement, or one shape of an entry in the tuning file.
struct Rule : Account {
  using Account::Account;

  /// Says whether the launch needs a kernel from another build. That kernel is its twin.
  bool needs_build() const { return code || !shape.add_options.empty(); }
  /// Gives the program that the twin is built from.
  Result<capture::Program> twin_program(const SharedInput& original, std::string_view name) const;

  std::optional<std::string> variant;
  std::optional<std::string> device;
  tuning::Shape shape;
  std::optional<capture::Unit> code;
};

using Rules = std::vector<const Rule*>;

/// Writes all that is asked for in the recording, or why that cannot be understood.
void announce();

bool has_rules();
/// Says whether any rule needs a twin, and with it the arguments of kernels.
bool has_twins();

/// Gives the rules for a variant. The others for its name learn why they are left out.
Rules rules_for(const std::string& kernel, const SharedInput& input, const std::string& device);

/// Gives the first of those rules that matches a launch, or null.
const Rule* choose(const Rules& rules, const LaunchShape& shape);

/// Gives the local size of a launch under its rule, or an error if that does not fit it.
Result<std::optional<Range>> local_under(const Rule& rule, const LaunchShape& shape);

/// Gives the options to add to every build, which may be none.
const std::string& added_options();
const Account& options_account();

bool wants_cache();
const Account& cache_account();

/// Says in the account why a build was not loaded. `stored_before` is the cache's count before it.
void note_cache_miss(std::uint64_t stored_before);

}  // namespace oclze::recorder::changes
