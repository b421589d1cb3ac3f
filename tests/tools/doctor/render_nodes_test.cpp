#include <cstdio>

#include "doctor/checks.hpp"
#include "support/process.hpp"
#include "support/results.hpp"
#include "support/sandbox.hpp"

namespace oclze::test {
namespace {

std::string diagnosis() { return doctor::render("", doctor::check_render_nodes(".")); }

TEST(RenderNodes, NoneIsAProblemOnlyWithAnIntelGpu) {
  const Sandbox sandbox;
  write("sys/bus/pci/devices/0000:00:1f.0/vendor", "0x8086\n");
  write("sys/bus/pci/devices/0000:00:1f.0/class", "0x060100\n");
  EXPECT_THAT(diagnosis(), AllOf(HasSubstr("no Intel GPU"), Not(HasSubstr("problem"))));

  write("sys/bus/pci/devices/0000:00:02.0/vendor", "0x8086\n");
  write("sys/bus/pci/devices/0000:00:02.0/class", "0x030000\n");
  EXPECT_THAT(diagnosis(), HasSubstr("problem  there is an Intel GPU at 0000:00:02.0, but"));
}

TEST(RenderNodes, NoAccessNamesTheGroupToJoin) {
  const Sandbox sandbox;
  write("dev/dri/renderD128", "");
  write("dev/dri/renderD129", "");
  fs::permissions(".", fs::perms::all);
  fs::permissions("dev/dri/renderD128", fs::perms::none);
  fs::permissions("dev/dri/renderD129", fs::perms::all);
  const Outcome outcome = run_forked([] {
    give_up_root();
    return std::fputs(diagnosis().c_str(), stdout);
  });
  EXPECT_THAT(outcome.out, AllOf(HasSubstr("no access to ./dev/dri/renderD128"),
                                 HasSubstr("usermod -aG"), HasSubstr("renderD129 can be used")));
}

}  // namespace
}  // namespace oclze::test
