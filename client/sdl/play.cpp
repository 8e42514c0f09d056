#include "client/sdl/play.hpp"

#include <algorithm>
#include <thread>

#include "client/platform/hosted_server.hpp"
#include "client/platform/server_finder.hpp"
#include "client/platform/system.hpp"
#include "client/sdl/devices.hpp"
#include "client/sdl/frame_log.hpp"
#include "client/sdl/game_session.hpp"
#include "client/sdl/renderer.hpp"
#include "client/sdl/say.hpp"
#include "client/sdl/window.hpp"
#include "client/view/hud/panel.hpp"
#include "client/view/scene/backdrop.hpp"
#include "common/os/file_system.hpp"
#include "common/steady_now.hpp"

namespace patina {
namespace {

using namespace std::chrono_literals;
using Screen = Menus::Screen;

// Controls and the network are served this often, however rarely a frame is drawn.
constexpr Time poll_period = 8ms;
constexpr Time menu_period = 33ms;
// A client that a command sent to a server closes so long after a failure, unless someone is there.
constexpr Time farewell_time = 15s;
// A warning takes longer to read.
constexpr Time warning_time = 60s;

// From the start of one frame to the next. A graphics card is held back by the display's refresh,
// if that is slower. A processor that does the drawing is left a third of its time for other work.
Time frame_period(Time cost, bool software) {
  return software ? std::max<Time>(Time{1s} / 60, cost * 3 / 2) : Time{1s} / 240;
}

std::string player_name(const PlayOptions& options, const Preferences& preferences) {
  if (!options.name.empty()) return options.name;
  if (!preferences.name.empty()) return preferences.name;
  const std::string user = login_name();
  return platform().is_page || check_name(user) ? user : "player";
}

// So that a fault's cause fits on the screen.
std::string without_folder(std::string words) {
  const std::string folder = (user_folder(UserFolder::config) / "").string();
  if (const std::size_t at = words.find(folder); at != std::string::npos)
    words.erase(at, folder.size());
  return words;
}

StartScreen start_screen() {
  const char* why_not = platform().why_it_cannot_host;
  return {.is_page = platform().is_page, .why_it_cannot_host = why_not != nullptr ? why_not : ""};
}

std::vector<ListedServer> listed(const std::vector<FoundServer>& found) {
  std::vector<ListedServer> servers;
  servers.reserve(found.size());
  for (const auto& [address, info, round_trip] : found)
    servers.push_back({address, describe_server(info, round_trip)});
  return servers;
}

class App final : public Play {
 public:
  App(PlayOptions options, std::unique_ptr<Window> window, Renderer renderer, Font measure)
      : options_(std::move(options)),
        window_(std::move(window)),
        renderer_(std::move(renderer)),
        measure_(std::move(measure)),
        assets_(options_.cache.empty() ? user_folder(UserFolder::cache)
                                       : path_from_utf8(options_.cache)) {
    frame_.text_width = std::bind_front(&Font::width_of, &measure_);
    for (const std::string& fault : folder_.faults()) say(fault);
    if (!folder_.faults().empty()) menus_.warn(without_folder(folder_.faults().front()));
    preferences_.fullscreen = saved_.fullscreen = preferences_.fullscreen || options_.fullscreen;
    unattended_ = !(options_.name + options_.screenshot).empty() ||
                  (!options_.server.empty() && !platform().is_page);
    // The name that faulty settings give may be another character's.
    if (!folder_.faults().empty() && (options_.name + options_.screenshot).empty())
      unattended_ = false;
    unattended_ ? menus_.join(options_.trust_new_key) : menus_.show_start(folder_.recent());
  }

  bool run() override {
    while (!quit_) {
      turn(true);
      sleep(std::clamp(frame_due_ - steady_now(), Time{}, poll_period));
    }
    if (options_.stats) fmt::print("{}\n", log_.summary());
    return !failed_;
  }

  void turn(bool may_draw) override {
    const Time now = steady_now();
    const Time cpu_at_start = cpu_time();
    for (const Gesture& gesture : devices_.read(window_->pixels_per_point())) take(gesture, now);
    if (const auto action = menus_.take_action())
      std::visit([this](auto& body) { perform(body); }, *action);
    if (hosted_) follow_hosted();
    if (session_) follow_session(now);
    follow_finder();
    count_down(now);
    follow_preferences();
    if (may_draw && now >= frame_due_ && !quit_) {
      draw(now, cpu_at_start);
      frame_due_ = now + std::max(frame_period(steady_now() - now, window_->software()),
                                  session_ ? Time{} : menu_period);
    }
  }

 private:
  void sleep(Time limit) {
    if (session_) return session_->sleep(limit);
    finder_ ? finder_->serve(limit) : std::this_thread::sleep_for(limit);
  }

