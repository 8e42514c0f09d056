#include "tests/process/live_game.hpp"

#include <stdexcept>
#include <thread>
#include <utility>

#include "common/steady_now.hpp"

namespace patina {
namespace {

Launch on_test_map(Launch launch) {
  launch.arguments.insert(launch.arguments.begin(), {"--pack", "test", "--map", "empty"});
  return launch;
}

}  // namespace

Player::Player(std::string_view server, const Hello& hello, std::uint16_t version,
               const KeyPair& key)
    : wire(EnetTransport::connect(server).value()),
      transport(*wire, {.version = version, .key = key, .password = hello.password}),
      client(transport, hello) {}

double Player::sees(EntityId entity, std::string_view key) const {
  const Mirrored* seen = client.mirror().find(entity);
  return seen != nullptr ? seen->state.number(client.catalog().key(key)) : 0;
}

bool Player::sees_on_ground(EntityId item) const {
  const Mirrored* seen = client.mirror().find(item);
  return seen != nullptr && std::holds_alternative<Ground>(seen->location);
}

bool Player::sees_in_hands(EntityId item, const Player& holder) const {
  const Mirrored* seen = client.mirror().equipped_by(holder.client.avatar());
  return seen != nullptr && seen->id == item;
}

void Player::tap(Button button) { client.steer({.pressed = {raw(button)}}); }

void play_until(std::list<Player>& players, const std::function<bool()>& condition) {
  const Time deadline = steady_now() + patience;
  while (!condition()) {
    if (steady_now() > deadline) {
      std::string farewells;
      for (const Player& player : players) farewells += "\n  " + player.client.farewell();
      throw std::runtime_error("the condition never held; the players were told:" + farewells);
    }
    std::this_thread::sleep_for(std::chrono::milliseconds{2});
    for (Player& player : players) player.client.update(steady_now());
  }
}

LiveGame::LiveGame(Launch launch) : server(on_test_map(std::move(launch))) {}

Player& LiveGame::join(const Hello& hello, std::uint16_t version) {
  Player& player = players_.emplace_back(server.address(), hello, version);
  until([&] { return player.client.state() == Client::State::playing || player.ended(); });
  return player;
}

Player& LiveGame::join(const std::string& name, Vec2 at) {
  Player& player = join(Hello{.name = name});
  if (player.ended()) throw std::runtime_error(name + " was told: " + player.client.farewell());
  server.value(fmt::format("teleport {} {} {}", raw(player.client.avatar()), at.x, at.y));
  return player;
}

EntityId LiveGame::spawn(std::string_view type, Vec2 at) {
  return EntityId{std::stoull(server.value(fmt::format("spawn {} {} {}", type, at.x, at.y)))};
}

EntityId LiveGame::give(const Player& player, std::string_view type) {
  return EntityId{
      std::stoull(server.value(fmt::format("give {} {}", raw(player.client.avatar()), type)))};
}

std::string LiveGame::get(EntityId entity, std::string_view field) {
  return server.value(fmt::format("get {} {}", raw(entity), field));
}

}  // namespace patina
