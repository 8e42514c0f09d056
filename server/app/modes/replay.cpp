#include "server/app/modes/replay.hpp"

#include "common/steady_now.hpp"
#include "server/app/io/signals.hpp"
#include "server/app/listeners.hpp"
#include "server/app/loop/pacer.hpp"
#include "server/app/modes/offline.hpp"
#include "server/replay/playback.hpp"

namespace patina {
namespace {

Result<> report(const Playback& playback) {
  return print_line(
      fmt::format("{} ticks replayed, and every hash agrees.{}", playback.ticks(),
                  playback.is_whole() ? "" : " The recording is cut off there, as by a crash."));
}

// False at the end.
Result<bool> show_a_tick(Playback& playback, Server& server) {
  Result<bool> goes_on = playback.prepare();
  if (!goes_on || !*goes_on) return goes_on;
  server.show([&] { goes_on = playback.step().map([] { return true; }); });
  server.replicate();
  return goes_on;
}

// False if a signal came first.
Result<bool> show_all(Playback& playback, Server& server) {
  Pacer pacer(playback.simulation().rate(), steady_now());
  while (!sleep_unless_stopped(pacer.deadline() - steady_now())) {
    const Time now = steady_now();
    pacer.begin_tick(now);
    server.receive(now);
    for (bool due = server.players() > 0 || !server.has_someone_to_watch(); due;
         due = !server.has_someone_to_watch() && steady_now() < pacer.deadline()) {
      const auto goes_on = show_a_tick(playback, server);
      PATINA_TRY(goes_on);
      if (!*goes_on) return true;
    }
    server.flush();
  }
  return false;
}

Result<> serve(Playback& playback, const Settings& settings) {
  const auto ports = GamePorts::open(settings);
  PATINA_TRY(ports);
  auto auth = load_auth_config(settings);
  PATINA_TRY(auth);
  Server server(playback.simulation(), (*ports)->transport(), settings.server, std::move(*auth));
  (*ports)->announce(playback.simulation(), server);
  const Result<bool> ended = show_all(playback, server);
  server.shut_down(ended ? "the replay has ended" : ended.error(), false);
  (*ports)->linger();
  PATINA_TRY(ended);
  return *ended ? report(playback) : Result<>();
}

Result<> use_recording(const std::string& file, const Settings& settings,
                       const std::function<Result<>(Playback&)>& use) {
  return with_playback(file, settings.sim, use).map_error([&](const std::string& why) {
    return fmt::format("{}: {}", file, why);
  });
}

}  // namespace

Result<> check_replay(const std::string& file, const Settings& settings) {
  return use_recording(file, settings, [](Playback& playback) {
    return playback.run().and_then([&] { return report(playback); });
  });
}

Result<> serve_replay(const std::string& file, const Settings& settings) {
  return use_recording(file, settings,
                       [&](Playback& playback) { return serve(playback, settings); });
}

}  // namespace patina
