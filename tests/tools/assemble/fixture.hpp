#pragma once

#include "support/text.hpp"
#include "tools/inspect/fixture.hpp"

namespace oclze::test {

class Assemble : public Inspect {
 protected:
  /// Compiles to the binary "old", and keeps one kernel's assembly.
  void make(const std::string& gpu, const std::string& source = needs,
            const std::string& kernel = "juggler", const std::string& format = "patchtokens") {
    const Outcome made =
        run({"ocloc", "compile", "-q", "-file", source, "-device", gpu, "--format", format,
             "-output", "old", "-output_no_suffix", "-options", "-cl-std=CL2.0"});
    ASSERT_EQ(made.status, 0) << made.out;
    assembly = kernels({"old", "--asm"})[kernel].at("asm");
  }

  /// Makes the binary "new" of "old".
  static Outcome assemble(const std::string& text, const std::string& kernel = "juggler") {
    write("k.asm", text);
    return oclze({"assemble", "old", "--kernel", kernel, "k.asm", "-o", "new"});
  }

  std::string assembly;
};

}  // namespace oclze::test
