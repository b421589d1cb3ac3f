#pragma once

#include <functional>
#include <ostream>
#include <string>

#include "report/json.hpp"

namespace oclze::page {

enum class Kind { report, threads };

/// Writes a whole page. `write_data` writes the one JSON value that its script draws.
void write_document(std::ostream& out, Kind kind, const std::function<void()>& write_data);

/// Gives JSON in which no text can end the HTML element that holds it.
std::string embeddable(const report::Json& value);

}  // namespace oclze::page
