// Clients are served on several threads, and are sent the same as on one.

#include <gmock/gmock.h>

#include "client/bot/bot.hpp"
#include "server/session/fan_out.hpp"
#include "server/session/sessions.hpp"
#include "tests/support/scenario.hpp"

namespace patina {
namespace {

// Enough for three threads, and for a reload's new views to take two ticks.
constexpr std::size_t crowd_size = 3 * FanOut::least_sessions_per_thread;
static_assert(crowd_size > Sessions::renewals_per_second / 30 + 1);

// Bots that play on a lossy link. Anything else sent to one would soon change the whole game.
class ThreadedCrowd {
 public:
  ThreadedCrowd(ScenarioOptions options, int threads) : game(on(std::move(options), threads)) {
    for (std::size_t number = 0; number < crowd_size; ++number)
      players_.emplace_back(&game.connect({fmt::format("bot-{}", number)}), Bot(number));
  }

  void play(Time time) {
    for (Ticks left = game.simulation().rate().ticks(to_seconds(time)); left > 0; --left) {
      for (auto& [actor, bot] : players_) {
        const Input input = bot.decide(actor->client);
        actor->walk(input.move);
        actor->aim(input.aim.degrees());
        for (const Button button : {Button::use, Button::drop, Button::interact}) {
          if (input.pressed.has(button)) actor->tap(button);
        }
        if (auto request = bot.ask(actor->client))
          std::ignore = actor->client.request(std::move(*request));
      }
      game.step();
    }
  }

  // For each, how much it was sent and what it made of that.
  [[nodiscard]] std::vector<std::pair<std::uint64_t, std::uint64_t>> received() const {
    std::vector<std::pair<std::uint64_t, std::uint64_t>> all;
    for (const auto& [actor, bot] : players_) {
      EXPECT_EQ(actor->client.state(), Client::State::playing) << actor->client.farewell();
      all.emplace_back(actor->client.received_bytes(), actor->client.mirror().digest());
    }
    return all;
  }

  void come_to_rest() {
    for (auto& [actor, bot] : players_) actor->stop();
    game.run_until([this] {
      return std::ranges::all_of(
          players_, [this](const auto& player) { return game.in_sync(*player.first); });
    });
  }

  Scenario game;

 private:
  static ScenarioOptions on(ScenarioOptions options, int threads) {
    options.threads = threads;
    options.link = {.loss = 0.1, .delay = 40ms};
    options.audits = false;
    return options;
  }

  std::vector<std::pair<Actor*, Bot>> players_;
};

TEST(FanOut, SendsTheSameOnAnyNumberOfThreadsAlsoThroughAReload) {
  const auto received_on = [](int threads) {
    ThreadedCrowd crowd({.content = "[item.pebble]\nstack = 9"}, threads);
    for (int item = 0; item < 900; ++item)
      crowd.game.spawn(item % 3 == 0 ? "pebble" : "magnum",
                       {1.0 + item % 30 * 3, 1 + std::floor(item / 30.0) * 3});
    crowd.play(4s);
    crowd.game.edit("more.toml", "[item.shell]");
    crowd.game.value("reload");
    crowd.play(2s);
    auto received = crowd.received();
    crowd.come_to_rest();
    return received;
  };
  EXPECT_EQ(received_on(3), received_on(1));
}

TEST(FanOut, SendsTheSameOnHiddenLevels) {
  const auto received_on = [](int threads) {
    ThreadedCrowd crowd({.map = "dungeon"}, threads);
    crowd.play(4s);
    return crowd.received();
  };
  EXPECT_EQ(received_on(3), received_on(1));
}

}  // namespace
}  // namespace patina
