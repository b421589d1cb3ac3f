#include "isa/iga.hpp"

#include <algorithm>

#include "base/error.hpp"
#include "base/text.hpp"
#include "system/tool.hpp"

namespace oclze::isa {
namespace {

constexpr system::Tool iga{"iga64",
                           "on Debian 12 it is in libigc-tools, and later in libigc2-tools",
                           std::chrono::minutes(2)};

/// Fails only if iga64 could not try.
Result<system::ToolOutput> run_iga(ByteView input, Generation generation,
                                   std::vector<std::string> arguments) {
  const auto scratch = OCLZE_TRY(system::make_scratch_folder());
  const fs::path file = scratch->path() / "input";
  OCLZE_TRY(write_new_file(file, input));
  arguments.insert(arguments.end(), {"-p", std::string(generation.iga_name), file});
  auto output = OCLZE_TRY(system::run_tool(iga, std::move(arguments)));
  if (output.succeeded || output.err.starts_with("line ") ||
      !contains(to_lower(output.err), "platform"))
    return output;
  return make_error(ErrorKind::unsupported,
                    "this iga64 is too old for {}; a newer one is in libigc2-tools, or at "
                    "github.com/intel/intel-graphics-compiler/releases",
                    generation.name);
}

}  // namespace

Result<Listing> disassemble(ByteView code, Generation generation) {
  const auto output = OCLZE_TRY(run_iga(code, generation, {"-d", "-Xprint-pc", "-Xprint-deps"}));
  if (output.succeeded) return parse_listing(output.out);
  const std::string_view cause = trim(output.err);
  return make_error(ErrorKind::invalid_argument, "iga64 cannot read it as {} code: {}",
                    generation.name, cause.substr(0, cause.find('\n')));
}

Result<std::string> assemble(std::string_view text, Generation generation, std::string_view file) {
  auto output = OCLZE_TRY(run_iga(text, generation, {"-a"}));
  if (output.succeeded) return std::move(output.out);
  Error error =
      make_error(ErrorKind::build_failed, "{} does not assemble as {} code", file, generation.name);
  constexpr std::string_view before_place = "line ";
  for (std::string& line : split(output.err, "\n")) {
    if (const auto dot = line.find('.'); line.starts_with(before_place) && dot != std::string::npos)
      line.replace(dot, 1, ":").replace(0, before_place.size(), std::string(file) + ':');
    error.build_log += line + '\n';
  }
  return error;
}

}  // namespace oclze::isa
