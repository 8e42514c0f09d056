#include "tests/faults/simulated_client.hpp"

namespace patina {

using namespace std::chrono_literals;

SimulatedClient::SimulatedClient(std::uint64_t seed, const std::shared_ptr<LossyNetwork>& network)
    : random_(seed), key_(KeyPair::from_seed(seed)), network_(network) {
  change_line(false);
}

// Dropping the transport says nothing to the server, as when a client crashes.
void SimulatedClient::connect() {
  const Dial dial = [this]() -> Result<std::shared_ptr<Transport>> {
    const auto [transport, line] = network_->connect(link_);
    line_ = &line;
    return std::shared_ptr<Transport>(network_, &transport);
  };
  connection_ = std::move(*Connection::open(dial, {.hello = {.name = "visitor"},
                                                   .key = key_,
                                                   .reconnect = Reconnect::always,
                                                   .ephemerals = seeded_keys(random_.next())}));
  bot_.reset();
  requester_.reset();
}

void SimulatedClient::change_line(bool calm) {
  calm_ = calm;
  link_ = {};
  if (!calm) {
    link_ = {.loss = random_.chance(0.1) ? 0.9 : random_.between(0, 0.35),
             .duplication = random_.between(0, 0.3),
             .delay = 1ms * random_.below(120),
             .jitter = 1ms * random_.below(200)};
  }
  if (connection_) line_->up = line_->down = link_;
}

// Bots never open a chest or choose a slot at random, so this does.
Input SimulatedClient::decide(const Client& client) {
  const std::pair made_for{connection_->attempts(), client.new_catalogs()};
  if (!bot_ || std::exchange(bot_made_for_, made_for) != made_for) bot_.emplace(random_.next());
  Input input = bot_->decide(client);
  if (random_.chance(0.03)) input.pressed.add(Button::interact);
  if (random_.chance(0.02)) input.pressed.add(Button::drop);
  if (random_.chance(0.01)) input.select = static_cast<Slot>(random_.below(3));
  if (random_.chance(0.03)) input.actions_pressed = static_cast<ActionBits>(random_.below(4));
  if (random_.chance(0.95)) input.actions_held = action_bit(1);
  return input;
}

bool SimulatedClient::act(Time now, bool calm, RequestTally& tally) {
  if (calm != calm_ || (!calm && random_.chance(1.0 / 300))) change_line(calm);
  if (now < idle_until_ && !calm) return false;
  if (!connection_ || connection_->ended()) connect();
  if (!calm && random_.chance(1.0 / 2500)) {
    // It stalls, perhaps for longer than the server waits; or it crashes; or it leaves.
    const std::uint64_t mishap = random_.below(3);
    if (mishap == 2) connection_->leave();
    if (mishap > 0) connection_.reset();
    idle_until_ = now + 1ms * random_.below(random_.chance(0.5) ? 500 : 14'000);
    return true;
  }
  Client& client = connection_->client();
  client.steer(calm ? Input{} : decide(client));
  const std::uint64_t attempt = connection_->attempts();
  if (std::exchange(requester_made_for_, attempt) != attempt || !requester_)
    requester_.emplace(random_.next());
  requester_->take_replies(client, tally);
  if (!calm) {
    requester_->ask_at_random(client);
    if (const auto request = bot_->ask(client)) requester_->ask(client, *request);
  }
  connection_->update(now);
  client.take_cues();
  return false;
}

const Client* SimulatedClient::playing() const {
  const bool plays = connection_ && connection_->client().state() == Client::State::playing;
  return plays ? &connection_->client() : nullptr;
}

}  // namespace patina