  void follow_finder() {
    if (menus_.screen() != Screen::start) return finder_.reset();
    if (!finder_) finder_ = ServerFinder::start(folder_.recent(), options_.searches_nearby);
    if (finder_) menus_.list_servers(listed(finder_->found()));
  }

  [[nodiscard]] bool playing() const { return session_ && menus_.screen() == Screen::none; }
  bool typing() { return playing() ? session_->typing() : menus_.typing(); }

  void take(const Gesture& gesture, Time now) {
    if (gesture.kind == Gesture::Kind::quit) return perform(menu_action::Quit{});
    const bool pressed = gesture.kind == Gesture::Kind::press;
    if (pressed && closes_at_) unattended_ = false;
    const bool is_text = (gesture.name.size() == 1 || gesture.name == "Space") && typing();
    const bool is_wanted = gesture.meaning != Meaning::none && (!playing() || typing());
    if (pressed && !is_text && !is_wanted && !menus_.listening() &&
        preferences_.keys.action_of(gesture.name) == Action::fullscreen) {
      preferences_.fullscreen = !preferences_.fullscreen;
    } else if (!playing()) {
      menus_.take(gesture, window_->size());
    } else if (!session_->take(gesture, window_->size(), now)) {
      menus_.show_pause();
    }
  }

  [[nodiscard]] std::string describe_game() const {
    const Form& form = session_->form();
    if (!hosted_) return fmt::format("You are {}, on {}.", form.name, form.server);
    return fmt::format("You are the host. Others join {}{}.",
                       hosted_->open_to_network() ? "this computer's address, on UDP port "
                                                  : "from this computer, at 127.0.0.1:",
                       hosted_->port());
  }

  void perform(const menu_action::Join& join) {
    const auto& [name, server, password] = join.form;
    failed_ = false;
    say(fmt::format("connecting to {} as {}", server, name));
    // Looking a name up may take a while.
    menus_.show_wait(Wait{"Connecting", fmt::format("To {}, as {}", server, name)});
    draw(steady_now(), cpu_time());
    auto session = GameSession::begin(join, options_, preferences_, assets_);
    if (!session)
      return give_up("cannot join " + server, {"Could not join " + server, session.error()});
    session_ = std::move(*session);
    menus_.describe_game(describe_game());
  }

  void perform(const menu_action::Host& host) {
    failed_ = false;
    menus_.show_wait(Wait{"Starting the server"});
    const std::filesystem::path folder = user_folder(UserFolder::data);
    auto server =
        folder.empty()
            ? fail("there is no folder for the world: set HOME to an absolute path")
            : HostedServer::start({folder / "hosted", host.form.password, host.open_to_network});
    if (!server) return give_up("cannot host", {"Could not host", server.error()});
    hosted_ = std::move(*server);
    host_form_ = host.form;
  }

  void perform(const menu_action::Leave& /*leave*/) {
    if (!options_.screenshot.empty()) return perform(menu_action::Quit{});
    end_game();
    failed_ = unattended_ = false;
    menus_.show_start(folder_.recent());
  }

  // The key is made if there is none, so that what is exported is the one that will be used.
  void perform(const menu_action::MoveKey& move) {
    const Result<> done = Keyring::usual().and_then([&](const Keyring& keyring) -> Result<> {
      if (move.is_export) PATINA_TRY(keyring.player(move.name));
      (move.is_export ? export_key_file : import_key_file)(keyring.player_file(move.name));
      return {};
    });
    menus_.warn(done ? "" : done.error());
  }

  void perform(const menu_action::Quit& /*quit*/) {
    quit_ = !platform().is_page;
    if (options_.screenshot.empty()) return;
    say("stopped before the screenshot was due");
    failed_ = true;
  }

  void follow_hosted() {
    if (const Result<> running = hosted_->follow(); !running)
      return give_up("cannot host", {"Could not host", running.error()});
    if (session_ || hosted_->port() == 0) return;
    host_form_.server = fmt::format("127.0.0.1:{}", hosted_->port());
    perform(menu_action::Join{.form = host_form_, .is_hosted_here = true});
  }

  void follow_session(Time now) {
    const bool had_joined = session_->joined_at().has_value();
    session_->update(playing() ? std::optional(devices_.sticks()) : std::nullopt, window_->size(),
                     now);
    const std::string& server = session_->form().server;
    if (auto failure = session_->failure())
      return give_up((had_joined ? "left " : "cannot join ") + server, std::move(*failure));
    if (!had_joined && session_->joined_at() && !hosted_ && options_.screenshot.empty())
      succeeded(folder_.note_joined(server));
    menus_.show_wait(session_->awaited(now));
    if (!session_->game_title().empty())
      window_->set_title(session_->game_title() + ": " + session_->form().name);
  }

