// A client that has a character: its inputs, and all that it is sent, within its byte budget.
#pragma once

#include <memory>
#include <optional>

#include "common/transport.hpp"
#include "server/replication/client_replicator.hpp"
#include "server/session/download.hpp"
#include "server/session/input_queue.hpp"
#include "server/session/send_buffer.hpp"
#include "server/session/token_bucket.hpp"

namespace patina {

// What all player connections share.
struct Broadcast {
  SecureServer& transport;
  std::unique_ptr<Publisher> publisher;
  std::size_t client_bytes_per_second = 0;
  SharedPayloads payloads{};
};

class PlayerConnection {
 public:
  // A client that takes longer to confirm a delta is dropped. This bounds what is kept for it.
  static constexpr double max_lag_seconds = 10;

  // Sends the welcome.
  PlayerConnection(Broadcast& broadcast, PeerId peer, EntityId avatar, bool compresses_catalog);

  [[nodiscard]] EntityId avatar() const { return avatar_; }
  // Whether the client has the catalog, and has said so by sending inputs.
  [[nodiscard]] bool ready() const { return ready_; }
  // The same for the latest catalog.
  [[nodiscard]] bool has_catalog() const {
    return ready_ && download_.has_sent_catalog() && catalogs_applied_ == download_.new_catalogs();
  }
  // Whether there is more of the catalog to send or to deliver.
  [[nodiscard]] bool downloading() const;

  // When the broadcast has a new publisher, and while the old one is still there. `roster` is that
  // one's. The client is sent nothing for the first `delay_ticks`.
  void follow_reload(const RosterGrid& roster, Ticks delay_ticks);
  // Makes the client a spectator of that character. Call it before the publisher's update.
  void watch(EntityId avatar);

  Result<> accept(const Inputs& message);
  std::optional<Input> take_input() {
    std::optional<Input> input = inputs_.take(rate_);
    // They may be numbered by an earlier catalog.
    if (input && input->actions_pressed != 0 && !has_catalog()) input->actions_pressed = 0;
    return input;
  }
  // The two steps of `each_prefetched`, for that.
  void prefetch_queue() const { prefetch(&inputs_, sizeof inputs_); }
  void prefetch_input() const { inputs_.prefetch_next(); }
  void prefetch_place() const;
  // As the replicator's.
  bool look_ahead(InterestDiff& diff, Crossing& found) const;
  // Once a tick, after the publisher's update. An error is the reason to drop the client.
  Result<> send(Scratch& scratch, SendBuffer& out);
  void list_state(PrefetchQueue& queue) const;

 private:
  void send_download(SendBuffer& out);
  void send_deltas(SendBuffer& out);
  Result<> check_lag();

  Broadcast& broadcast_;
  PeerId peer_;
  EntityId avatar_;
  TickRate rate_;
  double payload_bytes_;
  TokenBucket bytes_;
  TokenBucket download_bytes_;  // A part of those.
  InputQueue inputs_;
  Download download_;
  std::optional<ClientReplicator> replicator_;  // Always there.
  bool ready_ = false;
  std::uint32_t catalogs_applied_ = 0;
  bool input_receipt_due_ = false;
  Sequence reported_input_ = 0;
  Tick sent_at_{};
  Tick resumes_at_{};
  Sequence awaited_ = 0;
  Tick awaited_since_{};
};

}  // namespace patina
