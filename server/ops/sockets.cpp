#include "server/ops/sockets.hpp"

#include <array>
#include <cerrno>

#include <fcntl.h>
#include <netinet/in.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/un.h>

namespace patina {
namespace {

namespace fs = std::filesystem;
using namespace std::chrono_literals;

constexpr int backlog = 128;
constexpr int listener_type = SOCK_STREAM | SOCK_NONBLOCK | SOCK_CLOEXEC;

tl::unexpected<std::string> last_error() {
  return tl::unexpected(std::generic_category().message(errno));
}

// A socket's address holds 107 bytes, so a longer path goes through its folder's descriptor.
class PathAddress {
 public:
  explicit PathAddress(const fs::path& path) {
    std::string text = path;
    if (text.size() >= sizeof address_.sun_path) {
      folder_ = Descriptor(open(path.parent_path().c_str(), O_PATH | O_DIRECTORY | O_CLOEXEC));
      text = fmt::format("/proc/self/fd/{}/{}", folder_.number(), path.filename().string());
    }
    text.copy(address_.sun_path, sizeof address_.sun_path - 1);
  }

  // With `bind` or `connect`.
  bool attach(decltype(connect)& call, const Descriptor& socket) const {
    return call(socket.number(), reinterpret_cast<const sockaddr*>(&address_), sizeof address_) ==
           0;
  }

 private:
  Descriptor folder_;
  sockaddr_un address_{.sun_family = AF_UNIX, .sun_path = {}};
};

// Connecting, sending and each read may take `limit`.
Descriptor socket_with_timeout(int family, Time limit) {
  Descriptor made(socket(family, SOCK_STREAM | SOCK_CLOEXEC, 0));
  const timeval timeout{limit / 1s, limit % 1s / 1us};
  for (const int option : {SO_SNDTIMEO, SO_RCVTIMEO}) {
    if (made) setsockopt(made.number(), SOL_SOCKET, option, &timeout, sizeof timeout);
  }
  return made;
}

tl::unexpected<std::string> last_error_or_timeout(Time limit) {
  if (errno != EAGAIN && errno != EINPROGRESS) return last_error();
  return fail("no answer within {} s", to_seconds(limit));
}

Result<std::string> exchange(const Descriptor& line, std::string_view request, Time limit,
                             std::size_t max_answer_bytes) {
  if (send(line.number(), request.data(), request.size(), MSG_NOSIGNAL) < 0)
    return last_error_or_timeout(limit);
  std::string answer;
  std::array<char, 4096> block{};
  while (const ssize_t count = read(line.number(), block.data(), block.size())) {
    if (count < 0 && errno != EINTR) return last_error_or_timeout(limit);
    if (count > 0) answer.append(block.data(), static_cast<std::size_t>(count));
    if (answer.size() > max_answer_bytes)
      return fail("the answer is over {} bytes", max_answer_bytes);
  }
  return answer;
}

}  // namespace

Result<TcpPort> listen_on_tcp(Address address) {
  Descriptor listener(socket(AF_INET, listener_type, 0));
  if (!listener) return last_error();
  // So that a restart need not wait for the last run's connections to fade.
  const int on = 1;
  setsockopt(listener.number(), SOL_SOCKET, SO_REUSEADDR, &on, sizeof on);
  sockaddr_in place{AF_INET, htons(address.port), {address.host}, {}};
  auto* generic = reinterpret_cast<sockaddr*>(&place);
  socklen_t size = sizeof place;
  if (bind(listener.number(), generic, size) != 0 || listen(listener.number(), backlog) != 0 ||
      getsockname(listener.number(), generic, &size) != 0) {
    return errno == EADDRINUSE ? fail("the port is in use") : last_error();
  }
  return TcpPort{std::move(listener), {address.host, ntohs(place.sin_port)}};
}

Result<Descriptor> listen_on_path(const fs::path& path) {
  std::error_code ignored;
  if (fs::is_socket(fs::symlink_status(path, ignored))) fs::remove(path, ignored);
  Descriptor listener(socket(AF_UNIX, listener_type, 0));
  // Nobody can connect before `listen`, so the mode is set in time.
  if (!listener || !PathAddress(path).attach(bind, listener) ||
      chmod(path.c_str(), S_IRUSR | S_IWUSR) != 0 || listen(listener.number(), backlog) != 0) {
    return errno == EADDRINUSE ? fail("another file is in the way") : last_error();
  }
  return listener;
}

Result<std::string> exchange_on_path(const fs::path& path, std::string_view request, Time limit) {
  constexpr std::size_t max_answer_bytes = std::size_t{1024} * 1024 * 1024;
  const Descriptor line = socket_with_timeout(AF_UNIX, limit);
  if (line && PathAddress(path).attach(connect, line))
    return exchange(line, request, limit, max_answer_bytes);
  if (errno == ENOENT || errno == ECONNREFUSED) return fail("no server is running there");
  if (errno == EACCES) return fail("only the server's own user may reach it");
  return last_error_or_timeout(limit);
}

Result<std::string> exchange_on_tcp(Address server, std::string_view request, Time limit,
                                    std::size_t max_answer_bytes) {
  const Descriptor line = socket_with_timeout(AF_INET, limit);
  const sockaddr_in place{AF_INET, htons(server.port), {server.host}, {}};
  if (line && connect(line.number(), reinterpret_cast<const sockaddr*>(&place), sizeof place) == 0)
    return exchange(line, request, limit, max_answer_bytes);
  return errno == ECONNREFUSED ? fail("nothing listens there") : last_error_or_timeout(limit);
}

}  // namespace patina
