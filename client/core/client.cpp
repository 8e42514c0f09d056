#include "client/core/client.hpp"

#include <algorithm>
#include <utility>

#include "common/text.hpp"
#include "proto/request_codec.hpp"

namespace patina {
namespace {

constexpr Time keep_alive_period = std::chrono::milliseconds{250};
constexpr Time asking_period = std::chrono::seconds{1};
constexpr double least_correction_metres = 0.001;

// A ping's number is its time, so any number may be on their way. It wraps after 71 minutes.
std::uint32_t microseconds_of(Time time) {
  return static_cast<std::uint32_t>(time / std::chrono::microseconds{1});
}

}  // namespace

Client::Client(Transport& transport, Hello hello, Assets* assets)
    : transport_(transport), hello_(std::move(hello)), assets_(assets) {}

void Client::steer(Input controls) {
  const Mirrored* own = controls.actions_pressed != 0 ? mirror_.find(avatar()) : nullptr;
  const bool can_act = own != nullptr && !own->state.get<bool>(catalog_.key(Role::inert));
  controls.actions_pressed = can_act ? actions_.admit(controls.actions_pressed, now_, rate()) : 0;
  inputs_.steer(controls);
}

void Client::update(Time now) {
  if (now != now_) last_update_ = std::exchange(now_, now);
  if (!heard_at_) heard_at_ = now;
  transport_.poll([this](const TransportEvent& event) { handle(event); });
  if (state_ == State::ended) return;

  if (state_ == State::connecting && now - *heard_at_ > connect_timeout) {
    end("no answer from the server: check the address, and that its UDP port is open", true);
  } else if (now - *heard_at_ > silence_timeout) {
    end("connection lost: the server has stopped answering", true);
  } else if (has_catalog()) {
    while (const auto fetch = assets_ != nullptr ? assets_->next_fetch() : std::nullopt) {
      transport_.send(*server_, Channel::control, encode(*fetch));
    }
    send_inputs();
  } else if (server_ && now - std::max(*heard_at_, located_at_) >= keep_alive_period) {
    // The download may have stopped because the client's address has changed, and the server
    // follows only sealed messages.
    located_at_ = now;
    transport_.send(*server_, Channel::state, {});
    transport_.flush();
  }
}

void Client::leave() { end("you left the game"); }

Result<> Client::say(std::string_view text) {
  if (state_ != State::playing) return fail("only a player in the game can chat");
  PATINA_TRY(check_chat_message(text));
  transport_.send(*server_, Channel::control, encode(ChatMessage{std::string(text)}));
  return {};
}

std::vector<ChatLine> Client::take_chat() { return std::exchange(chat_, {}); }

Result<std::uint32_t> Client::request(Request request) {
  if (state_ != State::playing) return fail("only a player in the game can ask for that");
  PATINA_TRY(check_request(request));
  transport_.send(*server_, Channel::control,
                  encode(NumberedRequest{++requests_made_, std::move(request)}));
  return requests_made_;
}

std::vector<Reply> Client::take_replies() { return std::exchange(replies_, {}); }

std::string_view Client::refusal() const {
  return now_ - refused_at_ < refusal_time ? refusal_ : std::string_view();
}

bool Client::may_ask(std::optional<Time>& asked_at) const {
  if (state_ != State::playing || (asked_at && now_ - *asked_at < asking_period)) return false;
  asked_at = now_;
  return true;
}

void Client::ask_for_scores() {
  if (may_ask(scores_asked_at_))
    transport_.send(*server_, Channel::control, encode(ScoresWanted{}));
}

void Client::ping() {
  if (!may_ask(pinged_at_)) return;
  transport_.send(*server_, Channel::control, encode(Ping{microseconds_of(now_)}));
  transport_.flush();
}

Result<> Client::read(const Pong& pong) {
  link_.round_trip = std::chrono::microseconds{microseconds_of(now_) - pong.number};
  return {};
}

void Client::ask_for_prompts() {
  if (state_ == State::playing && !std::exchange(asked_for_prompts_, true))
    transport_.send(*server_, Channel::control, encode(PromptsWanted{}));
}

bool Client::map_hidden() const {
  return welcome_.map_hidden && prediction_.drawn(now_).floor >= welcome_.first_level;
}

double Client::server_tick() const {
  return clock_.drawn_tick(now_, rate()) + interpolation_delay_ticks;
}

Ground Client::drawn(const Mirrored& entity) const {
  if (entity.id == avatar() && !is_spectator()) {
    Ground own = prediction_.drawn(now_);
    own.facing = entity.state.get<bool>(catalog_.key(Role::inert))
                     ? std::get<Ground>(entity.location).facing
                     : inputs_.controls().aim;
    return own;
  }
  if (entity.trail) return entity.trail->at(clock_.drawn_tick(now_, rate()));
  return std::get<Ground>(entity.location);
}

std::vector<Cue> Client::take_cues() { return std::exchange(cues_, {}); }

void Client::handle(const TransportEvent& event) {
  if (state_ == State::ended) return;
  heard_at_ = now_;
  switch (event.kind) {
    case TransportEvent::Kind::connected:
      server_ = event.peer;
      state_ = State::loading;
      transport_.send(event.peer, Channel::control, encode(hello_));
      break;
    case TransportEvent::Kind::disconnected:
      if (!event.bytes.empty()) return end(std::string(event.bytes), true);
      end(server_ ? "connection lost" : "the server cannot be reached", true);
      break;
    case TransportEvent::Kind::refused:
      end(std::string(event.bytes));
      break;
    case TransportEvent::Kind::oversized:
      end("the server sent a message that is too large");
      break;
    case TransportEvent::Kind::message:
      received_bytes_ += event.bytes.size() + seal_bytes;
      const Result<> understood =
          event.channel == Channel::control ? read_control(event.bytes) : read_delta(event.bytes);
      if (!understood) end("the server sent a bad message: " + understood.error());
      break;
  }
}

Result<> Client::read_delta(std::string_view bytes) {
  if (!has_catalog()) return {};
  thread_local Delta delta;
  PATINA_TRY(decode(bytes, delta));
  receipt_due_ = true;
  if (delta.header.sequence <= receipt_.newest || delta.header.sequence < first_delta_) return {};

  PATINA_TRY(mirror_.apply(delta, catalog_));
  motion_received_.updates += delta.placements.size() + delta.nudges.size();
  motion_received_.bytes += delta.motion_bytes;
  receipt_.note_applied(delta.header.sequence);
  ++link_.deltas_applied;
  link_.deltas_sent = delta.header.sequence;
  clock_.hear(delta.header.tick, now_, rate());
  inputs_.acknowledge(delta.header);
  if (watched_ && mirror_.find(*watched_) != nullptr) welcome_.avatar = *watched_;
  note_cues(delta.cues);
  foresight_.hear(delta.header, scene());

  const Mirrored* own = mirror_.find(avatar());
  const Ground* ground = own != nullptr ? std::get_if<Ground>(&own->location) : nullptr;
  if (ground == nullptr) return {};
  correct_prediction(*own, *ground, delta.header.tick);
  state_ = State::playing;
  return {};
}

void Client::correct_prediction(const Mirrored& own, const Ground& ground, Tick tick) {
  gait_ = {
      std::clamp(own.state.number(catalog_.key(Role::speed)), 0.0, Gait::max_speed),
      std::clamp(own.state.number(catalog_.key(Role::radius)), Gait::min_radius, Gait::max_radius)};
  if (own.state.get<bool>(catalog_.key(Role::inert))) gait_.speed = 0;
  if (catalog_.actions.empty()) {
    prediction_.correct(ground, inputs_.unacknowledged(), course(), now_);
  } else {
    prediction_.correct(ground,
                        actions_.correct(own.state, tick, inputs_.unacknowledged(), now_, rate(),
                                         inputs_.controls().actions_pressed),
                        course(), now_);
  }
  if (!is_spectator() && prediction_.last_correction() >= least_correction_metres) {
    ++link_.corrections;
    link_.last_correction_metres = prediction_.last_correction();
  }
}

void Client::note_cues(const std::vector<Cue>& cues) {
  for (const Cue& cue : cues) {
    if (!foresight_.take_as_shown(cue, avatar())) cues_.push_back(cue);
  }
  if (cues_.size() > max_cues) cues_.erase(cues_.begin(), cues_.end() - max_cues / 2);
}

void Client::send_inputs() {
  // The controls changed some time since the last update, and the step starts from then.
  const Time since = std::max(last_update_, now_ - rate().time(1) / 4);
  bool fresh = false;
  while (state_ == State::playing) {
    const auto input = inputs_.produce(now_, rate(), clock_.drawn_tick(last_update_, rate()),
                                       !is_spectator() && actions_.is_dashing());
    if (!input) break;
    fresh = true;
    if (is_spectator()) continue;
    prediction_.step(actions_.step(*input), course(), since, inputs_.next_due());
    foresight_.note(*input, static_cast<Sequence>(inputs_.produced()), scene());
  }
  foresight_.advance(scene(), cues_);
  // Receipts and repeats ride with fresh inputs. Alone, repeats go at most once a tick, and
  // receipts in every other, as every datagram costs the server time.
  Time pause = receipt_due_ ? rate().time(2) * 19 / 20 : keep_alive_period;
  if (unacknowledged_inputs() > 0) pause = rate().time(1) * 9 / 10;
  if (!fresh && sent_at_ && now_ - *sent_at_ < pause) return;

  for (Inputs& message : inputs_.messages(receipt_)) {
    message.catalogs = new_catalogs_;
    transport_.send(*server_, Channel::state, encode(message));
  }
  transport_.flush();
  sent_at_ = now_;
  receipt_due_ = false;
}

void Client::end(std::string reason, bool may_return) {
  if (state_ == State::ended) return;
  state_ = State::ended;
  farewell_ = std::move(reason);
  may_return_ = may_return;
  if (!server_) return;
  transport_.close(*server_);
  transport_.flush();
}

}  // namespace patina