  void give_up(const std::string& what, Failure failure) {
    say(fmt::format("{}: {}{}", what, failure.reason,
                    failure.wants_password ? " (--password gives one)" : ""));
    end_game();
    failed_ = true;
    quit_ = quit_ || !options_.screenshot.empty();
    closes_at_ = steady_now() + (failure.changed_key ? warning_time : farewell_time);
    menus_.show_failure(std::move(failure));
  }

  void end_game() {
    session_.reset();
    window_->set_title("Patina");
    hosted_.reset();
  }

  void count_down(Time now) {
    if (!unattended_ || platform().is_page || menus_.screen() != Screen::failure)
      closes_at_.reset();
    const auto left = std::chrono::ceil<std::chrono::seconds>(closes_at_.value_or(now) - now);
    menus_.count_down(
        closes_at_ ? fmt::format("Closing in {} s, unless you press a key.", left.count()) : "");
    if (closes_at_ && now >= *closes_at_) quit_ = true;
  }

  void follow_preferences() {
    Devices::set_typing(typing());
    Devices::hold_mouse(playing() && session_->ui().holds_mouse() && options_.screenshot.empty());
    window_->set_fullscreen(preferences_.fullscreen);
    // A name is saved once it has been typed.
    if (preferences_ == saved_ || (menus_.typing() && !quit_)) return;
    const Result<> saved = folder_.save(std::exchange(saved_, preferences_), preferences_);
    if (!saved) say("the settings are not saved: " + saved.error());
    menus_.warn(saved ? "" : "Not saved: " + without_folder(saved.error()));
  }

  void draw(Time now, Time cpu_at_start) {
    frame_.start(window_->size());
    const bool in_game = session_ && !session_->awaited(now);
    in_game ? session_->draw(cost_, now, frame_) : draw_backdrop(frame_);
    menus_.draw(frame_);
    if (frame_.typing_in) Devices::place_candidates(*frame_.typing_in, window_->pixels_per_point());
    cost_.cpu = cpu_time() - cpu_at_start;
    const bool shoots = in_game && !options_.screenshot.empty() &&
                        to_seconds(now - *session_->joined_at()) >= options_.after_seconds;
    if (!window_->visible() && !shoots) return;
    cost_.draw_calls = renderer_.draw(frame_);
    if (in_game && options_.stats) log_.note(cost_, session_->items_in_view());
    if (!shoots) return window_->present();
    failed_ = !succeeded(window_->save_png(options_.screenshot));
    quit_ = true;
  }

  PlayOptions options_;
  std::unique_ptr<Window> window_;
  Renderer renderer_;
  Font measure_;
  Assets assets_;
  Devices devices_;
  PreferenceFolder folder_{user_folder(UserFolder::config), input_named};
  Preferences preferences_ = folder_.load();
  Preferences saved_ = preferences_;
  Menus menus_{preferences_,
               key_cap,
               {player_name(options_, preferences_), options_.server, options_.password},
               start_screen()};
  std::unique_ptr<ServerFinder> finder_;
  std::unique_ptr<HostedServer> hosted_;
  Form host_form_;
  std::unique_ptr<GameSession> session_;
  Frame frame_;
  Time frame_due_{};
  FrameCost cost_;
  FrameLog log_;
  bool unattended_ = false;
  std::optional<Time> closes_at_;
  bool failed_ = false;
  bool quit_ = false;
};

}  // namespace

bool print_key(const PlayOptions& options) {
  PreferenceFolder folder(user_folder(UserFolder::config), input_named);
  const std::string name = player_name(options, folder.load());
  if (options.name.empty() && !folder.faults().empty()) {
    say("give --name, or mend " + folder.faults().front());
    return false;
  }
  const auto key =
      Keyring::usual().and_then([&](const Keyring& keyring) { return keyring.player(name); });
  if (key) fmt::print("{}\n", key->public_key.hex());
  return succeeded(key);
}

std::unique_ptr<Play> Play::open(PlayOptions options) {
  const auto is_there = [](const auto& result) {
    if (!succeeded(result)) show_fatal_error(capitalised(result.error()) + ".");
    return result.has_value();
  };
  auto font = Font::open(options.font);
  auto measure = Font::open(options.font);
  if (!is_there(font) || !is_there(measure)) return nullptr;
  auto window = Window::open("Patina", {options.width, options.height}, options.antialias);
  if (!is_there(window)) return nullptr;
  auto renderer = Renderer::create(std::move(*font));
  if (!is_there(renderer)) return nullptr;
  return std::make_unique<App>(std::move(options), std::move(*window), std::move(*renderer),
                               std::move(*measure));
}

}  // namespace patina
