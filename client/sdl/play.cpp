#include "client/sdl/play.hpp"

#include <algorithm>
#include <cstdio>
#include <thread>

#include "client/core/connection.hpp"
#include "client/core/server_trust.hpp"
#include "client/core/user_folder.hpp"
#include "client/sdl/keys.hpp"
#include "client/sdl/renderer.hpp"
#include "client/sdl/speakers.hpp"
#include "client/sdl/window.hpp"
#include "client/view/game_view.hpp"
#include "client/view/readouts.hpp"
#include "common/net/enet_transport.hpp"
#include "common/steady_now.hpp"
#include "common/text.hpp"

namespace patina {
namespace {

using namespace std::chrono_literals;

// Controls and the network are served this often, however rarely a frame is drawn.
constexpr Time poll_period = 8ms;
constexpr Time notice_period = 100ms;
constexpr std::chrono::seconds farewell_time = 8s;
// A warning takes longer to read.
constexpr std::chrono::seconds warning_time = 60s;
// After this much silence, the player is no longer left with a picture that stands still.
constexpr Time worrying_silence = 3s;
constexpr Time linger_time = 300ms;

void say(std::string_view sentence) {
  std::fputs(fmt::format("patina-client: {}\n", printable(sentence)).c_str(), stderr);
}

// From the start of one frame to the next. A graphics card is held back by the display's refresh,
// if that is slower. A processor that does the drawing is left a third of its time for other work.
Time frame_period(Time cost, bool software) {
  return software ? std::max<Time>(Time{1s} / 60, cost * 3 / 2) : Time{1s} / 240;
}

Announcement changed_key_notice(std::string_view server, const ServerTrust::Change& change) {
  return {.title = "Warning: the server's key has changed",
          .detail = fmt::format("{} may have been set up anew, or someone may be posing as it. "
                                "Your key and password were not sent. If its operator confirms "
                                "the new key, start again with --trust-new-key.",
                                server),
          .small_print = {"Before: " + change.known.hex(), "Now: " + change.offered.hex()},
          .alarming = true};
}

class Visit {
 public:
  Visit(const PlayOptions& options, Window& window, Renderer& renderer)
      : options_(options),
        window_(window),
        renderer_(renderer),
        assets_(options.cache.empty() ? usual_cache_folder()
                                      : std::filesystem::path(options.cache)) {}

  Result<> run() {
    say(fmt::format("connecting to {} as {}", options_.server, options_.name));
    show(connecting());
    const auto connection = connect();
    if (!connection) return fail("cannot join {}: {}", options_.server, connection.error());
    Result<> outcome = stay(**connection);
    speakers_.reset();
    desk_.may_chat = false;
    (*connection)->leave();
    socket_->linger(linger_time);
    return outcome;
  }

  // Ends by itself, as nobody may be there to close the window.
  void show_farewell(const std::string& reason) {
    const auto change = trust_ ? trust_->change() : std::nullopt;
    Announcement notice =
        change ? changed_key_notice(options_.server, *change)
               : Announcement{joined_at_ ? "The game has ended" : "Could not join", reason};
    const Time end = steady_now() + (change ? warning_time : farewell_time);
    while (!desk_.quit && steady_now() < end) {
      const auto left = std::chrono::ceil<std::chrono::seconds>(end - steady_now());
      notice.way_on = fmt::format("Closing in {} s. Esc closes now.", left.count());
      show(notice);
      std::this_thread::sleep_for(notice_period);
      read_events(desk_, {}, steady_now());
    }
  }

 private:
  Result<std::unique_ptr<Connection>> connect() {
    const auto address = resolve_server(options_.server);
    PATINA_TRY(address);
    const auto keyring = Keyring::usual();
    PATINA_TRY(keyring);
    const auto key = keyring->player(options_.name);
    PATINA_TRY(key);
    const std::string host = options_.server.substr(0, options_.server.find(':'));
    trust_.emplace(*keyring, fmt::format("{}:{}", host, address->port), options_.trust_new_key);
    const auto dial = [this, server = *address] {
      return EnetTransport::connect(server).map([this](std::unique_ptr<EnetTransport> made) {
        return std::shared_ptr<Transport>(socket_ = std::move(made));
      });
    };
    // A script that waits for a screenshot must not wait for ever.
    return Connection::open(
        dial, {.hello = {options_.name, options_.password},
               .key = *key,
               .reconnect = options_.screenshot.empty() ? Reconnect::once_joined : Reconnect::never,
               .trust = std::bind_front(&ServerTrust::check, &*trust_),
               .assets = &assets_});
  }

  Result<> stay(Connection& connection) {
    Client& client = connection.client();
    Time frame_due = steady_now();
    while (true) {
      const Time now = steady_now();
      steer(client, now);
      if (desk_.quit && options_.screenshot.empty()) return {};
      if (desk_.quit) return fail("stopped before the screenshot was due");
      connection.update(now);
      follow(connection);
      exchange_chat(client, now);
      if (connection.ended()) {
        return fail("{} {}: {}", joined_at_ ? "left" : "cannot join", options_.server,
                    connection.reason());
      }

      if (now >= frame_due) {
        const bool in_game = compose(connection, now);
        desk_.may_chat = in_game;
        if (in_game && !options_.screenshot.empty() &&
            to_seconds(now - *joined_at_) >= options_.after_seconds) {
          renderer_.draw(frame_);
          return window_.save_png(options_.screenshot);
        }
        present();
        frame_due = now + frame_period(steady_now() - now, window_.software());
      }
      socket_->wait(std::clamp(frame_due - steady_now(), Time{}, poll_period));
    }
  }

