// A saved and recorded server with default settings, in one process, whose clients come from any
// address. It keeps its log.
#pragma once

#include <list>
#include <map>
#include <optional>
#include <sstream>

#include <spdlog/sinks/ostream_sink.h>

#include "server/replay/playback.hpp"
#include "server/session/server.hpp"
#include "tests/saves/saved_game.hpp"
#include "tests/support/actor.hpp"

namespace patina {

using namespace std::chrono_literals;

class AddressedWire final : public Transport {
 public:
  explicit AddressedWire(Transport& inner) : inner_(inner) {}

  void poll(const Listener& listener) override { inner_.poll(listener); }
  void send(PeerId peer, Channel channel, std::string_view bytes) override {
    inner_.send(peer, channel, bytes);
  }
  void flush() override { inner_.flush(); }
  void close(PeerId peer) override { inner_.close(peer); }
  [[nodiscard]] std::size_t max_payload(PeerId peer) const override {
    return inner_.max_payload(peer);
  }
  [[nodiscard]] std::size_t queued_bytes(PeerId peer) const override {
    return inner_.queued_bytes(peer);
  }
  [[nodiscard]] std::string address(PeerId peer) const override {
    return hosts.at(raw(peer) - 1) + ":1";
  }

  std::vector<std::string> hosts;  // In the order in which they connected.

 private:
  Transport& inner_;
};

class OpenServer : public testing::Test {
 protected:
  static constexpr const char* home = "198.51.100.1";
  static constexpr const char* abroad = "203.0.113.9";

  OpenServer() {
    game.records = true;
    game.start();
  }
  ~OpenServer() override { spdlog::set_default_logger(usual_logger_); }

  void serve(const ServerOptions& options = {}) {
    server.emplace(*game.simulation, wire_, options);
    const auto logger =
        std::make_shared<spdlog::logger>("", std::make_shared<spdlog::sinks::ostream_sink_mt>(log));
    logger->set_pattern("%v");
    spdlog::set_default_logger(logger);
  }

  Actor& connect(const std::string& name, const std::string& host = home,
                 const KeyPair& key = KeyPair::random()) {
    wire_.hosts.push_back(host);
    return actors.emplace_back(network_.connect({}),
                               SecureClient::Options{.version = protocol_version, .key = key},
                               Hello{.name = name}, nullptr);
  }
  // Runs ticks until it plays, or has been refused.
  Actor& enter(Actor& actor) {
    while (!actor.ended() && actor.client.state() != Client::State::playing) step();
    step();
    return actor;
  }
  Actor& join(const std::string& name, const std::string& host = home,
              const KeyPair& key = KeyPair::random()) {
    return enter(connect(name, host, key));
  }

  void step(Ticks ticks = 1) {
    for (; ticks > 0; --ticks) {
      now += game.simulation->rate().time(1);
      network_.set_time(now);
      for (Actor& actor : actors) actor.update(now);
      server->tick(now);
      for (Actor& actor : actors) actor.update(now);
    }
  }

  [[nodiscard]] const World& world() const { return game.simulation->world(); }
  [[nodiscard]] std::string name_of(EntityId id) const {
    return game.run(fmt::format("get {} name", raw(id)));
  }
  void expect_to_replay() const {
    must(game.recorder->finish());
    must(must(Playback::open(game.recording(), {}))->run());
  }

 private:
  std::shared_ptr<spdlog::logger> usual_logger_ = spdlog::default_logger();
  LossyNetwork network_{1};
  AddressedWire wire_{network_.server()};

 protected:
  std::ostringstream log;
  SavedGame game;
  std::optional<Server> server;
  std::list<Actor> actors;
  Time now{};
};

}  // namespace patina
