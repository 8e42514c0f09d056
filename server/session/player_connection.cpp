#include "server/session/player_connection.hpp"

#include <utility>

#include "proto/wire/control.hpp"
#include "server/game/maps/maps.hpp"
#include "server/game/space/space.hpp"

namespace patina {
namespace {

// An empty delta shows the client that an earlier one was lost, and that the server is there.
constexpr double probe_seconds = 0.1;
constexpr double heartbeat_seconds = 0.5;
constexpr double burst_seconds = 0.1;
// Less is not worth a datagram's headers.
constexpr double least_delta_bytes = 160;
// ENet walks every peer once more for each datagram to the busiest.
constexpr int max_deltas_per_tick = 32;
constexpr std::size_t max_unacknowledged_control_bytes = std::size_t{64} * 1024;

TokenBucket byte_bucket(const Broadcast& broadcast, TickRate rate, double share) {
  const double per_second = static_cast<double>(broadcast.client_bytes_per_second) * share;
  return {per_second, per_second * std::max(burst_seconds, rate.seconds(1))};
}

double sealed_size(std::string_view message) {
  return static_cast<double>(message.size() + seal_bytes);
}

}  // namespace

PlayerConnection::PlayerConnection(Broadcast& broadcast, PeerId peer, EntityId avatar,
                                   bool compresses_catalog)
    : broadcast_(broadcast),
      peer_(peer),
      avatar_(avatar),
      rate_(broadcast.publisher->world().rate()),
      payload_bytes_(static_cast<double>(broadcast.transport.max_payload(peer))),
      bytes_(byte_bucket(broadcast, rate_, 1)),
      download_bytes_(byte_bucket(broadcast, rate_, 0.5)),
      download_(broadcast.payloads, broadcast.publisher->world(), avatar, compresses_catalog),
      replicator_(std::in_place, *broadcast.publisher, avatar, ClientReplicator::Handover{}) {
  const World& world = broadcast.publisher->world();
  const Levels& levels = world.resource<OpenMap>().levels;
  broadcast.transport.send(
      peer, Channel::control,
      encode(Welcome{avatar, rate_, download_.catalog_bytes(), world.resource<TileMap>().size(),
                     levels.hidden, levels.first, compresses_catalog}));
}

bool PlayerConnection::downloading() const {
  return !ready_ && (!download_.has_sent_catalog() || broadcast_.transport.queued_bytes(peer_) > 0);
}

void PlayerConnection::follow_reload(const RosterGrid& roster, Ticks delay_ticks) {
  // One reload after another must not put a client off for ever.
  if (const Tick now = broadcast_.publisher->world().now(); resumes_at_ < now)
    resumes_at_ = now + delay_ticks;
  ClientReplicator::Handover handover = replicator_->handover(&roster);
  download_.start_over(broadcast_.publisher->world(), handover.last_sent + 1);
  replicator_.emplace(*broadcast_.publisher, avatar_, std::move(handover));
  awaited_ = 0;
}

void PlayerConnection::watch(EntityId avatar) {
  broadcast_.transport.send(peer_, Channel::control, encode(Watching{avatar}));
  if (std::exchange(avatar_, avatar) == avatar) return;
  download_.watch(avatar);
  replicator_.emplace(*broadcast_.publisher, avatar, replicator_->handover());
  awaited_ = 0;
}

Result<> PlayerConnection::accept(const Inputs& message) {
  PATINA_TRY(replicator_->acknowledge(message.receipt));
  ready_ = true;
  catalogs_applied_ = std::max(catalogs_applied_, message.catalogs);
  inputs_.accept(message);
  if (!message.inputs.empty() && message.first <= reported_input_) input_receipt_due_ = true;
  return {};
}

bool PlayerConnection::look_ahead(InterestDiff& diff, Crossing& found) const {
  const Ground* at = on_ground(broadcast_.publisher->world(), avatar_);
  return at != nullptr && replicator_->look_ahead(at->at, diff, found);
}

Result<> PlayerConnection::send(Scratch& scratch, SendBuffer& out) {
  bytes_.refill(rate_.seconds(1));
  if (broadcast_.publisher->world().now() <= resumes_at_) return {};
  const Ground at = whereabouts(broadcast_.publisher->world(), avatar_);
  download_.follow(at);
  send_download(out);
  // A delta means nothing without its catalog.
  if (!has_catalog()) return {};
  if (!replicator_->serves(at.floor)) [[unlikely]]
    replicator_.emplace(*broadcast_.publisher, avatar_, replicator_->hand_over(scratch), at.floor);
  replicator_->update(scratch, at.at, static_cast<std::size_t>(std::max(bytes_.left(), 0.0)));
  send_deltas(out);
  return check_lag();
}

void PlayerConnection::prefetch_place() const {
  broadcast_.publisher->world().store_of<Place>().prefetch_component(avatar_);
}

void PlayerConnection::list_state(PrefetchQueue& queue) const {
  prefetch_place();
  replicator_->list_state(queue);
}

// Once there are deltas too, it leaves them half of the budget.
void PlayerConnection::send_download(SendBuffer& out) {
  download_bytes_.refill(rate_.seconds(1));
  std::size_t buffered_bytes = 0;
  while (bytes_.left() > 0 && download_bytes_.left() > 0 && download_.has_more() &&
         broadcast_.transport.queued_bytes(peer_) + buffered_bytes <
             max_unacknowledged_control_bytes) {
    const std::string message = download_.next();
    out.add(broadcast_.transport, peer_, Channel::control, message);
    buffered_bytes += message.size() + seal_bytes;
    bytes_.spend(sealed_size(message));
    if (ready_) download_bytes_.spend(sealed_size(message));
  }
}

void PlayerConnection::send_deltas(SendBuffer& out) {
  const Tick tick = broadcast_.publisher->tick();
  const double quiet_seconds = replicator_->awaits_receipt() ? probe_seconds : heartbeat_seconds;
  const bool must_speak = input_receipt_due_ || inputs_.applied() != reported_input_ ||
                          rate_.seconds(tick - sent_at_) >= quiet_seconds;
  if (bytes_.left() <= 0 || (!must_speak && !replicator_->has_news())) return;

  for (int count = 0; count < max_deltas_per_tick; ++count) {
    const std::string_view delta = replicator_->write(
        {.last_input = inputs_.applied(),
         .waiting_inputs = inputs_.waiting() > harmless_waiting_inputs ? inputs_.waiting() : 0},
        static_cast<std::size_t>(std::clamp(bytes_.left(), least_delta_bytes, payload_bytes_)));
    out.add(broadcast_.transport, peer_, Channel::state, delta);
    bytes_.spend(sealed_size(delta));
    if (!replicator_->has_news() || bytes_.left() < least_delta_bytes) break;
  }
  sent_at_ = tick;
  reported_input_ = inputs_.applied();
  input_receipt_due_ = false;
}

Result<> PlayerConnection::check_lag() {
  const Tick tick = broadcast_.publisher->tick();
  if (replicator_->last_acknowledged() >= awaited_) {
    awaited_ = replicator_->last_sent();
    awaited_since_ = tick;
  }
  if (rate_.seconds(tick - awaited_since_) <= max_lag_seconds) return {};
  return fail("the connection is too slow: nothing was confirmed for {} s", max_lag_seconds);
}

}  // namespace patina