  void follow(const Connection& connection) {
    const std::pair edition{connection.attempts(), connection.client().new_catalogs()};
    if (std::exchange(edition_, edition) != edition) view_.reset();
    const bool was_reconnecting = std::exchange(reconnecting_, connection.reconnecting());
    if (reconnecting_ && !was_reconnecting) {
      say(fmt::format("{}; reconnecting to {}", connection.reason(), options_.server));
    } else if (was_reconnecting && !reconnecting_ && !connection.ended()) {
      say(fmt::format("joined {} again", options_.server));
    }
  }

  void exchange_chat(Client& client, Time now) {
    for (const std::string& text : std::exchange(desk_.unsent, {})) {
      if (const Result<> said = client.say(text); !said)
        desk_.chat.hear({.text = "Not sent: " + said.error()}, now);
    }
    for (const ChatLine& line : client.take_chat()) desk_.chat.hear(line, now);
  }

  void steer(Client& client, Time now) {
    const auto sight = sight_of(client, now);
    if (!sight || !view_) {
      // What is tapped while connecting must not happen on arrival.
      read_events(desk_, {}, now);
      desk_.controls.forget_taps();
      return;
    }
    read_events(desk_, view_->selection(*sight, window_.size()), now);
    if (desk_.cursor) {
      const auto aim = camera_for(*sight, window_.size()).aim_at(*desk_.cursor);
      if (aim) desk_.controls.aim(*aim);
    }
    client.steer(desk_.controls.take(client.inputs_made()));
  }

  // Whether the frame shows the game.
  bool compose(Connection& connection, Time now) {
    Client& client = connection.client();
    frame_.start(window_.size());
    const auto sight = sight_of(client, now);
    if (!sight || connection.reconnecting() || client.silence() > worrying_silence) {
      draw_notice(joined_at_ ? interrupted(connection) : connecting(), frame_);
      return false;
    }
    if (!view_) {
      const std::vector<Hint> watching{{"Click", "next"}, {"Enter", "chat"}, {"Esc", "quit"}};
      view_.emplace(client.catalog(),
                    client.is_spectator()
                        ? watching
                        : key_hints(client.catalog().type(sight->avatar.type).slots),
                    &assets_);
      if (speakers_) speakers_->forget_sounds();
    }
    if (!joined_at_) {
      auto speakers = Speakers::open(client.catalog(), assets_);
      if (!speakers) say(speakers.error());
      if (speakers) speakers_ = std::move(*speakers);
      joined_at_ = now;
      say(fmt::format("joined {}", options_.server));
    }
    view_->draw(*sight, client.take_cues(), desk_.cursor, frame_);
    if (client.is_spectator() && assets_.bytes_missing() == 0) draw_replay_banner(*sight, frame_);
    desk_.chat.draw(now, frame_);
    if (speakers_) speakers_->play(frame_.noises);
    for (const std::string& complaint : view_->take_complaints()) say(complaint);
    if (const std::string complaint = assets_.take_complaint(); !complaint.empty()) say(complaint);
    return true;
  }

  [[nodiscard]] Announcement connecting() const {
    return {"Connecting", fmt::format("to {} as {}", options_.server, options_.name), "Esc quits."};
  }

  [[nodiscard]] Announcement interrupted(const Connection& connection) const {
    if (!connection.reconnecting()) {
      return {"Waiting for the server", options_.server + " is not answering.", "Esc quits."};
    }
    return {.title = "Reconnecting",
            .detail = fmt::format("to {} as {}", options_.server, options_.name),
            .way_on = fmt::format("Attempt {}. This goes on until you are back in. Esc quits.",
                                  connection.retries()),
            .small_print = {"Cause: " + connection.reason()}};
  }

  void show(const Announcement& notice) {
    frame_.start(window_.size());
    draw_notice(notice, frame_);
    present();
  }

  void present() {
    if (!window_.visible()) return;
    renderer_.draw(frame_);
    window_.present();
  }

  const PlayOptions& options_;
  Window& window_;
  Renderer& renderer_;
  Assets assets_;
  std::optional<ServerTrust> trust_;
  std::shared_ptr<EnetTransport> socket_;  // Of the latest attempt.
  // The attempt and its count of new catalogs, when the view was made.
  std::pair<std::uint64_t, std::uint32_t> edition_;
  bool reconnecting_ = false;
  Desk desk_;
  Frame frame_;
  std::optional<GameView> view_;
  std::unique_ptr<Speakers> speakers_;
  std::optional<Time> joined_at_;
};

template <class T>
bool succeeded(const Result<T>& result) {
  if (!result) say(result.error());
  return result.has_value();
}

}  // namespace

bool print_key(const std::string& name) {
  const auto key =
      Keyring::usual().and_then([&](const Keyring& keyring) { return keyring.player(name); });
  if (key) fmt::print("{}\n", key->public_key.hex());
  return succeeded(key);
}

bool play(const PlayOptions& options) {
  auto font = Font::open(options.font);
  if (!succeeded(font)) return false;
  const auto window =
      Window::open("Patina: " + options.name, {options.width, options.height}, options.antialias);
  if (!succeeded(window)) return false;
  auto renderer = Renderer::create(std::move(*font));
  if (!succeeded(renderer)) return false;

  Visit visit(options, **window, *renderer);
  const Result<> outcome = visit.run();
  if (succeeded(outcome)) return true;
  if (options.screenshot.empty()) visit.show_farewell(outcome.error());
  return false;
}

}  // namespace patina
