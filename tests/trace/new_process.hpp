#pragma once

#include "base/error.hpp"
#include "trace/folder.hpp"
#include "trace/writer.hpp"

namespace oclze::test {

/// Makes the folder a recording, and gives this process a new file in it.
inline Result<std::unique_ptr<trace::ProcessWriter>> new_process(const fs::path& folder,
                                                                 std::uint64_t now_ns) {
  OCLZE_TRY(trace::join_recording(folder, "a session", false));
  const auto ledger = OCLZE_TRY(trace::Ledger::open(folder));
  auto file = OCLZE_TRY(create_process_file(folder, trace::identify_this_process(now_ns), ledger));
  return std::make_unique<trace::ProcessWriter>(ledger, std::move(file));
}

}  // namespace oclze::test
