#include "client/core/connection.hpp"

#include <algorithm>
#include <utility>

namespace patina {

Result<std::unique_ptr<Connection>> Connection::open(Dial dial, ConnectionOptions options) {
  auto first = dial();
  PATINA_TRY(first);
  return std::make_unique<Connection>(std::move(dial), std::move(options), std::move(*first));
}

Connection::Connection(Dial dial, ConnectionOptions options, std::shared_ptr<Transport> first)
    : dial_(std::move(dial)),
      options_(std::move(options)),
      random_(mix(0, options_.key.public_key.hex())) {
  start(std::move(first));
}

void Connection::update(Time now) {
  if (retry_at_ && now >= *retry_at_) {
    retry_at_.reset();
    if (auto wire = is_redirected_ ? options_.follow(*redirect_) : dial_()) {
      start(std::move(*wire));
    } else {
      reason_ = wire.error();
      is_redirected_ = redirect_ && !is_redirected_;
      pause(now);
    }
  }
  // One that has ended still answers the server's goodbye.
  client_->update(now);
  if (ended_ || retry_at_) return;

  if (client_->state() == Client::State::playing) {
    if (std::exchange(retries_, 0) > 0 || !joined_at_) joined_at_ = now;
    if (now - *joined_at_ >= recovery_time) next_pause_ = first_pause;
    has_played_ = true;
    redirects_ = 0;
  } else if (client_->state() == Client::State::ended) {
    follow_end(now);
  }
}

void Connection::follow_end(Time now) {
  reason_ = client_->farewell();
  if (client_->redirect() && options_.follow) {
    redirect_ = client_->redirect();
    is_redirected_ = true;
    if (++redirects_ > max_quick_redirects) return pause(now);
    retry_at_ = now;
    return;
  }
  const bool wanted = options_.reconnect == Reconnect::always ||
                      (options_.reconnect == Reconnect::once_joined && joined_at_);
  ended_ = !wanted || !(client_->may_return() || met_a_stranger_);
  // Either server may be gone for good, and the other then knows the way.
  if (redirect_ && !has_played_) is_redirected_ = !is_redirected_;
  if (!ended_) pause(now);
}

void Connection::leave() {
  client_->leave();
  retry_at_.reset();
  if (!std::exchange(ended_, true)) reason_ = client_->farewell();
}

void Connection::start(std::shared_ptr<Transport> wire) {
  client_.reset();
  secure_.reset();
  wire_ = std::move(wire);
  secure_.emplace(*wire_,
                  SecureClient::Options{options_.version, options_.key, options_.ephemerals(),
                                        std::bind_front(&Connection::trust, this),
                                        options_.hello.password, options_.password_keys});
  if (options_.assets != nullptr) options_.assets->forget_fetches();
  client_.emplace(*secure_, options_.hello, options_.assets);
  ++attempts_;
  has_played_ = met_a_stranger_ = false;
}

void Connection::pause(Time now) {
  ++retries_;
  const auto half = static_cast<std::uint64_t>(next_pause_.count() / 2);
  retry_at_ = now + next_pause_ - Time{random_.below(half)};
  next_pause_ = std::min(2 * next_pause_, longest_pause);
}

Result<> Connection::trust(const PublicKey& server) {
  // A server that was trusted has named the key. Addresses pass from world to world, so none is
  // kept.
  if (is_redirected_) {
    met_a_stranger_ = server.hex() != redirect_->key;
    return met_a_stranger_ ? fail("{} is no longer at its address", redirect_->world) : Result<>();
  }
  if (options_.trust) return options_.trust(server);
  if (!first_server_) first_server_ = server;
  if (*first_server_ == server) return {};
  return fail("the server's key has changed");
}

}  // namespace patina
