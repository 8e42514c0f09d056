#include "server/game/setup.hpp"

#include <utility>

#include "server/game/audits.hpp"
#include "server/game/cues.hpp"
#include "server/game/properties.hpp"

namespace patina {
namespace {

KeyName::Kind kind_of(const KeyInfo& info) {
  using Kind = KeyName::Kind;
  if (info.field != nullptr && info.field->is_tick) return Kind::tick;
  if (std::holds_alternative<bool>(info.zero)) return Kind::flag;
  if (std::holds_alternative<std::string>(info.zero)) return Kind::text;
  return std::holds_alternative<EntityId>(info.zero) ? Kind::entity : Kind::number;
}

}  // namespace

Setup::Setup(World& empty_world, Content& loaded, int threads)
    : world(empty_world),
      content(loaded),
      update(world.add_resource<Schedules>().try_emplace("Update", threads).first->second),
      catalog(world.add_resource<Catalog>()),
      threads_(threads) {
  world.add_resource<Audits>();
  world.add_resource<Cues>();
  world.add_resource<Keepsakes>();
  world.add_resource<Properties>();
  for (const Definition& definition : content.all("type")) {
    world.add_type(definition.name);
    catalog.types.push_back(
        {definition.name, content.read(definition)["label"].label(definition.id())});
  }

  std::vector<std::string> earlier;
  for (const char* set : {sets::control, sets::inputs, sets::movement, sets::pickup,
                          sets::projectiles, sets::timers}) {
    update.add_set({set, earlier});
    earlier = {set};
  }
  update.add({.name = "timers.ring", .sets = {sets::timers}, .run_alone = &World::ring_timers});
}

void Setup::each_type(std::string_view section, const Read& read) {
  for (Type& type : world.types()) {
    const Definition& definition = content.all("type")[raw(type.id)];
    if (section.empty() || definition.section == section) read(type, content.read(definition));
  }
}

void Setup::each_part(std::string_view part, const Read& read) {
  each_type("", [&](Type& type, const Reader& whole) {
    if (const Reader reader = whole[part]) read(type, reader);
  });
}

bool Setup::lists(const Type& type, std::string_view part) const {
  return static_cast<bool>(content.read(content.all("type")[raw(type.id)])[part]);
}

Effect& Setup::effect(const Type& type, Key cue) const {
  std::vector<Effect>& effects = look(type).effects;
  const auto found = std::ranges::find(effects, cue, &Effect::cue);
  return found != effects.end() ? *found : effects.emplace_back(Effect{cue});
}

Schedule& Setup::add_schedule(const std::string& name) {
  return world.write_resource<Schedules>().try_emplace(name, threads_).first->second;
}

Result<> Setup::finish() {
  add_field_properties(world);
  // A step may add further ones.
  while (!last_steps_.empty()) {
    for (const auto& step : std::exchange(last_steps_, {})) step();
  }
  PATINA_TRY(world.keys().verdict());
  PATINA_TRY(content.finish());
  publish_keys();
  if (const std::size_t bytes = encode(catalog).size(); bytes > Catalog::max_bytes) {
    return fail("the packs' looks take {} bytes, and the limit is {}", bytes, Catalog::max_bytes);
  }
  world.add_the_world();
  for (auto& [name, schedule] : world.write_resource<Schedules>()) PATINA_TRY(schedule.prepare());
  return {};
}

void Setup::publish_keys() {
  for (const auto& [key, info] : world.keys().all()) {
    if (info.audience == Audience::server) continue;
    catalog.keys.push_back({key, info.name,
                            info.field != nullptr ? std::string(info.field->label) : "",
                            kind_of(info)});
  }
  for (const Type& type : world.types()) {
    for (const auto& [key, value] : type.initial.entries()) {
      if (world.keys().info(key).audience == Audience::everyone) look(type).initial.set(key, value);
    }
  }
}

}  // namespace patina
