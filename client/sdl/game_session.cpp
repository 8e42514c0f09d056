#include "client/sdl/game_session.hpp"

#include <random>

#include "client/platform/system.hpp"
#include "client/sdl/devices.hpp"
#include "client/sdl/say.hpp"
#include "client/view/hud/readouts.hpp"
#include "client/view/hud/slots.hpp"
#include "common/steady_now.hpp"

namespace patina {
namespace {

using namespace std::chrono_literals;

// After this much silence, the player is no longer left with a picture that stands still.
constexpr Time worrying_silence = 3s;
constexpr Time linger_time = 300ms;
// After a stall, a stick has not been turning the head all the while.
constexpr Time longest_step = 100ms;

}  // namespace

Result<std::unique_ptr<GameSession>> GameSession::begin(menu_action::Join join,
                                                        const PlayOptions& options,
                                                        Preferences& preferences, Assets& assets) {
  auto session = std::make_unique<GameSession>(std::move(join), preferences, assets);
  PATINA_TRY(session->connect(options));
  return session;
}

GameSession::GameSession(menu_action::Join join, Preferences& preferences, Assets& assets)
    : join_(std::move(join)),
      preferences_(preferences),
      assets_(assets),
      ui_(preferences, key_cap),
      model_loader_(assets, platform().is_page ? WorkerThread::Pace::by_hand
                                               : WorkerThread::Pace::own_thread) {}

GameSession::~GameSession() {
  preferences_.keys.follow_game({});
  if (!connection_) return;
  connection_->leave();
  latest_dialer_->linger(linger_time);
}

Result<> GameSession::connect(const PlayOptions& options) {
  const auto& [name, server, password] = join_.form;
  auto dialer = Dialer::open(server);
  PATINA_TRY(dialer);
  const std::shared_ptr<Dialer> first = std::move(*dialer);
  const auto keyring = Keyring::usual();
  PATINA_TRY(keyring);
  const auto key = keyring->player(name);
  PATINA_TRY(key);
  trust_.emplace(*keyring, first->identity(), join_.trusts_new_key);
  const auto dial_with = std::bind_front(&GameSession::dial, this, options.network_conditions);
  const auto follow = [dial_with](const Redirect& world) {
    return Dialer::open(world).and_then(dial_with);
  };
  // A script that waits for a screenshot must not wait for ever.
  return Connection::open(
             std::bind_front(dial_with, first),
             {.hello = {name, password,
                        preferences_.language.empty() ? system_languages()
                                                      : std::vector{preferences_.language}},
              .key = *key,
              .reconnect = options.screenshot.empty() ? Reconnect::once_joined : Reconnect::never,
              .trust =
                  join_.is_hosted_here ? Trust() : std::bind_front(&ServerTrust::check, &*trust_),
              .assets = &assets_,
              .password_keys = std::make_shared<PasswordKeyCache>(
                  platform().is_page ? PasswordKeyCache::Mode::blocking
                                     : PasswordKeyCache::Mode::background),
              .follow = follow})
      .map([this](std::unique_ptr<Connection> opened) { connection_ = std::move(opened); });
}

Result<std::shared_ptr<Transport>> GameSession::dial(NetworkConditions conditions,
                                                     const std::shared_ptr<Dialer>& dialer) {
  auto made = dialer->dial();
  if (made) latest_dialer_ = dialer;
  if (!made || (conditions.delay == Time{} && conditions.loss == 0)) return made;
  return std::make_shared<NetworkSimulator>(*made, conditions, steady_now, std::random_device()());
}

Selection GameSession::selection(Time now) const {
  const auto context = context_of(connection_->client(), now);
  return context ? Selection{slot_count(*context), context->selected()} : Selection{};
}

bool GameSession::take(const Gesture& gesture, glm::ivec2 window, Time now) {
  if (inventory_ && !ui_.chat().typing() && inventory_->take(gesture, window, now)) {
    if (inventory_->typing()) ui_.let_go();
    return true;
  }
  return ui_.take(gesture, selection(now), now);
}

void GameSession::update(std::optional<Sticks> sticks, glm::ivec2 window, Time now) {
  Client& client = connection_->client();
  const Time elapsed = std::min(now - std::exchange(updated_at_, now).value_or(now), longest_step);
  preferences_.keys.follow_game(client.is_spectator() ? std::span<const ActionLook>()
                                                      : client.catalog().actions);
  if (sticks) {
    ui_.lean(*sticks, elapsed);
    if (inventory_ && inventory_->is_open()) inventory_->lean(sticks->aim, window, elapsed);
  } else {
    ui_.let_go();
  }
  if (const auto context = context_of(client, now))
    client.steer(ui_.steer(camera_above(*context, window), client.inputs_made()));
  connection_->update(now);
  client.ask_for_prompts();
  if (ui_.shows_scores()) client.ask_for_scores();
  if (ui_.shows_debug_overlay()) client.ping();
  follow_connection(now);
  inventory_->update(now);
  ui_.leave_to_windows(inventory_->is_open());
  exchange_chat(now);
}

void GameSession::follow_connection(Time now) {
  const Client& client = connection_->client();
  const std::pair edition{connection_->attempts(), client.new_catalogs()};
  if (!inventory_ || edition_.first != edition.first)
    inventory_.emplace(connection_->client(), preferences_.keys, key_cap);
  if (std::exchange(edition_, edition) != edition) {
    view_.reset();
    debug_overlay_ = {};
    if (audio_) audio_->forget_sounds();
  }
  const bool was_reconnecting = std::exchange(reconnecting_, connection_->reconnecting());
  if (reconnecting_ && !was_reconnecting) {
    say(fmt::format("{}; reconnecting to {}", connection_->reason(), form().server));
  } else if (was_reconnecting && !reconnecting_ && !connection_->ended()) {
    say(fmt::format("joined {} again", form().server));
  }
  if (joined_at_ || !context_of(client, now)) return;
  auto audio = Audio::open(client.catalog(), assets_);
  if (succeeded(audio)) audio_ = std::move(*audio);
  joined_at_ = now;
  say(fmt::format("joined {}", form().server));
}

void GameSession::exchange_chat(Time now) {
  Client& client = connection_->client();
  for (const std::string& text : ui_.take_unsent()) {
    if (const Result<> said = client.say(text); !said)
      ui_.chat().hear({.text = "Not sent: " + said.error()}, now);
  }
  for (const ChatLine& line : client.take_chat()) ui_.chat().hear(line, now);
}

std::optional<Wait> GameSession::awaited(Time now) const {
  const Client& client = connection_->client();
  const std::string whither = fmt::format("{}, as {}", form().server, form().name);
  if (!joined_at_) return Wait{"Connecting", "To " + whither};
  if (const Redirect* world = connection_->travelling_to())
    return Wait{"Travelling", "To " + world->world};
  if (connection_->reconnecting()) {
    return Wait{
        "Reconnecting",
        fmt::format("To {}. This goes on until you are back in.", whither),
        {fmt::format("Attempt {}. Cause: {}", connection_->retries(), connection_->reason())},
        true};
  }
  if (context_of(client, now) && client.silence() <= worrying_silence) return std::nullopt;
  return Wait{"Waiting for the server",
              fmt::format("Nothing has come from {} for {:.0f} s.", form().server,
                          to_seconds(client.silence())),
              {},
              true};
}

std::optional<Failure> GameSession::failure() const {
  if (!connection_->ended()) return std::nullopt;
  return Failure{joined_at_ ? "The game has ended" : "Could not join " + form().server,
                 connection_->reason(), connection_->client().wants_password(), trust_->change()};
}

std::vector<ActionStatus> GameSession::action_statuses(Time now) {
  const Client& client = connection_->client();
  preferences_.keys.follow_game(client.catalog().actions);
  std::vector<ActionStatus> statuses;
  for (std::size_t number = 0; number < client.catalog().actions.size(); ++number) {
    const ActionLook& action = client.catalog().actions[number];
    if (action.rule.cooldown_ticks == 0 && !action.rule.is_held) continue;
    statuses.push_back({ui_.key_for_game(number), action.label,
                        to_seconds(client.actions().cooldown_left(number, now)),
                        client.rate().seconds(action.rule.cooldown_ticks),
                        client.actions().is_active(number)});
  }
  return statuses;
}

void GameSession::draw(FrameCost last_frame, Time now, Frame& frame) {
  Client& client = connection_->client();
  const ViewContext context = context_of(client, now).value();
  if (!view_) {
    model_loader_.follow(client.catalog());
    view_.emplace(client.catalog(), &assets_, &model_loader_);
  }
  if (platform().is_page) model_loader_.catch_up();
  debug_overlay_.note(client.link(), client.received_bytes(), last_frame, now);
  ViewOptions view_options =
      ui_.view_options(slot_count(context), client.is_spectator(), client.catalog().button_hints);
  if (ui_.shows_scores()) view_options.scores = &client.scores();
  if (ui_.shows_debug_overlay()) view_options.debug_overlay = &debug_overlay_;

  view_->draw(context, client.take_cues(), view_options, frame);
  if (client.is_spectator() && assets_.bytes_missing() == 0) draw_replay_banner(context, frame);
  if (!inventory_->is_open() && !client.is_spectator())
    draw_action_bar(action_statuses(now), frame);
  inventory_->draw(view_->render_models(), now, frame);
  ui_.chat().draw(now, frame, inventory_->free_corner());
  if (audio_) {
    audio_->play(frame, static_cast<float>(preferences_.volume) / 100,
                 static_cast<float>(preferences_.music) / 100);
  }
  for (const std::string& warning : model_loader_.take_warnings()) say(warning);
  if (const std::string warning = assets_.take_warning(); !warning.empty()) say(warning);
}

}  // namespace patina
