#include "client/view/scene/effects.hpp"

#include <algorithm>

#include <glm/common.hpp>
#include <glm/geometric.hpp>

#include "client/view/palette.hpp"
#include "client/view/scene/lighting.hpp"
#include "client/view/scene/terrain.hpp"
#include "common/random.hpp"

namespace patina {
namespace {

constexpr double puff_seconds = 0.35;
constexpr double blast_seconds = 0.6;
// A streak is drawn no faster than this, or it would be off the screen after one frame.
constexpr float fastest_streak = 90;
constexpr float streak_metres = 2.4F;
constexpr float cue_light_intensity = 1.6F;
constexpr PointLight flash_light{.radius = 4, .color = palette::flash, .intensity = 0.6F};
constexpr double hearing_metres = 34;

float streak_speed(const Tracers& tracers) {
  return std::clamp(tracers.speed, 1.F, fastest_streak);
}

Noise noise_of(SoundId sound, const Ground& place, const Ground& listener, Vec2 heading) {
  const double nearness = std::max(1 - distance(place.at, listener.at) / hearing_metres, 0.0);
  const double volume = nearness * nearness * (place.floor == listener.floor ? 1 : 0.35);
  const double rightward = dot(place.at - listener.at, {heading.y, -heading.x});
  return {sound, static_cast<float>(volume),
          static_cast<float>(std::clamp(rightward / 12, -0.9, 0.9))};
}

Color mixed(Color from, Color to, float share) {
  const auto channel = [&](std::uint8_t a, std::uint8_t b) {
    return static_cast<std::uint8_t>(
        std::lerp(static_cast<float>(a), static_cast<float>(b), share));
  };
  return {channel(from.r, to.r), channel(from.g, to.g), channel(from.b, to.b)};
}

// Bits fly outward and fall. Walls stop them, as they stop the blast.
void draw_puff(const Puff& puff, const Ground& place, float base, float share, std::uint64_t seed,
               const TileMap& map, Frame& frame) {
  Random random(seed);
  const float spread = 1 - (1 - share) * (1 - share) * (1 - share);
  for (int bit = 0; bit < (puff.fiery ? 70 : 10); ++bit) {
    const Angle heading = Angle::from_degrees(random.between(0, 360));
    const double farthest = puff.radius * std::sqrt(random.between(0.02, 1));
    const auto lift = static_cast<float>(random.between(0.2, 1));
    Vec2 way = heading.direction() * (farthest * (0.15 + 0.85 * spread));
    if (const auto wall = map.first_wall(place.at, place.at + way, place.floor))
      way = way * (wall->share * 0.9);
    const glm::vec3 at{
        place.at.x + way.x, place.at.y + way.y,
        base + (puff.fiery ? 0.2F + lift * share : 0.8F + lift * share - 1.4F * share * share)};
    const float size = (puff.fiery ? puff.radius * 0.24F * lift + 0.2F : 0.16F) *
                       std::min(2.2F * (1 - share), 1.F);
    const float heat =
        std::clamp(share + static_cast<float>(farthest) / puff.radius * 0.6F, 0.F, 1.F);
    const Color flame = heat < 0.6F ? mixed(palette::flash_core, puff.color, heat / 0.6F)
                                    : mixed(puff.color, palette::smoke, (heat - 0.6F) / 0.4F);
    frame.solids.add(
        puff.fiery ? Shape::sphere : Shape::box,
        {placed(at, static_cast<float>(heading.radians())) * stretched({}, glm::vec3(size)),
         puff.fiery ? flame : puff.color, puff.fiery && heat < 0.85F});
  }
}

}  // namespace

void Effects::advance(const ViewContext& context, Vec2 heading, std::span<const Cue> cues,
                      std::vector<Noise>& noises) {
  std::erase_if(playing_, [&](const Playing& playing) { return context.seconds > playing.end; });
  for (const Cue& cue : cues) {
    const TypeLook& type = context.catalog.type(cue.type);
    const Effect* effect = context.catalog.effect(cue.type, cue.kind);
    const Mirrored* source = context.mirror.find(cue.source);
    const auto* latest = source != nullptr ? std::get_if<Ground>(&source->location) : nullptr;
    if (effect == nullptr || (latest == nullptr && !cue.place)) continue;

    Playing playing{effect, cue.source,
                    latest != nullptr ? context.drawn(*source) : to_ground(*cue.place),
                    context.seconds};
    // Others are drawn a little in the past, but they shot the way they face now.
    if (latest != nullptr && source != &context.avatar) playing.place.facing = latest->facing;
    if (effect->sound)
      noises.push_back(
          noise_of(*effect->sound, playing.place, context.drawn(context.avatar), heading));
    double seconds = std::max<double>(flash_seconds, effect->animation.seconds);
    if (effect->light.radius > 0) seconds = std::max<double>(seconds, effect->light.seconds);
    if (effect->puff.radius > 0)
      seconds = std::max(seconds, effect->puff.fiery ? blast_seconds : puff_seconds);
    if (latest != nullptr && !effect->tracers.degrees.empty()) {
      playing.height = context.catalog.type(source->type).hands.z + type.muzzle.z;
      aim_tracers(context, type, playing);
      seconds = std::max<double>(seconds, effect->tracers.range / streak_speed(effect->tracers));
    }
    playing.end = playing.start + seconds;
    playing_.push_back(std::move(playing));
  }
  if (playing_.size() > max_playing) playing_.erase(playing_.begin(), playing_.end() - max_playing);
  moving_.clear();
  for (const Playing& playing : playing_) {
    if (playing.effect->animation.seconds > 0) moving_.push_back(playing.source);
  }
  std::ranges::sort(moving_);
}

void Effects::aim_tracers(const ViewContext& context, const TypeLook& item, Playing& playing) {
  const Tracers& tracers = playing.effect->tracers;
  const HandPose hands = hand_pose(context.terrain(), playing.place, item.length);
  std::vector<Outline> bodies(context.mirror.obstacles().begin(), context.mirror.obstacles().end());
  const Key inert = context.catalog.key(Role::inert);
  for (const auto& [id, entity] : context.mirror.entities()) {
    const TypeLook& look = context.catalog.type(entity.type);
    if (look.round && id != playing.source && !entity.state.get<bool>(inert) &&
        std::holds_alternative<Ground>(entity.location)) {
      bodies.push_back(Outline::of(id, context.drawn(entity), look.body, true));
    }
  }
  playing.place.at = hands.tip;
  for (const float degrees : tracers.degrees) {
    const Vec2 direction = rotated(hands.direction, Angle::from_degrees(degrees).direction());
    const auto contact = Terrain{context.map, bodies}.first_contact(
        hands.tip, hands.tip + direction * tracers.range, playing.place.floor);
    playing.streaks.push_back(
        {direction, tracers.range * static_cast<float>(contact ? contact->share : 1)});
  }
}

bool Effects::flashing(EntityId source, double seconds) const {
  return std::ranges::any_of(playing_, [&](const Playing& playing) {
    return playing.source == source && playing.effect->flash &&
           seconds - playing.start <= flash_seconds;
  });
}

glm::mat4 Effects::animated(EntityId source, double seconds) const {
  const auto playing = std::find_if(playing_.rbegin(), playing_.rend(), [&](const Playing& other) {
    return other.source == source && seconds - other.start < other.effect->animation.seconds;
  });
  if (playing == playing_.rend()) return placed({});
  const Animation& animation = playing->effect->animation;
  const auto share = static_cast<float>(seconds - playing->start) / animation.seconds;
  Keyframe before{0};
  Keyframe after{1};
  for (const Keyframe& keyframe : animation.keyframes) {
    if (keyframe.at <= share) before = keyframe;
    if (keyframe.at > share && keyframe.at <= after.at) after = keyframe;
  }
  const float blend = glm::smoothstep(before.at, std::max(after.at, before.at + 1e-4F), share);
  return posed(glm::mix(to_glm(before.offset), to_glm(after.offset), blend),
               glm::mix(to_glm(before.turn), to_glm(after.turn), blend));
}

void Effects::draw(const ViewContext& context, Frame& frame) const {
  const int own_floor = context.drawn(context.avatar).floor;
  const Mood* mood = mood_at(context.catalog, context.drawn(context.avatar));
  const bool is_dark = mood != nullptr && mood->ambient != Mood().ambient;
  for (const Playing& playing : playing_) {
    const auto base = height_of(playing.place.floor, own_floor);
    if (!base) continue;
    const auto age = static_cast<float>(context.seconds - playing.start);
    const Light& light = playing.effect->light;
    const glm::mat4 place = placed({playing.place.at.x, playing.place.at.y, *base});
    if (light.radius > 0 && age < light.seconds)
      frame.solids.add({light.radius, light.color, cue_light_intensity * (1 - age / light.seconds)},
                       place);
    if (playing.effect->flash && age <= flash_seconds && is_dark)
      frame.solids.add(flash_light, place);
    const Puff& puff = playing.effect->puff;
    const auto share = age / static_cast<float>(puff.fiery ? blast_seconds : puff_seconds);
    if (puff.radius > 0 && share < 1) {
      draw_puff(puff, playing.place, *base, share, static_cast<std::uint64_t>(playing.start * 1e6),
                context.map, frame);
    }
    const float tail = age * streak_speed(playing.effect->tracers);
    for (const auto& [direction, length] : playing.streaks) {
      const float head = std::min(tail + streak_metres, length);
      if (head <= tail) continue;
      const glm::mat4 line =
          placed({playing.place.at.x, playing.place.at.y, *base + playing.height},
                 static_cast<float>(Angle::toward(direction).radians()));
      frame.solids.add(Shape::box,
                       {line * stretched({(head + tail) / 2, 0, 0}, {head - tail, 0.045F, 0.045F}),
                        playing.effect->tracers.color, true});
    }
  }
}

}  // namespace patina
