#include "assemble/assemble.hpp"

#include <memory>

#include "base/error.hpp"
#include "commands/command.hpp"
#include "commands/request.hpp"
#include "inspect/formats.hpp"
#include "report/output_file.hpp"

namespace oclze::command {
namespace {

struct AssembleOptions {
  std::string binary;
  std::string assembly;
  inspect::Request request;
  std::optional<std::string> output;
};

Result<int> replace_code(const AssembleOptions& options) {
  std::error_code ignored;
  if (fs::equivalent(*options.output, options.assembly, ignored)) {
    return as_wrong_usage(
        make_error(ErrorKind::invalid_argument, "-o would overwrite {}", options.assembly));
  }
  const std::string text = OCLZE_TRY(read_file(options.assembly, inspect::largest_text));
  auto inspection = OCLZE_TRY(inspect::inspect(options.binary, options.request));
  if (options.request.kernel)
    OCLZE_TRY(inspect::select(inspection.kernels, *options.request.kernel));
  const auto kernel = assemble::the_one_of(inspection.kernels);
  if (!kernel) {
    std::ranges::for_each(inspection.notes, tell);
    return in_context(options.binary, kernel.error());
  }
  const auto assembled = OCLZE_TRY(assemble::assemble(**kernel, options.assembly, text));
  std::ranges::for_each(assembled.notes, tell);
  report::OutputFile output(*options.output);
  OCLZE_TRY(output.check());
  output.stream() << assembled.binary;
  OCLZE_TRY(output.finish());
  tell(fmt::format("in {}, {} has {} instructions; it had {}", *options.output, title_of(**kernel),
                   assembled.instructions, (*kernel)->instructions.value_or(0)));
  return done;
}

}  // namespace

Command add_assemble(CLI::App& app) {
  auto options = std::make_shared<AssembleOptions>();
  CLI::App* command =
      app.add_subcommand("assemble", "Put edited or hand-written ISA into a kernel's binary");
  command
      ->add_option("BINARY", options->binary,
                   "A program binary, or anything else that inspect takes")
      ->required();
  command->add_option("FILE", options->assembly, "What 'oclze inspect --asm' gave, edited")
      ->required();
  add_request_options(*command, options->request);
  add_output_option(*command, "-o,--output", options->output, "The binary to write")->required();
  return {command, [options] { return replace_code(*options); }};
}

}  // namespace oclze::command
