// Action prediction: shows a player's own uses and changes of slot before the server has answered.
// It knows no rules: it compares the replicated ready ticks, and the catalog's hint. A wrong guess
// is taken back.
#pragma once

#include <deque>
#include <optional>
#include <vector>

#include "client/core/mirror.hpp"

namespace patina {

class Foresight {
 public:
  struct Scene {
    const Catalog& catalog;
    const Mirror& mirror;
    EntityId avatar{};
    TickRate rate{};
    double server_tick = 0;  // Of the newest delta that could have arrived by now.
  };

  Foresight() = default;
  explicit Foresight(const Catalog& catalog);

  // For each input, as it is made.
  void note(const Input& input, Sequence number, const Scene& scene);
  // Adds the cues of the uses that are due.
  void advance(const Scene& scene, std::vector<Cue>& cues);
  void hear(const DeltaHeader& header, const Scene& scene);
  // Whether this cue from the server was shown already. Each guess stands for one.
  bool take_as_shown(const Cue& cue, EntityId avatar);

  // These are the mirror's word, but for what the server has yet to answer.
  [[nodiscard]] Slot selected(const Mirrored& avatar) const;
  [[nodiscard]] const Mirrored* in_hands(const Mirror& mirror, EntityId avatar) const;
  [[nodiscard]] Bundle state_of(const Mirrored& item) const;

 private:
  struct Sent {
    Sequence number = 0;
    double server_tick = 0;
    std::optional<Slot> select{};
    bool busies_hands = false;
  };

  struct Plan {
    EntityId item{};
    double tick = 0;
    int repeats = 0;
  };

  struct Guess {
    EntityId item{};
    TypeId type{};
    Sequence input = 0;
    double tick = 0;
    double ready = 0;
    Key spends{};
    std::int64_t left = 0;  // Under that key, after this use.
    bool believed = true;
    bool matched = false;  // By a cue from the server.
  };

  [[nodiscard]] const Guess* last_guess(EntityId item) const;
  [[nodiscard]] std::optional<Slot> awaited_selection() const;
  // What the use key would use, if that can be foreseen: the held item, or else bare hands.
  [[nodiscard]] const Mirrored* wielded(const Scene& scene) const;
  void plan_use(bool pressed, const Scene& scene);

  Key use_{};
  Key used_{};
  Key ready_{};
  Key hands_ready_{};
  Key selected_{};
  Key inert_{};
  Key operating_{};

  std::deque<Sent> sent_;  // Not yet applied.
  Sequence last_number_ = 0;
  // How many ticks after the newest delta an input made now will be applied.
  std::optional<double> lead_;
  std::optional<Plan> plan_;
  std::vector<Guess> guesses_;
};

}  // namespace patina
