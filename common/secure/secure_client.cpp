#include "common/secure/secure_client.hpp"

#include <utility>

#include "common/secure/opening.hpp"
#include "common/text.hpp"

namespace patina {
namespace {

using Kind = TransportEvent::Kind;

constexpr std::size_t max_reason_bytes = 400;

}  // namespace

SecureClient::SecureClient(Transport& wire, Options options)
    : wire_(wire),
      prologue_(opening::prologue(options.version)),
      trust_(std::move(options.trust)),
      password_(trimmed(options.password)),
      password_keys_(std::move(options.password_keys)),
      handshake_(std::in_place, noise::Role::initiator, options.key, options.ephemeral, prologue_) {
}

void SecureClient::poll(const Listener& listener) {
  const bool shaking_hands = !seal_;
  wire_.poll([&](const TransportEvent& event) { handle(event, listener); });
  if (awaiting_answer_) finish_handshake(listener);
  if (shaking_hands) wire_.flush();
}

void SecureClient::send(PeerId peer, Channel channel, std::string_view bytes) {
  if (!seal_) return;
  outgoing_.clear();
  seal_->seal(channel, bytes, outgoing_);
  wire_.send(peer, channel, outgoing_);
}

void SecureClient::handle(const TransportEvent& event, const Listener& listener) {
  if (event.kind == Kind::connected) {
    return wire_.send(event.peer, Channel::control, prologue_ + handshake_->write().value());
  }
  if (event.kind == Kind::disconnected) awaiting_answer_.reset();
  if (event.kind != Kind::message) return listener(event);
  if (!seal_) {
    if (handshake_ && !awaiting_answer_ && event.channel == Channel::control)
      read_reply(event, listener);
    return;
  }
  const Seal::Verdict verdict = seal_->open(event.channel, event.bytes, incoming_);
  if (verdict == Seal::Verdict::opened) {
    listener({Kind::message, event.peer, event.channel, incoming_});
  } else if (verdict == Seal::Verdict::gap) {
    wire_.close(event.peer);
    listener({Kind::disconnected, event.peer, {}, "connection lost: a message was damaged"});
  }
}

void SecureClient::read_reply(const TransportEvent& reply, const Listener& listener) {
  const auto stop = [&](Kind kind, std::string_view reason) {
    give_up(reply.peer, kind, reason, listener);
  };
  const auto is = [&](opening::Reply kind) {
    return reply.bytes.starts_with(static_cast<char>(kind));
  };
  if (is(opening::Reply::refused) || is(opening::Reply::try_later)) {
    return stop(is(opening::Reply::refused) ? Kind::refused : Kind::disconnected,
                truncated(printable(reply.bytes.substr(1)), max_reason_bytes));
  }
  if (!is(opening::Reply::proceed)) return stop(Kind::refused, "that is not a Patina server");

  const auto payload = handshake_->read(reply.bytes.substr(1));
  if (!payload) return stop(Kind::disconnected, "the handshake failed: " + payload.error());
  if (const Result<> trusted = trust_ ? trust_(handshake_->remote_key()) : Result<>(); !trusted) {
    return stop(Kind::refused, trusted.error());
  }
  if (!payload->starts_with(static_cast<char>(opening::Access::by_password))) password_.clear();
  awaiting_answer_ = reply.peer;
  finish_handshake(listener);
}

void SecureClient::finish_handshake(const Listener& listener) {
  std::string proof;
  if (!password_.empty()) {
    const auto key = password_keys_->key_for(password_, handshake_->remote_key());
    if (!key) return;
    proof = password_proof(*key, handshake_->hash());
  }
  const PeerId server = *std::exchange(awaiting_answer_, std::nullopt);
  const auto last = handshake_->write(proof);
  if (!last)
    return give_up(server, Kind::disconnected, "the handshake failed: " + last.error(), listener);
  wire_.send(server, Channel::control, *last);
  seal_.emplace(handshake_->split());
  handshake_.reset();
  listener({Kind::connected, server});
}

void SecureClient::give_up(PeerId server, Kind kind, std::string_view reason,
                           const Listener& listener) {
  handshake_.reset();
  wire_.close(server);
  listener({kind, server, {}, reason});
}

}  // namespace patina
