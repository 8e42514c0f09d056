#include "tests/cluster_kit/tcp_relay.hpp"

#include <array>
#include <stdexcept>
#include <vector>

#include <netinet/in.h>
#include <netinet/tcp.h>
#include <poll.h>
#include <sys/socket.h>

namespace patina {
namespace {

sockaddr_in on_loopback_at(std::uint16_t port) {
  return {AF_INET, htons(port), {htonl(INADDR_LOOPBACK)}, {}};
}

Descriptor without_delay(int number) {
  const int on = 1;
  setsockopt(number, IPPROTO_TCP, TCP_NODELAY, &on, sizeof on);
  return Descriptor(number);
}

}  // namespace

std::pair<Descriptor, std::uint16_t> listen_on_loopback() {
  Descriptor listener(socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0));
  sockaddr_in place = on_loopback_at(0);
  socklen_t size = sizeof place;
  if (bind(listener.number(), reinterpret_cast<sockaddr*>(&place), size) != 0 ||
      listen(listener.number(), 16) != 0) {
    throw std::runtime_error("cannot listen on loopback");
  }
  getsockname(listener.number(), reinterpret_cast<sockaddr*>(&place), &size);
  return {std::move(listener), ntohs(place.sin_port)};
}

TcpRelay::TcpRelay(std::uint16_t target)
    : target_(target), thread_([this](const std::stop_token& stopping) { serve(stopping); }) {}

void TcpRelay::stop_at(std::string statement, Moment moment) {
  const std::scoped_lock lock(mutex_);
  statement_ = std::move(statement);
  moment_ = moment;
}

void TcpRelay::mend() {
  must_mend_ = true;
  must_mend_.wait(true);
}

void TcpRelay::serve(const std::stop_token& stopping) {
  while (!stopping.stop_requested()) {
    if (must_mend_) {
      stop_at("", {});
      pipes_.clear();
      is_stopped_ = must_mend_ = false;
      must_mend_.notify_all();
    }
    std::vector<pollfd> sockets{{listener_.first.number(), POLLIN, 0}};
    for (const Pipe& pipe : pipes_)
      sockets.insert(sockets.end(),
                     {{pipe.client.number(), POLLIN, 0}, {pipe.database.number(), POLLIN, 0}});
    poll(sockets.data(), is_stopped_ ? 0 : sockets.size(), 10);
    auto socket = sockets.begin();
    pipes_.remove_if([&](Pipe& pipe) {
      const bool from_client = (++socket)->revents != 0;
      const bool from_database = (++socket)->revents != 0;
      return (from_client && !pass(pipe, true)) || (from_database && !pass(pipe, false));
    });
    if (sockets.front().revents == 0) continue;
    Pipe pipe{without_delay(accept4(listener_.first.number(), nullptr, nullptr, SOCK_CLOEXEC)),
              without_delay(::socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0))};
    const sockaddr_in place = on_loopback_at(target_);
    if (connect(pipe.database.number(), reinterpret_cast<const sockaddr*>(&place), sizeof place) ==
        0)
      pipes_.push_back(std::move(pipe));
  }
}

// A statement's text is at the start of what the client sends, so one read has all of it.
bool TcpRelay::pass(Pipe& pipe, bool from_client) {
  std::array<char, 65536> buffer{};
  const ssize_t size =
      recv((from_client ? pipe.client : pipe.database).number(), buffer.data(), buffer.size(), 0);
  if (size <= 0) return false;
  const std::string_view bytes(buffer.data(), static_cast<std::size_t>(size));
  const std::scoped_lock lock(mutex_);
  if (!from_client && pipe.is_committing) stop();
  if (from_client && !statement_.empty()) {
    pipe.is_marked = pipe.is_marked || bytes.find(statement_) != std::string_view::npos;
    pipe.is_committing = pipe.is_marked && bytes.find("COMMIT") != std::string_view::npos;
    if ((pipe.is_marked && moment_ == Moment::before_statement) ||
        (pipe.is_committing && moment_ == Moment::before_commit)) {
      stop();
    }
  }
  return is_stopped_ || send((from_client ? pipe.database : pipe.client).number(), bytes.data(),
                             bytes.size(), MSG_NOSIGNAL) == size;
}

}  // namespace patina
