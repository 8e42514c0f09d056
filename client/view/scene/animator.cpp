#include "client/view/scene/animator.hpp"

#include <algorithm>

#include <glm/gtc/constants.hpp>

#include "client/view/scene/terrain.hpp"

namespace patina {
namespace {

constexpr double fastest_walk = 100;  // More is a teleport.
constexpr double smoothing_seconds = 0.07;
constexpr float least_pace = 0.12F;
constexpr float running_pace = 1.25F;
constexpr float usual_run_pace = 1.5F;
constexpr float most_hip_turn = 0.4F * glm::pi<float>();
constexpr float backward_from = 0.62F * glm::pi<float>();
constexpr float stride_cycle_heights = 1.5F;
constexpr float gesture_fade_in_seconds = 0.05F;
constexpr std::size_t max_gestures = 2;

float toward(float value, float target, float step) {
  return std::clamp(target, value - step, value + step);
}

float within_a_cycle(float share) { return share - std::floor(share); }

std::optional<std::size_t> choose_clip(const Rig& rig, const Bundle& state, bool is_inert,
                                       float pace) {
  if (const auto death = rig.find_clip(rig_roles::death); death && is_inert) return death;
  const auto gated = std::ranges::find_if(
      rig.clips(), [&](const ClipBinding& clip) { return clip.when && clip.when->open(state); });
  if (gated != rig.clips().end()) return static_cast<std::size_t>(gated - rig.clips().begin());
  const auto walk = rig.find_clip(rig_roles::walk);
  const auto run = rig.find_clip(rig_roles::run);
  if (run && pace != 0 && (!walk || pace > running_pace)) return run;
  return walk && pace != 0 ? walk : rig.find_clip(rig_roles::idle);
}

// How fast a clip plays.
float rate_of(const Rig& rig, std::string_view role, float pace) {
  if (role == rig_roles::walk) return pace;
  if (role != rig_roles::run) return 1;
  return rig.find_clip(rig_roles::walk) ? pace / usual_run_pace : pace;
}

}  // namespace

void Animator::advance(const ViewContext& context, std::span<const Cue> cues) {
  std::erase_if(states_, [](auto& entry) { return !entry.second.was_drawn; });
  for (auto& [id, state] : states_) state.was_drawn = false;
  for (const Cue& cue : cues) {
    const Effect* effect = context.catalog.effect(cue.type, cue.kind);
    if (effect == nullptr) continue;
    if (effect->leaves_body && cue.place) {
      if (bodies_.size() == max_bodies) bodies_.erase(bodies_.begin());
      bodies_.push_back({cue.type, to_ground(*cue.place), context.seconds});
    }
    const auto found = states_.find(cue.source);
    if (found != states_.end())
      found->second.gestures.push_back({cue.kind, effect->clip, context.seconds});
  }
}

Animator::Gait Animator::follow_walk(const Seen& thing, double now, State& state) {
  const double seconds = state.is_new ? 0 : now - state.seconds;
  const Vec2 step = thing.ground.at - std::exchange(state.at, thing.ground.at);
  state.seconds = now;
  if (seconds > 0 && length(step) < fastest_walk * seconds)
    state.velocity =
        lerp(state.velocity, step * (1 / seconds), 1 - std::exp(-seconds / smoothing_seconds));

  const auto speed = static_cast<float>(length(state.velocity));
  Gait gait{static_cast<float>(seconds), speed / std::max(thing.look->walk_speed, 0.1F)};
  const Vec2 facing = thing.ground.facing.direction();
  const Vec2 heading =
      speed > 0 ? rotated(normalised(state.velocity), {facing.x, -facing.y}) : Vec2{1, 0};
  const float cycle_metres = stride_cycle_heights * std::max(thing.render_model->high().z, 0.2F);
  state.steps = within_a_cycle(state.steps + gait.seconds * speed / cycle_metres);
  posture_.stride_heading = {heading.x, heading.y};
  posture_.stride = gait.pace < 0.01F ? 0
                                      : std::sin(2 * glm::pi<float>() * state.steps) *
                                            std::min(2 * gait.pace, 1.F);

  auto turn = static_cast<float>(std::atan2(heading.y, heading.x));
  if (gait.pace < least_pace) gait.pace = turn = 0;
  if (std::abs(turn) > backward_from) {
    turn -= std::copysign(glm::pi<float>(), turn);
    gait.pace = -gait.pace;
  }
  state.hip_radians = toward(state.hip_radians, std::clamp(turn, -most_hip_turn, most_hip_turn),
                             gait.seconds / fade_seconds * most_hip_turn);
  posture_.hip_radians = state.hip_radians;
  return gait;
}

// Whatever the weights lack of 1 is left to the pose at rest.
void Animator::add_base_layers(const Seen& thing, const ViewContext& context, Gait gait,
                               State& state) {
  const Rig& rig = *state.rig;
  const Bundle& fields = thing.entity->state;
  const auto chosen =
      choose_clip(rig, fields, fields.get<bool>(context.catalog.key(Role::inert)), gait.pace);
  float total = 0;
  for (std::size_t number = 0; number < state.tracks.size(); ++number) {
    auto& [weight, share] = state.tracks[number];
    const ClipBinding& clip = rig.clips()[number];
    // What has happened out of sight is over, and a crowd is out of step.
    if (state.is_new) {
      weight = number == chosen ? 1 : 0;
      share = clip.loops ? static_cast<float>(scramble(raw(thing.entity->id)) % 64) / 64 : 1;
    } else if (weight == 0) {
      share = 0;
    }
    weight = toward(weight, number == chosen ? 1 : 0, gait.seconds / fade_seconds);
    share += gait.seconds * rate_of(rig, clip.role, gait.pace) / rig.seconds_of(number);
    share = clip.loops ? within_a_cycle(share) : std::clamp(share, 0.F, 1.F);
    total += weight;
  }
  float so_far = std::max(1 - total, 0.F);
  for (std::size_t number = 0; number < state.tracks.size(); ++number) {
    const auto [weight, share] = state.tracks[number];
    if (weight > 0)
      posture_.layers.push_back({rig.clips()[number].role, share, weight / (so_far += weight)});
  }
}

void Animator::add_stance(const Seen& thing, const ViewContext& context, Gait gait, State& state) {
  const Mirrored* item = context.in_hands_of(*thing.entity);
  const std::string_view wanted =
      item != nullptr ? std::string_view(context.catalog.type(item->type).stance) : "";
  auto& [weight, share] = state.stance;
  if (weight == 0) state.stance_role = wanted;
  const auto clip = state.rig->find_clip(state.stance_role);
  weight = toward(weight, clip && wanted == state.stance_role ? 1 : 0,
                  state.is_new ? 1 : gait.seconds / fade_seconds);
  if (!clip) return;
  share = within_a_cycle(share + gait.seconds / state.rig->seconds_of(*clip));
  posture_.layers.push_back({state.stance_role, share, weight, true});
}

// The legs go on walking.
void Animator::add_gestures(double now, Gait gait, State& state) {
  const Rig& rig = *state.rig;
  const auto clip_of = [&](const Gesture& gesture) -> std::optional<std::size_t> {
    if (const auto named = rig.find_clip(gesture.role)) return named;
    const auto own = std::ranges::find(rig.clips(), gesture.cue, &ClipBinding::cue);
    if (own == rig.clips().end()) return std::nullopt;
    return static_cast<std::size_t>(own - rig.clips().begin());
  };
  std::erase_if(state.gestures, [&](const Gesture& gesture) {
    const auto clip = clip_of(gesture);
    return !clip || now - gesture.start >= rig.seconds_of(*clip);
  });
  if (state.gestures.size() > max_gestures)
    state.gestures.erase(state.gestures.begin(), state.gestures.end() - max_gestures);
  const float standing = 1 - std::min(2 * std::abs(gait.pace), 1.F);
  for (const Gesture& gesture : state.gestures) {
    const std::size_t clip = clip_of(gesture).value_or(0);
    const float seconds = rig.seconds_of(clip);
    const auto age = static_cast<float>(now - gesture.start);
    const float weight = std::min({age / gesture_fade_in_seconds,
                                   (seconds - age) / std::min(fade_seconds, seconds / 3), 1.F});
    posture_.layers.push_back({rig.clips()[clip].role, age / seconds, weight * standing});
    posture_.layers.push_back({rig.clips()[clip].role, age / seconds, weight, true});
  }
}

Posture& Animator::posture_of(const Seen& thing, const ViewContext& context) {
  State& state = states_[thing.entity->id];
  posture_.layers.clear();
  posture_.joints.clear();
  const Gait gait = follow_walk(thing, context.seconds, state);
  const Rig* rig = thing.render_model->leading_rig(thing.entity->state);
  if (std::exchange(state.rig, rig) != rig ||
      (rig != nullptr && state.tracks.size() != rig->clips().size())) {
    state.is_new = true;
    state.tracks.assign(rig != nullptr ? rig->clips().size() : 0, {});
  }
  if (rig == nullptr || thing.entity->state.get<bool>(context.catalog.key(Role::inert)))
    state.gestures.clear();
  if (rig != nullptr) {
    add_base_layers(thing, context, gait, state);
    add_stance(thing, context, gait, state);
    add_gestures(context.seconds, gait, state);
  }
  state.is_new = false;
  state.was_drawn = true;
  return posture_;
}

void Animator::draw_bodies(const ViewContext& context, const VisibleSet& visible,
                           const RenderModels& render_models, Solids& solids) {
  std::erase_if(bodies_, [&](const Body& body) {
    const RenderModel& model = render_models.of(body.type).ground;
    const Bundle& state = context.catalog.type(body.type).initial;
    const Rig* rig = model.leading_rig(state);
    const auto clip = rig != nullptr ? rig->find_clip(rig_roles::death) : std::nullopt;
    if (!clip) return true;
    const auto age = static_cast<float>(context.seconds - body.start);
    const float seconds_left = rig->seconds_of(*clip) + static_cast<float>(body_seconds) - age;
    if (const auto base = height_of(body.place.floor, visible.own.floor);
        base && seconds_left > 0) {
      const float sunk = std::max(1 - seconds_left, 0.F) * model.high().z / 2;
      posture_ = {{{rig_roles::idle},
                   {rig_roles::death, std::min(age / rig->seconds_of(*clip), 1.F),
                    std::min(age / fade_seconds, 1.F)}}};
      model.draw(placed({body.place.at.x, body.place.at.y, *base - sunk},
                        static_cast<float>(body.place.facing.radians())),
                 state, nullptr, solids, {}, &posture_);
    }
    return seconds_left <= 0;
  });
}

}  // namespace patina
