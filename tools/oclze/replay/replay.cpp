#include "replay/replay.hpp"

#include "base/error.hpp"
#include "base/launch_shape.hpp"
#include "base/text.hpp"
#include "capture/code_file.hpp"
#include "capture/folder.hpp"
#include "inspect/formats.hpp"
#include "inspect/inspect.hpp"
#include "replay/emit.hpp"

namespace oclze::replay {
namespace {

Result<capture::Unit> read_isa_file(const std::string& path, const std::string& kernel) {
  capture::Unit unit = OCLZE_TRY(capture::read_code_file(path, ""));
  if (unit.kind != InputKind::binary) {
    return make_error(
        ErrorKind::invalid_argument,
        "{} is no binary; 'oclze assemble' makes one of assembly, and --source takes a source",
        path);
  }
  auto kernels = inspect::read_binary(unit.code.bytes);
  const auto found = kernels ? inspect::select(*kernels, kernel) : kernels.error();
  if (!found) return in_context(path, found.error());
  return unit;
}

Result<Change> change_of(const capture::Launch& launch, const Edits& edits) {
  Change change{nullptr, edits.local.value_or(launch.shape.local)};
  if (change.local) change.local = OCLZE_TRY(fit_local(*change.local, launch.shape.global));
  if (!edits.source && !edits.isa && !edits.options) return change;
  capture::Program program = launch.program;
  if (edits.source) {
    program = capture::with_code(
        std::move(program), launch.kernel,
        OCLZE_TRY(capture::read_code_file(*edits.source, edits.options.value_or(""))));
  }
  if (edits.isa) program = {{OCLZE_TRY(read_isa_file(*edits.isa, launch.kernel))}};
  if (edits.options && program.units.front().kind == InputKind::binary)
    return make_error(ErrorKind::invalid_argument,
                      "the program is a binary, which --options cannot change");
  if (edits.options) program = capture::with_options(std::move(program), *edits.options);
  change.program = std::make_shared<capture::Program>(std::move(program));
  return change;
}

}  // namespace

bool Replayed::has_failed() const {
  const bool could_not_check = check && !*check;
  return could_not_check || has_faults() || outcome().failure ||
         outcome().verdict == Verdict::different;
}

Result<std::vector<fs::path>> find_captures(const fs::path& path) {
  std::error_code error;
  if (path.filename() == capture::layout::manifest)
    return std::vector{fs::absolute(path).parent_path()};
  if (fs::is_symlink(path / capture::layout::manifest, error) ||
      fs::exists(path / capture::layout::manifest, error))
    return std::vector{path};
  if (!fs::exists(path, error)) return file_error("read", path, error ? error.value() : ENOENT);
  const bool is_all = fs::exists(path / capture::layout::requests, error);
  return capture::captures_in(is_all ? path / ".." : path);
}

Result<Capture> open_capture(const fs::path& folder) {
  Capture opened{fs::absolute(folder), OCLZE_TRY(capture::read_launch(folder))};
  OCLZE_TRY(capture::load_files(folder, opened.launch));
  return opened;
}

Result<Replayed> replay(const fs::path& folder, const Request& request) {
  Replayed replayed{folder, OCLZE_TRY(capture::read_launch(folder))};
  if (!replayed.launch.has_inputs()) {
    replayed.baseline.failure = "it cannot be launched without what the capture could not hold";
    return replayed;
  }
  const Capture opened = OCLZE_TRY(open_capture(folder));
  const Change change = OCLZE_TRY(change_of(opened.launch, request.edits));
  if (request.emit_folder) OCLZE_TRY(make_emit_folder(*request.emit_folder));

  Trials trials(opened, request.setup);
  replayed.baseline = trials.replay();
  replayed.device = trials.circumstances().device;
  if (request.edits.any()) {
    replayed.changed_local = change.local;
    if (replayed.baseline.failure) {
      replayed.changed = trials.try_alone(change);
    } else {
      trials.try_each({change}, {}, [&](std::size_t /*index*/, const Outcome& outcome) {
        replayed.changed = outcome;
        return true;
      });
    }
  }
  if (request.checks) replayed.check = check(opened, change, request.setup.timeout());
  if (request.emit_folder)
    OCLZE_TRY(
        emit(opened.launch, change, trials.circumstances().argument_types, *request.emit_folder));
  return replayed;
}

}  // namespace oclze::replay
