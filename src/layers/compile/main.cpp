// oclze-compile reads a request from the socket on its input, and answers there. It compiles what
// the traced program did not ask for, so that a crash of the compiler costs only a part of the
// dump.

#include <poll.h>
#include <sys/resource.h>

#include <csignal>
#include <cstdlib>
#include <thread>

#include <oclze/ocl/discovery.hpp>

#include "base/descriptor.hpp"
#include "base/text.hpp"
#include "layers/helper/request.hpp"
#include "ocl/binary.hpp"
#include "ocl/discovery.hpp"
#include "ocl/info.hpp"

namespace oclze::helper {
namespace {

using ocl::Dispatch;
using Program = ocl::Owned<cl_program>;

constexpr unsigned most_seconds = 300;

Result<cl_device_id> find_device(const Dispatch& cl, const Request& request) {
  const auto found = OCLZE_TRY(ocl::find_devices(DeviceType::any, VendorFilter::any));
  for (cl_device_id device : found.devices) {
    const auto identity = OCLZE_TRY(ocl::identify(cl, device));
    if (identity.platform == request.platform && identity.name == request.device) return device;
  }
  return make_error(ErrorKind::unsupported, "there is no such device");
}

class Compiler {
 public:
  Compiler(const Dispatch& dispatch, cl_device_id device, cl_context context)
      : cl_(dispatch), device_(device), context_(context) {}

  Result<std::string> answer(const Request& request) const {
    const Unit& first = request.units.at(0);
    if (request.task == Task::log)
      return ocl::log_of_building(cl_, context_, device_, first.bytes, first.options);
    const auto program = OCLZE_TRY(request.task == Task::link ? link(request) : build(first));
    const Bytes binary = OCLZE_TRY(ocl::program_binary(cl_, program.get(), device_));
    return std::string(as_text(binary));
  }

 private:
  Result<Program> from_source(ByteView source) const {
    const std::string text(as_text(source));
    const char* start = text.c_str();
    return OCLZE_CL_CREATE(cl_, clCreateProgramWithSource, context_, 1U, &start, nullptr);
  }

  Result<Program> create(const Unit& unit) const {
    if (unit.kind == InputKind::source) return from_source(unit.bytes);
    if (unit.kind == InputKind::binary)
      return ocl::create_from_binary(cl_, context_, device_, unit.bytes);
    auto program = OCLZE_TRY(OCLZE_CL_CREATE(cl_, clCreateProgramWithIL, context_,
                                             unit.bytes.data(), unit.bytes.size()));
    for (const auto& constant : unit.constants)
      OCLZE_TRY(OCLZE_CL_CALL(cl_, clSetProgramSpecializationConstant, program.get(), constant.id,
                              constant.size, &constant.bits));
    return program;
  }

  Result<Program> build(const Unit& unit) const {
    auto program = OCLZE_TRY(create(unit));
    OCLZE_TRY(OCLZE_CL_CALL(cl_, clBuildProgram, program.get(), 1, &device_, unit.options.c_str(),
                            nullptr, nullptr));
    return program;
  }

  /// The programs that this makes last until the process ends.
  Result<cl_program> compile(const Unit& unit) const {
    cl_program program = OCLZE_TRY(create(unit)).release();
    if (unit.kind == InputKind::binary) return program;
    std::vector<cl_program> headers;
    std::vector<const char*> names;
    for (const IncludedFile& header : unit.headers) {
      headers.push_back(OCLZE_TRY(from_source(header.text)).release());
      names.push_back(header.name.c_str());
    }
    OCLZE_TRY(OCLZE_CL_CALL(cl_, clCompileProgram, program, 1, &device_, unit.options.c_str(),
                            static_cast<cl_uint>(headers.size()), headers.data(), names.data(),
                            nullptr, nullptr));
    return program;
  }

  Result<Program> link(const Request& request) const {
    std::vector<cl_program> objects;
    objects.reserve(request.units.size());
    for (const Unit& unit : request.units) objects.push_back(OCLZE_TRY(compile(unit)));
    return OCLZE_CL_CREATE(cl_, clLinkProgram, context_, 1U, &device_, request.link_options.c_str(),
                           static_cast<cl_uint>(objects.size()), objects.data(), nullptr, nullptr);
  }

  const Dispatch& cl_;
  cl_device_id device_;
  cl_context context_;
};

void end_with_the_program(int socket) {
  pollfd hang_up{.fd = socket};
  if (TEMP_FAILURE_RETRY(poll(&hang_up, 1, -1)) > 0) _exit(EXIT_FAILURE);
}

Result<std::string> serve(const Dispatch& cl, const Descriptor& socket) {
  const Request request = decode_request(socket.read_to_end());
  std::thread(end_with_the_program, socket.get()).detach();
  cl_device_id device = OCLZE_TRY(find_device(cl, request));
  cl_context context =
      OCLZE_TRY(OCLZE_CL_CREATE(cl, clCreateContext, nullptr, 1U, &device, nullptr, nullptr))
          .release();
  return Compiler(cl, device, context).answer(request);
}

/// Undoes what this process has inherited from the traced program.
void leave_the_program_behind() {
  for (const char* variable : {"OPENCL_LAYERS", "OCLZE_RECORD_LINK"}) unsetenv(variable);
  const rlimit no_core{};
  setrlimit(RLIMIT_CORE, &no_core);
  for (const int signal : {SIGALRM, SIGCHLD}) std::signal(signal, SIG_DFL);
  sigset_t none;
  sigemptyset(&none);
  sigprocmask(SIG_SETMASK, &none, nullptr);
}

}  // namespace
}  // namespace oclze::helper

int main() {
  using namespace oclze;
  helper::leave_the_program_behind();
  alarm(helper::most_seconds);
  const Descriptor socket(STDIN_FILENO);
  const auto served =
      ocl::with_loader([&](const ocl::Dispatch& cl) { return helper::serve(cl, socket); });
  socket.write_all(served ? *served + std::string(helper::end_of_answer)
                          : served.error().message + std::string(helper::end_of_failure));
  // The layer waits for the end of the answer, and not for a driver's exit handlers.
  _exit(served ? EXIT_SUCCESS : EXIT_FAILURE);
}
