// A bot for Salvage. It knows only what its client is sent, and acts only through that client.
#pragma once

#include <deque>
#include <functional>
#include <string>

#include "common/space/path_finder.hpp"
#include "tests/support/actor.hpp"

namespace patina {

// Each call adds a step to its plan. Types are given by their ids.
class Scavenger {
 public:
  explicit Scavenger(Actor& player) : actor(player) {}

  void walk_to(const std::string& type, double within);
  void interact(const std::string& type);
  // The first button of a window that has this text, or this in its key.
  void click(const std::string& words);
  void wear(const std::string& type);
  // Up to so many of what is in the open container.
  void take(std::int64_t count);
  void put_away(const std::string& type);
  void ask(Request request);
  void wait_until_near(const std::string& type);

  // Once a tick. It fights whatever comes close, and else goes on with its plan.
  void update();
  [[nodiscard]] bool is_done() const { return plan_.empty(); }
  [[nodiscard]] std::size_t steps_left() const { return plan_.size(); }

  Actor& actor;

 private:
  [[nodiscard]] Vec2 place() const;
  [[nodiscard]] const Mirrored* nearest(const std::string& type) const;
  [[nodiscard]] EntityId carried(EntityId holder, const std::string& type) const;
  bool fight();
  bool approach(Vec2 goal, double within);
  // The step is over once it is granted. A refusal throws.
  void request(std::function<std::optional<Request>()> make);

  std::deque<std::function<bool()>> plan_;
  PathFinder paths_;
};

}  // namespace patina
