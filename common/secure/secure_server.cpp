#include "common/secure/secure_server.hpp"

#include <algorithm>
#include <utility>

#include "common/memory/prefetch.hpp"

namespace patina {
namespace {

using Kind = TransportEvent::Kind;
using opening::Reply;

constexpr Time multiplication_cost =
    Time{std::chrono::seconds{1}} / SecureServer::multiplications_per_second;
// The ephemeral key, `ee` and `es`; and then `se`.
constexpr Time answer_cost = 3 * multiplication_cost;
constexpr Time admission_cost = multiplication_cost;
static_assert(answer_cost <= TickRate{TickRate::max_per_second}.time(1));

}  // namespace

SecureServer::SecureServer(Transport& wire, Options options)
    : wire_(wire), options_(std::move(options)) {}

void SecureServer::poll(const Listener& listener) {
  wire_.poll([&](const TransportEvent& event) { handle(event, listener); });
  work(listener);
  std::vector<PeerId> late;
  for (const auto& [peer, newcomer] : pending_) {
    if (now_ > newcomer.deadline) late.push_back(peer);
  }
  for (const PeerId peer : late)
    refuse(peer, Reply::try_later, "the handshake timed out", listener);
}

void SecureServer::seal(PeerId peer, Channel channel, std::string_view bytes, std::string& out) {
  const auto found = peers_.find(peer);
  if (found == peers_.end()) return;
  // A server sends to its peers in turn, and the next is likely to lie behind this one.
  prefetch(&*found, 2 * sizeof *found + cache_line_bytes);
  found.value().seal.seal(channel, bytes, out);
}

void SecureServer::send(PeerId peer, Channel channel, std::string_view bytes) {
  outgoing_.clear();
  seal(peer, channel, bytes, outgoing_);
  if (!outgoing_.empty()) send_sealed(peer, channel, outgoing_);
}

void SecureServer::close(PeerId peer) {
  peers_.erase(peer);
  wire_.close(peer);
}

void SecureServer::handle(const TransportEvent& event, const Listener& listener) {
  // Anyone can pad a datagram, so that must cost no more than losing it.
  if (event.kind == Kind::oversized && event.channel == Channel::state) return;
  const auto found = peers_.find(event.peer);
  if (found == peers_.end()) return handle_newcomer(event, listener);
  if (event.kind != Kind::message) {
    if (event.kind == Kind::disconnected) peers_.erase(found);
    return listener(event);
  }
  const Seal::Verdict verdict = found.value().seal.open(event.channel, event.bytes, incoming_);
  if (verdict == Seal::Verdict::opened) {
    if (event.from_new_address) wire_.vouch_for_source(event.peer);
    // An empty state message only shows where the client is.
    if (event.channel == Channel::state && incoming_.empty()) return;
    listener({Kind::message, event.peer, event.channel, incoming_});
  } else if (verdict == Seal::Verdict::gap) {
    close(event.peer);
    listener({Kind::disconnected, event.peer});
  }
}

void SecureServer::handle_newcomer(const TransportEvent& event, const Listener& listener) {
  const PeerId peer = event.peer;
  if (event.kind == Kind::connected) {
    if (pending_.size() < max_pending) {
      pending_.emplace(peer, Newcomer{now_ + handshake_timeout});
    } else {
      refuse(peer, Reply::try_later, "the server is busy with other newcomers", listener);
    }
    return;
  }
  const auto found = pending_.find(peer);
  if (found == pending_.end()) return;
  if (event.kind == Kind::disconnected) return forget_newcomer(peer);
  if (event.channel != Channel::control) return;

  Newcomer& newcomer = found->second;
  const std::size_t max_unread = newcomer.handshake ? 1 + max_early_messages : 1;
  Result<> fit;
  if (event.kind == Kind::oversized) {
    fit = fail("bad handshake: a message is too large");
  } else if (newcomer.unread.size() == max_unread) {
    fit = fail("bad handshake: too many messages");
  } else if (!newcomer.handshake) {
    fit = check_first_message(event.bytes);
  }
  if (!fit) return refuse(peer, Reply::refused, fit.error(), listener);
  if (newcomer.unread.empty()) queue_.push_back(peer);
  newcomer.unread.emplace_back(event.bytes);
}

Result<> SecureServer::check_first_message(std::string_view message) const {
  const auto version = opening::version_in(message);
  if (!version) return fail("bad handshake: this is a Patina server, and that is not its client");
  if (*version == options_.version) return {};
  return fail("the server speaks protocol version {} and this client version {}: update the {}",
              options_.version, *version, *version < options_.version ? "client" : "server");
}

void SecureServer::work(const Listener& listener) {
  paid_until_ = std::max(paid_until_, now_ - options_.rate.time(1));
  while (!queue_.empty()) {
    const PeerId peer = queue_.front();
    Newcomer& newcomer = pending_.at(peer);
    const Time cost = newcomer.handshake ? admission_cost : answer_cost;
    if (paid_until_ + cost > now_) return;
    paid_until_ += cost;
    queue_.pop_front();
    const Result<> done =
        newcomer.handshake ? admit(peer, newcomer, listener) : answer(peer, newcomer);
    if (!done) refuse(peer, Reply::try_later, "bad handshake: " + done.error(), listener);
  }
}

Result<> SecureServer::answer(PeerId peer, Newcomer& newcomer) {
  const std::string first = std::move(std::exchange(newcomer.unread, {}).front());
  noise::Handshake handshake(noise::Role::responder, options_.key, options_.ephemerals(),
                             opening::prologue(options_.version));
  PATINA_TRY(handshake.read(std::string_view(first).substr(opening::prologue_bytes)));
  const auto access = options_.password_key ? opening::Access::by_password : opening::Access::open;
  const auto second = handshake.write(std::string{static_cast<char>(access)});
  PATINA_TRY(second);
  wire_.send(peer, Channel::control, static_cast<char>(Reply::proceed) + *second);
  newcomer.handshake = handshake;
  return {};
}

Result<> SecureServer::admit(PeerId peer, Newcomer& newcomer, const Listener& listener) {
  const std::vector<std::string> messages = std::exchange(newcomer.unread, {});
  noise::Handshake& handshake = *newcomer.handshake;
  const KeyBytes hash = handshake.hash();
  const auto proof = handshake.read(messages.front());
  PATINA_TRY(proof);
  const PasswordVerdict password = options_.password_key
                                       ? check_password_proof(*proof, *options_.password_key, hash)
                                       : PasswordVerdict::missing;
  peers_.emplace(peer, Peer{Seal(handshake.split()), handshake.remote_key(), password});
  pending_.erase(peer);
  listener({Kind::connected, peer});
  for (std::size_t index = 1; index < messages.size(); ++index) {
    handle({Kind::message, peer, Channel::control, messages[index]}, listener);
  }
  return {};
}

void SecureServer::refuse(PeerId peer, Reply reply, std::string_view reason,
                          const Listener& listener) {
  listener({Kind::refused, peer, {}, reason});
  // Once it has been answered, a client reads only what is sealed.
  const auto found = pending_.find(peer);
  if (found == pending_.end() || !found->second.handshake) {
    wire_.send(peer, Channel::control, static_cast<char>(reply) + std::string(reason));
  }
  wire_.close(peer);
  forget_newcomer(peer);
}

void SecureServer::forget_newcomer(PeerId peer) {
  if (pending_.erase(peer) > 0) std::erase(queue_, peer);
}

}  // namespace patina
