#include "replay/check.hpp"
#include <dlfcn.h>
#include <fcntl.h>

#include <iostream>

#include "base/descriptor.hpp"
#include "base/error.hpp"
#include "base/launch_shape.hpp"
#include "base/numbers.hpp"
#include "base/settings.hpp"
#include "base/text.hpp"
#include "replay/messages.hpp"
#include "replay/stage.hpp"
#include "system/child_process.hpp"
#include "system/tool.hpp"

namespace oclze::replay {
namespace {

using Seconds = std::chrono::duration<double>;

/// Looks where Debian and Oclgrind's own install put it, beside each folder of the PATH.
Result<fs::path> find_oclgrind() {
  for (const std::string& folder :
       split(read_environment("PATH").value_or("") + ":/usr/bin", ":")) {
    for (const char* place : {"../lib/oclgrind", "../lib", "../lib64"}) {
      std::error_code error;
      fs::path library = fs::canonical(fs::path(folder) / place / "liboclgrind-rt-icd.so", error);
      if (!error) return library;
    }
  }
  return make_error(ErrorKind::unsupported,
                    "--check needs Oclgrind; on Debian and Ubuntu, install the package oclgrind");
}

/// Oclgrind's binaries are LLVM bitcode. This prints one with the LLVM that Oclgrind has loaded.
std::string ir_of(const fs::path& oclgrind, ByteView bitcode) {
  void* library = dlopen(oclgrind.c_str(), RTLD_LAZY | RTLD_NOLOAD);
  const auto find = [&]<class Function>(const char* name, Function* /*type*/) {
    return reinterpret_cast<Function*>(library != nullptr ? dlsym(library, name) : nullptr);
  };
  const auto view = find("LLVMCreateMemoryBufferWithMemoryRangeCopy",
                         static_cast<void* (*)(const void*, size_t, const char*)>(nullptr));
  const auto parse = find("LLVMParseBitcode2", static_cast<int (*)(void*, void**)>(nullptr));
  const auto print = find("LLVMPrintModuleToString", static_cast<char* (*)(void*)>(nullptr));
  void* module = nullptr;
  if (view == nullptr || parse == nullptr || print == nullptr || bitcode.empty() ||
      parse(view(bitcode.data(), bitcode.size(), ""), &module) != 0)
    return "";
  return print(module);
}

/// Oclgrind would make each work-item a group of its own, and a part of a launch would be two
/// items.
Range groups_for(const Range& global) {
  std::array<std::size_t, 3> local{1, 1, 1};
  std::size_t room = 64;
  for (std::uint32_t axis = 0; axis < global.dimensions(); ++axis) {
    std::size_t& size = local.at(axis);
    for (size = global.dimensions() > 1 ? std::min<std::size_t>(room, 8) : room;
         global[axis] % size != 0;)
      --size;
    room /= size;
  }
  return range_of(local.data(), global.dimensions());
}

struct Pass {
  Check check;
  Seconds time{};
};

class Checker {
 public:
  Checker(const Capture& capture, const Change& change, fs::path oclgrind, fs::path scratch)
      : capture_(capture),
        change_(change),
        oclgrind_(std::move(oclgrind)),
        scratch_(std::move(scratch)) {}

  /// A quick pass runs the first work-group and the last.
  Result<Pass> run(bool is_quick, Seconds patience) const {
    const auto answer = system::run_reporting(
        [&](const system::Send& send) { return in_child(is_quick, patience, send); },
        [](const std::string& /*started*/) { return true; }, std::chrono::minutes(10));
    constexpr std::size_t largest = std::size_t{1} << 30;
    Pass pass{{read_faults(read_file(scratch_ / "log", largest).value_or(""))}};
    // What was found before a crash or a hang still stands.
    if (!answer && pass.check.faults.empty()) return in_context("Oclgrind", answer.error());
    if (!answer) return pass;
    const auto facts = nlohmann::json::parse(*answer);
    pass.time = Seconds(facts.at("seconds").get<double>());
    Check& check = pass.check;
    check.groups = facts.at("groups");
    check.groups_run = is_quick ? std::min<std::uint64_t>(check.groups, 2) : check.groups;
    check.operations =
        count_operations(OCLZE_TRY(read_file(scratch_ / "counts", largest)),
                         facts.at("ir").get<std::string>(), capture_.launch.kernel,
                         static_cast<double>(check.groups) / static_cast<double>(check.groups_run));
    return pass;
  }

