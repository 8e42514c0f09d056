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
      handshake_(std::in_place, noise::Role::initiator, options.key, options.ephemeral, prologue_) {
}

void SecureClient::poll(const Listener& listener) {
  const bool shaking_hands = !seal_;
  wire_.poll([&](const TransportEvent& event) { handle(event, listener); });
  if (shaking_hands) wire_.flush();
}

void SecureClient::send(PeerId peer, Channel channel, std::string_view bytes) {
  if (!seal_) return;
  seal_->seal(channel, bytes, outgoing_);
  wire_.send(peer, channel, outgoing_);
}

void SecureClient::handle(const TransportEvent& event, const Listener& listener) {
  if (event.kind == Kind::connected) {
    return wire_.send(event.peer, Channel::control, prologue_ + handshake_->write().value());
  }
  if (event.kind != Kind::message) return listener(event);
  if (!seal_) {
    if (handshake_ && event.channel == Channel::control) finish_handshake(event, listener);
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

void SecureClient::finish_handshake(const TransportEvent& reply, const Listener& listener) {
  noise::Handshake handshake = *std::exchange(handshake_, std::nullopt);
  const auto give_up = [&](Kind kind, std::string_view reason) {
    wire_.close(reply.peer);
    listener({kind, reply.peer, {}, reason});
  };
  const auto is = [&](opening::Reply kind) {
    return reply.bytes.starts_with(static_cast<char>(kind));
  };
  if (is(opening::Reply::refused) || is(opening::Reply::try_later)) {
    return give_up(is(opening::Reply::refused) ? Kind::refused : Kind::disconnected,
                   truncated(printable(reply.bytes.substr(1)), max_reason_bytes));
  }
  if (!is(opening::Reply::proceed)) return give_up(Kind::refused, "that is not a Patina server");

  const auto last = handshake.read(reply.bytes.substr(1)).and_then([&](const std::string&) {
    return handshake.write();
  });
  if (!last) return give_up(Kind::disconnected, "the handshake failed: " + last.error());
  if (const Result<> trusted = trust_ ? trust_(handshake.remote_key()) : Result<>(); !trusted) {
    return give_up(Kind::refused, trusted.error());
  }
  wire_.send(reply.peer, Channel::control, *last);
  seal_.emplace(handshake.split());
  listener({Kind::connected, reply.peer});
}

}  // namespace patina
