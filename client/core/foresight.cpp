#include "client/core/foresight.hpp"

#include <algorithm>
#include <utility>

namespace patina {
namespace {

// This long after the tick in which a use should have happened, the server's word counts again.
constexpr double belief_seconds = 0.2;
// The server gives up on a lost cue after this long.
constexpr double cue_seconds = 2;
constexpr double lead_pull = 0.2;

}  // namespace

Foresight::Foresight(const Catalog& catalog)
    : use_(catalog.key(Role::use_cue)),
      used_(catalog.key(Role::used)),
      ready_(catalog.key(Role::ready)),
      hands_ready_(catalog.key(Role::hands_ready)),
      selected_(catalog.key(Role::selected_slot)),
      inert_(catalog.key(Role::inert)),
      operating_(catalog.key(Role::operating)) {}

const Mirrored* Foresight::wielded(const Scene& scene) const {
  const Mirrored* avatar = scene.mirror.find(scene.avatar);
  if (avatar == nullptr || avatar->state.find(operating_) != nullptr) return nullptr;
  const Mirrored* item = scene.mirror.equipped_by(scene.avatar);
  return item != nullptr ? item : avatar;
}

void Foresight::note(const Input& input, Sequence number, const Scene& scene) {
  last_number_ = number;
  const Mirrored* avatar = scene.mirror.find(scene.avatar);
  if (avatar == nullptr || avatar->state.get<bool>(inert_)) return;
  Sent sent{number, scene.server_tick};
  if (input.select && *input.select != selected(*avatar) &&
      *input.select < scene.catalog.type(avatar->type).slots) {
    sent.select = input.select;
  }
  sent.busies_hands =
      sent.select || input.pressed.has(Button::drop) || input.pressed.has(Button::reload);
  sent_.push_back(sent);
  if (sent.select || input.pressed.has(Button::drop)) plan_.reset();
  if (input.pressed.has(Button::use) || input.held.has(Button::use)) {
    plan_use(input.pressed.has(Button::use), scene);
  }
}

void Foresight::plan_use(bool pressed, const Scene& scene) {
  const Mirrored* item = wielded(scene);
  if (item == nullptr || plan_ || std::ranges::any_of(sent_, &Sent::busies_hands)) return;
  const std::optional<UseHint>& hint = scene.catalog.type(item->type).use;
  if (!hint || (!pressed && !hint->automatic)) return;

  const double arrival = scene.server_tick + lead_.value_or(1);
  const Mirrored& avatar = *scene.mirror.find(scene.avatar);
  const double ready = std::max(state_of(*item).number(ready_), avatar.state.number(hands_ready_));
  const double patience = pressed ? scene.catalog.type(avatar.type).early_press_ticks : 0;
  if (ready - arrival < patience + 0.5) plan_ = {item->id, std::max(arrival, ready), hint->repeats};
}

void Foresight::advance(const Scene& scene, std::vector<Cue>& cues) {
  if (!plan_ || plan_->tick - (scene.server_tick + lead_.value_or(1)) >= 0.5) return;
  const Plan plan = *std::exchange(plan_, std::nullopt);
  const Mirrored* item = wielded(scene);
  if (item == nullptr || item->id != plan.item) return;
  // A record may have given the item another type since the plan was made.
  if (!scene.catalog.type(item->type).use) return;
  const UseHint& hint = *scene.catalog.type(item->type).use;
  const Bundle state = state_of(*item);
  if (!std::ranges::all_of(hint.needs, [&](const Gate& gate) { return gate.open(state); })) return;

  // The last cooldown shows what the item's conditions make of the type's.
  const double last_cooldown = state.number(ready_) - state.number(used_);
  const double cooldown = state.number(used_) > 0 ? last_cooldown : hint.cooldown_ticks;
  guesses_.push_back({item->id, item->type, last_number_, plan.tick, plan.tick + cooldown,
                      hint.spends,
                      std::max(state.get<std::int64_t>(hint.spends), std::int64_t{1}) - 1});
  cues.push_back({use_, scene.avatar, item->type});
  if (plan.repeats > 0) plan_ = {plan.item, plan.tick + hint.repeat_ticks, plan.repeats - 1};
}

void Foresight::hear(const DeltaHeader& header, const Scene& scene) {
  const auto tick = static_cast<double>(header.tick);
  for (; !sent_.empty() && sent_.front().number <= header.last_input; sent_.pop_front()) {
    if (sent_.front().number != header.last_input) continue;
    const double lead = tick - sent_.front().server_tick;
    lead_ = lead_ ? std::lerp(*lead_, lead, lead_pull) : lead;
  }
  const auto older_than = [&](const Guess& guess, double seconds) {
    return guess.input <= header.last_input && tick > guess.tick + seconds * scene.rate.per_second;
  };
  for (Guess& guess : guesses_) guess.believed = !older_than(guess, belief_seconds);
  std::erase_if(guesses_, [&](const Guess& guess) {
    return guess.matched ? !guess.believed : older_than(guess, cue_seconds);
  });
}

bool Foresight::take_as_shown(const Cue& cue, EntityId avatar) {
  if (cue.kind != use_ || cue.source != avatar) return false;
  const auto guess = std::ranges::find_if(
      guesses_, [&](const Guess& made) { return !made.matched && made.type == cue.type; });
  if (guess != guesses_.end()) return guess->matched = true;
  // The server was sooner than planned, and its cue stands for the planned use.
  if (plan_ && plan_->repeats-- == 0) plan_.reset();
  return false;
}

std::optional<Slot> Foresight::awaited_selection() const {
  const auto last = std::find_if(sent_.rbegin(), sent_.rend(),
                                 [](const Sent& sent) { return sent.select.has_value(); });
  return last != sent_.rend() ? last->select : std::nullopt;
}

Slot Foresight::selected(const Mirrored& avatar) const {
  return awaited_selection().value_or(static_cast<Slot>(avatar.state.get<std::int64_t>(selected_)));
}

const Mirrored* Foresight::in_hands(const Mirror& mirror, EntityId avatar) const {
  const auto slot = awaited_selection();
  if (!slot) return mirror.equipped_by(avatar);
  for (const Mirrored* item : mirror.carried_by(avatar)) {
    if (held(item->location)->slot == *slot) return item;
  }
  return nullptr;
}

const Foresight::Guess* Foresight::last_guess(EntityId item) const {
  const auto last = std::find_if(guesses_.rbegin(), guesses_.rend(),
                                 [&](const Guess& guess) { return guess.item == item; });
  return last != guesses_.rend() && last->believed && !last->matched ? &*last : nullptr;
}

Bundle Foresight::state_of(const Mirrored& item) const {
  Bundle state = item.state;
  const Guess* guess = last_guess(item.id);
  if (guess == nullptr) return state;
  state.set(used_, std::int64_t{std::llround(guess->tick)});
  state.set(ready_, std::int64_t{std::llround(guess->ready)});
  if (guess->spends != Key::none) {
    state.set(guess->spends, std::min(guess->left, state.get<std::int64_t>(guess->spends)));
  }
  return state;
}

}  // namespace patina
