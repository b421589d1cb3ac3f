#pragma once

#include <string>
#include <string_view>

#include <oclze/recipe.hpp>
#include <oclze/result.hpp>

namespace oclze {

/// Gives the source with the text of these headers in the place of the directives that include
/// them, and with #line directives that keep each file's name and numbers in the compiler's log.
///
/// OpenCL's own way, clCompileProgram and a link, loses the options that the code generator reads,
/// and Level Zero has none.
Result<std::string> with_headers(std::string_view source, const SourceHeaders& headers,
                                 std::string_view options);

/// NVIDIA's compiler ignores #line, and names every place "<kernel>:N:". Gives its log with the
/// files and lines that the directives of `with_headers` in this source say.
std::string with_header_places(std::string_view log, std::string_view source);

}  // namespace oclze
