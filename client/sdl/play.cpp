#include "client/sdl/play.hpp"

#include <algorithm>
#include <cstdio>
#include <thread>

#include "client/sdl/keys.hpp"
#include "client/sdl/renderer.hpp"
#include "client/sdl/speakers.hpp"
#include "client/sdl/window.hpp"
#include "client/view/game_view.hpp"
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
constexpr Time linger_time = 300ms;

void say(std::string_view sentence) {
  std::fputs(fmt::format("patina-client: {}\n", printable(sentence)).c_str(), stderr);
}

// From the start of one frame to the next. A graphics card is held back by the display's refresh,
// if that is slower. A processor that does the drawing is left a third of its time for other work.
Time frame_period(Time cost, bool software) {
  return software ? std::max<Time>(Time{1s} / 60, cost * 3 / 2) : Time{1s} / 240;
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
    const auto transport = EnetTransport::connect(options_.server);
    if (!transport) return fail("cannot join {}: {}", options_.server, transport.error());
    Client client(**transport, {.name = options_.name}, &assets_);
    Result<> outcome = stay(client, **transport);
    speakers_.reset();
    client.leave();
    (*transport)->linger(linger_time);
    return outcome;
  }

  // Ends by itself, as nobody may be there to close the window.
  void show_farewell(const std::string& reason) {
    const Time end = steady_now() + farewell_time;
    while (!desk_.quit && steady_now() < end) {
      const auto left = std::chrono::ceil<std::chrono::seconds>(end - steady_now());
      show({joined_at_ ? "The game has ended" : "Could not join", reason,
            fmt::format("Closing in {} s. Esc closes now.", left.count())});
      std::this_thread::sleep_for(notice_period);
      read_events(desk_, {}, steady_now());
    }
  }

 private:
  Result<> stay(Client& client, EnetTransport& transport) {
    Time frame_due = steady_now();
    while (true) {
      const Time now = steady_now();
      steer(client, now);
      if (desk_.quit && options_.screenshot.empty()) return {};
      if (desk_.quit) return fail("stopped before the screenshot was due");
      client.update(now);
      if (std::exchange(new_catalogs_, client.new_catalogs()) != client.new_catalogs())
        view_.reset();
      if (client.state() == Client::State::ended) {
        return fail("{} {}: {}", joined_at_ ? "left" : "cannot join", options_.server,
                    client.farewell());
      }

      if (now >= frame_due) {
        const bool in_game = compose(client, now);
        if (in_game && !options_.screenshot.empty() &&
            to_seconds(now - *joined_at_) >= options_.after_seconds) {
          renderer_.draw(frame_);
          return window_.save_png(options_.screenshot);
        }
        present();
        frame_due = now + frame_period(steady_now() - now, window_.software());
      }
      transport.wait(std::clamp(frame_due - steady_now(), Time{}, poll_period));
    }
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
  bool compose(Client& client, Time now) {
    frame_.start(window_.size());
    const auto sight = sight_of(client, now);
    if (!sight) {
      draw_notice(connecting(), frame_);
      return false;
    }
    if (!view_) {
      view_.emplace(client.catalog(), key_hints(client.catalog().type(sight->avatar.type).slots),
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
    if (speakers_) speakers_->play(frame_.noises);
    for (const std::string& complaint : view_->take_complaints()) say(complaint);
    if (const std::string complaint = assets_.take_complaint(); !complaint.empty()) say(complaint);
    return true;
  }

  [[nodiscard]] Announcement connecting() const {
    return {"Connecting", fmt::format("to {} as {}", options_.server, options_.name), "Esc quits."};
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
  std::uint32_t new_catalogs_ = 0;  // When the view was made.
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
