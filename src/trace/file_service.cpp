#include "trace/file_service.hpp"
#include <fcntl.h>
#include <poll.h>
#include <sys/socket.h>
#include <sys/un.h>

#include <cstring>

#include "base/error.hpp"
#include "base/hash.hpp"
#include "base/random_name.hpp"
#include "base/settings.hpp"
#include "trace/folder.hpp"

namespace oclze::trace {
namespace {

struct Request {
  std::array<char, 32> token;
  Served file;
  ProcessIdentity identity;
};

/// An address in the abstract namespace, which needs no access to any folder.
struct Address {
  sockaddr_un name{.sun_family = AF_UNIX};
  socklen_t size = sizeof name;

  sockaddr* get() { return reinterpret_cast<sockaddr*>(&name); }
};

/// Anyone can list the addresses in use, so the address does not show the token.
Address address_of(const std::string& token) {
  Address address;
  ("oclze-" + wide_hash(token)).copy(&address.name.sun_path[1], sizeof address.name.sun_path - 1);
  return address;
}

Descriptor new_socket() { return Descriptor(socket(AF_UNIX, SOCK_DGRAM | SOCK_CLOEXEC, 0)); }

/// One byte, with room for one descriptor.
struct Reply {
  Reply() = default;
  Reply(const Reply&) = delete;
  Reply& operator=(const Reply&) = delete;

  char byte = 0;
  iovec data{&byte, 1};
  alignas(cmsghdr) std::array<char, CMSG_SPACE(sizeof(int))> control{};
  msghdr message{.msg_iov = &data,
                 .msg_iovlen = 1,
                 .msg_control = control.data(),
                 .msg_controllen = control.size()};

  cmsghdr& rights() { return *reinterpret_cast<cmsghdr*>(control.data()); }
};

void send_file(const Descriptor& socket, Address& client, const Descriptor& file) {
  Reply reply;
  reply.message.msg_name = client.get();
  reply.message.msg_namelen = client.size;
  const int number = file.get();
  reply.rights().cmsg_len = CMSG_LEN(sizeof number);
  reply.rights().cmsg_level = SOL_SOCKET;
  reply.rights().cmsg_type = SCM_RIGHTS;
  std::memcpy(CMSG_DATA(&reply.rights()), &number, sizeof number);
  if (!file) reply.message.msg_controllen = 0;
  sendmsg(socket.get(), &reply.message, MSG_DONTWAIT | MSG_NOSIGNAL);
}

Result<Descriptor> open_for(const Request& request, const fs::path& folder, const Ledger& ledger) {
  if (request.file == Served::control) return open_file(folder / layout::control, O_RDONLY);
  if (request.file == Served::ledger) return Ledger::open_file_in(folder);
  return OCLZE_TRY(create_process_file(folder, request.identity, ledger)).descriptor;
}

}  // namespace

Descriptor ask_for(Served file, const ProcessIdentity& identity) {
  const auto token = read_environment(setting::record_token);
  if (!token) return Descriptor(-1);
  Request request{.file = file, .identity = identity};
  token->copy(request.token.data(), request.token.size());

  const auto streams = occupy_closed_streams();
  const Descriptor socket = new_socket();
  const timeval patience{.tv_sec = 5};
  for (const int option : {SO_SNDTIMEO, SO_RCVTIMEO})
    setsockopt(socket.get(), SOL_SOCKET, option, &patience, sizeof patience);
  Address server = address_of(*token);
  Reply reply;
  // Binding to an empty name gives the socket an address of its own, for the reply.
  if (bind(socket.get(), Address().get(), sizeof(sa_family_t)) != 0 ||
      connect(socket.get(), server.get(), server.size) != 0 ||
      TEMP_FAILURE_RETRY(send(socket.get(), &request, sizeof request, MSG_NOSIGNAL)) < 0 ||
      TEMP_FAILURE_RETRY(recvmsg(socket.get(), &reply.message, MSG_CMSG_CLOEXEC)) < 0 ||
      reply.message.msg_controllen < CMSG_LEN(sizeof(int))) {
    return Descriptor(-1);
  }
  int number = -1;
  std::memcpy(&number, CMSG_DATA(&reply.rights()), sizeof number);
  return Descriptor(number);
}

FileService::FileService(Ledger ledger) : ledger_(std::move(ledger)), socket_(new_socket()) {
  token_ = random_name();
  Address address = address_of(token_);
  if (bind(socket_.get(), address.get(), address.size) != 0) socket_.close();
  setenv(setting::record_token, token_.c_str(), 1);
}

FileService::~FileService() {
  shutdown(socket_.get(), SHUT_RDWR);
  if (thread_.joinable()) thread_.join();
}

void FileService::start(const fs::path& folder) {
  if (socket_) thread_ = std::thread([this, folder] { serve(folder); });
}

void FileService::serve(const fs::path& folder) const {
  for (;;) {
    Request request{};
    Address client;
    const auto size = TEMP_FAILURE_RETRY(
        recvfrom(socket_.get(), &request, sizeof request, 0, client.get(), &client.size));
    pollfd closed{.fd = socket_.get(), .events = POLLRDHUP};
    if (size < 0 || (size == 0 && poll(&closed, 1, 0) != 0)) return;
    if (std::string_view(request.token.data(), request.token.size()) != token_) continue;
    const auto file = guarded([&] { return open_for(request, folder, ledger_); });
    const Descriptor none(-1);
    send_file(socket_, client, file ? *file : none);
  }
}

}  // namespace oclze::trace