 private:
  void set_environment(bool is_quick) const {
    // Oclgrind's own limits are below those of real devices.
    for (const auto& [name, value] : std::initializer_list<std::pair<const char*, std::string>>{
             {"OCL_ICD_VENDORS", oclgrind_},
             {"OCLGRIND_LOG", scratch_ / "log"},
             {"OCLGRIND_DATA_RACES", "1"},
             {"OCLGRIND_INST_COUNTS", "1"},
             {"OCLGRIND_QUICK", is_quick ? "1" : "0"},
             {"OCLGRIND_MAX_ERRORS", "20000"},
             {"OCLGRIND_MAX_WGSIZE", "8192"},
             {"OCLGRIND_LOCAL_MEM_SIZE", "16777216"},
             {"OCLGRIND_CONSTANT_MEM_SIZE", "1073741824"},
             {"OCLGRIND_GLOBAL_MEM_SIZE", "4294967295"},
             {setting::cache.name, "0"}})
      setenv(name, value.c_str(), 1);
    unsetenv("OCL_ICD_FILENAMES");
  }

  Result<std::string> in_child(bool is_quick, Seconds patience, const system::Send& send) const {
    set_environment(is_quick);
    const Descriptor counts = open_file(scratch_ / "counts", O_WRONLY | O_CREAT | O_TRUNC, 0600);
    dup2(counts.get(), STDOUT_FILENO);
    const Setup setup{.device = 0};
    Stage stage = OCLZE_TRY(Stage::open(capture_, setup, true));
    std::unique_ptr<Kernel> changed;
    const auto built = [&]() -> Result<void> {
      OCLZE_TRY(stage.set_up());
      if (change_.program) changed = OCLZE_TRY(stage.build(*change_.program));
      return stage.restore();
    }();
    if (!built) return Error{.message = oclze::to_string(built.error())};

    Kernel& kernel = changed ? *changed : stage.kernel();
    const Range& global = capture_.launch.shape.global;
    const Range local = change_.local ? *change_.local
                        : kernel.required_local
                            ? range_of(kernel.required_local->data(), global.dimensions())
                            : groups_for(global);
    send("", std::chrono::duration_cast<std::chrono::milliseconds>(patience));
    const auto start = std::chrono::steady_clock::now();
    OCLZE_TRY(stage.launch(kernel, local));
    const Seconds time = std::chrono::steady_clock::now() - start;
    std::cout.flush();
    std::uint64_t groups = 1;
    for (std::size_t axis = 0; axis < 3; ++axis) groups *= divide_up(global[axis], local[axis]);
    return to_message({{"seconds", time.count()},
                       {"groups", groups},
                       {"ir", ir_of(oclgrind_, stage.rig().binary_of(kernel))}});
  }

  const Capture& capture_;
  const Change& change_;
  fs::path oclgrind_;
  fs::path scratch_;
};

}  // namespace

Result<Check> check(const Capture& capture, const Change& change,
                    std::optional<std::chrono::seconds> timeout) {
  const capture::Program& program = change.program ? *change.program : capture.launch.program;
  for (const auto* units : {&program.units, &capture.launch.program.units}) {
    if (std::ranges::count(*units, InputKind::source, &capture::Unit::kind) != std::ssize(*units))
      return make_error(ErrorKind::unsupported,
                        "Oclgrind needs a program that was built from OpenCL C");
  }
  const auto scratch = OCLZE_TRY(system::make_scratch_folder());
  const Checker checker(capture, change, OCLZE_TRY(find_oclgrind()), scratch->path());
  const Seconds allowed = timeout.value_or(std::chrono::seconds(30));
  Pass part = OCLZE_TRY(checker.run(true, timeout ? allowed : 10 * allowed));
  if (part.check.groups_run == part.check.groups) return std::move(part.check);

  // The quick pass also has costs that do not grow with the groups, so this errs towards too long.
  const Seconds estimate = part.time * static_cast<double>(part.check.groups) / 2;
  if (estimate > 20 * allowed) return std::move(part.check);
  auto whole = checker.run(false, allowed);
  if (whole && whole->check.groups == 0) part.check.faults = std::move(whole->check.faults);
  return std::move(whole && whole->check.groups > 0 ? whole->check : part.check);
}

}  // namespace oclze::replay
