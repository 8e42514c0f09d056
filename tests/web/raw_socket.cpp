#include "tests/web/raw_socket.hpp"

#include <array>
#include <cerrno>
#include <stdexcept>

#include <fmt/format.h>
#include <netinet/in.h>
#include <netinet/tcp.h>

#include "tests/process_kit/eventually.hpp"

namespace patina {

RawSocket::RawSocket(std::uint16_t port) : socket_(socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0)) {
  const sockaddr_in address{AF_INET, htons(port), {htonl(INADDR_LOOPBACK)}, {}};
  if (connect(socket_.number(), reinterpret_cast<const sockaddr*>(&address), sizeof address) != 0)
    throw std::runtime_error("cannot connect");
  const int on = 1;
  setsockopt(socket_.number(), IPPROTO_TCP, TCP_NODELAY, &on, sizeof on);
}

void RawSocket::send(std::string_view bytes) const {
  ::send(socket_.number(), bytes.data(), bytes.size(), MSG_NOSIGNAL);
}

void RawSocket::read_more() {
  std::array<char, 65536> block{};
  ssize_t count = 0;
  while ((count = recv(socket_.number(), block.data(), block.size(), MSG_DONTWAIT)) > 0)
    unread_.append(block.data(), static_cast<std::size_t>(count));
  has_ended_ = has_ended_ || count == 0 || errno != EAGAIN;
}

std::string RawSocket::read_all() {
  if (!eventually([this] {
        read_more();
        return has_ended_;
      }))
    throw std::runtime_error("the connection stays open");
  return unread_;
}

std::string RawSocket::upgrade(std::string_view headers) {
  send(
      fmt::format("GET /play HTTP/1.1\r\nHost: game.test\r\nUpgrade: websocket\r\n"
                  "Connection: Upgrade\r\nSec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\n"
                  "Sec-WebSocket-Version: 13\r\n{}\r\n",
                  headers));
  eventually([this] {
    read_more();
    return has_ended_ || unread_.find("\r\n\r\n") != std::string::npos;
  });
  std::string status = unread_.substr(0, unread_.find('\r'));
  unread_.erase(0, unread_.find("\r\n\r\n") + 4);
  return status;
}

void RawSocket::send_frame(std::string_view payload, std::uint8_t first_byte) const {
  const std::size_t size = payload.size();
  std::string frame{static_cast<char>(first_byte),
                    static_cast<char>(0x80U | std::min<std::size_t>(size, 126))};
  if (size >= 126) frame += {static_cast<char>(size >> 8U), static_cast<char>(size)};
  // A mask of zeros changes nothing.
  send(frame.append(4, '\0').append(payload));
}

std::optional<std::string> RawSocket::read_frame() {
  read_more();
  const auto byte = [this](std::size_t at) { return static_cast<std::uint8_t>(unread_[at]); };
  if (unread_.size() < 4 || byte(0) != binary) return std::nullopt;
  const std::size_t start = byte(1) < 126 ? 2 : 4;
  const std::size_t size = start == 2 ? byte(1) : std::size_t{byte(2)} << 8U | byte(3);
  if (unread_.size() < start + size) return std::nullopt;
  std::string payload = unread_.substr(start, size);
  unread_.erase(0, start + size);
  return payload;
}

bool RawSocket::has_closed() {
  read_more();
  unread_.clear();
  return has_ended_;
}

}  // namespace patina
