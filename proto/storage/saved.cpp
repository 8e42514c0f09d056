#include "proto/storage/saved.hpp"

#include <algorithm>

#include "common/space/tile_map.hpp"
#include "proto/bundle_codec.hpp"
#include "proto/tick_rate_codec.hpp"
#include "saved.pb.h"

namespace patina {
namespace {

// Far beyond any world's age, and far from where sums of ticks would overflow.
constexpr std::uint64_t max_saved_tick = std::uint64_t{1} << 48U;

void pack(const NamedValues& named, pb::NamedValues& message) {
  Bundle values;
  for (const auto& [name, value] : named) {
    message.add_names(name);
    values.set(static_cast<Key>(message.names_size()), value);
  }
  pack(values, *message.mutable_values());
}

Result<> unpack(const pb::NamedValues& message, NamedValues& named) {
  Bundle values;
  PATINA_TRY(unpack(message.values(), values, Limits::none));
  for (const auto& [key, value] : values.entries()) {
    if (raw(key) > message.names_size()) return fail("a value has no name");
    named.emplace(message.names(raw(key) - 1), value);
  }
  return {};
}

void pack(const SavedType& type, pb::SavedType& message) {
  message.set_name(type.name);
  pack(type.initial, *message.mutable_initial());
}

Result<> unpack(const pb::SavedType& message, SavedType& type) {
  type.name = message.name();
  return unpack(message.initial(), type.initial);
}

void pack(const Ground& place, pb::SavedMap::Point& message) {
  message.set_x(place.at.x);
  message.set_y(place.at.y);
  message.set_floor(static_cast<std::uint32_t>(place.floor));
}

Result<> unpack(const pb::SavedMap::Point& message, Ground& place) {
  const auto is_on_a_map = [](double metres) { return metres >= 0 && metres <= MapSize::max_side; };
  if (!is_on_a_map(message.x()) || !is_on_a_map(message.y()) ||
      message.floor() >= MapSize::max_floors) {
    return fail("a place in its map is out of range");
  }
  place = {{message.x(), message.y()}, static_cast<int>(message.floor())};
  return {};
}

void pack(const SavedMap& map, pb::SavedMap& message) {
  message.set_levels(static_cast<std::uint32_t>(map.levels.count));
  message.set_levels_floor(static_cast<std::uint32_t>(map.levels.floor));
  message.set_levels_x(static_cast<std::uint32_t>(map.levels.x));
  pack(map.start, *message.mutable_start());
  for (const SavedMap::Spawn& spawn : map.spawns) {
    pb::SavedMap::Spawn& packed = *message.add_spawns();
    packed.set_type(spawn.type);
    pack(spawn.place, *packed.mutable_place());
    packed.set_entity(raw(spawn.entity));
    packed.set_removed(spawn.removed);
  }
  for (const SavedMap::LevelSpawn& spawn : map.level_spawns) {
    pb::SavedMap::LevelSpawn& packed = *message.add_level_spawns();
    packed.set_type(spawn.type);
    packed.set_level(static_cast<std::uint32_t>(spawn.level));
  }
}

Result<> unpack(const pb::SavedMap& message, SavedMap& map) {
  if (std::uint64_t{message.levels()} + message.levels_floor() > MapSize::max_floors ||
      message.levels_x() > MapSize::max_side || message.levels_x() % TileMap::chunk_side != 0) {
    return fail("the levels of its map are out of range");
  }
  map.levels = {static_cast<int>(message.levels()), static_cast<int>(message.levels_floor()),
                static_cast<int>(message.levels_x())};
  PATINA_TRY(unpack(message.start(), map.start));
  for (const pb::SavedMap::Spawn& packed : message.spawns()) {
    map.spawns.push_back({packed.type(), {}, EntityId{packed.entity()}, packed.removed()});
    PATINA_TRY(unpack(packed.place(), map.spawns.back().place));
  }
  for (const pb::SavedMap::LevelSpawn& packed : message.level_spawns()) {
    if (packed.level() >= message.levels()) return fail("its map has a spawn on no level");
    map.level_spawns.push_back({packed.type(), static_cast<int>(packed.level())});
  }
  return {};
}

}  // namespace

SavedWorld to_saved_world(WorldChanges all) {
  SavedWorld saved{std::move(all.heading), all.schema.value_or(""), all.orphans.value_or("")};
  for (auto& [place, row] : all.entities) saved.entities.push_back(std::move(row));
  return saved;
}

void WorldChanges::absorb(WorldChanges later) {
  heading = std::move(later.heading);
  if (later.schema) schema = std::move(later.schema);
  if (later.orphans) orphans = std::move(later.orphans);
  // The later of two for one place comes first, and stays.
  entities.swap(later.entities);
  const auto place = &decltype(entities)::value_type::first;
  const auto earlier = entities.insert(entities.end(), std::move_iterator(later.entities.begin()),
                                       std::move_iterator(later.entities.end()));
  std::ranges::inplace_merge(entities, earlier, {}, place);
  entities.erase(std::ranges::unique(entities, {}, place).begin(), entities.end());
}

std::string encode(const Heading& heading) {
  pb::Heading message;
  message.set_seed(heading.seed);
  message.set_tick_rate(static_cast<std::uint32_t>(heading.rate.per_second));
  message.set_map(heading.map);
  message.set_next_tick(static_cast<std::uint64_t>(heading.next_tick));
  message.set_random_state(heading.random_state);
  if (heading.membership != Membership{}) message.set_membership(encode(heading.membership));
  pack_keepsakes(heading.keepsakes, message);
  return message.SerializeAsString();
}

Result<Heading> decode_heading(std::string_view bytes) {
  pb::Heading message;
  PATINA_TRY(parse(bytes, message));
  const auto rate = unpack_tick_rate(message.tick_rate());
  PATINA_TRY(rate);
  if (message.next_tick() < 1 || message.next_tick() > max_saved_tick)
    return fail("tick {} is out of range", message.next_tick());
  Heading heading{message.seed(), *rate, message.map(), static_cast<Tick>(message.next_tick()),
                  message.random_state()};
  PATINA_TRY(unpack_keepsakes(message, heading.keepsakes));
  auto membership = decode_membership(message.membership());
  PATINA_TRY(membership);
  heading.membership = std::move(*membership);
  return heading;
}

std::string encode(const SaveSchema& schema) {
  pb::Legend message;
  for (const SavedType& type : schema.types) pack(type, *message.add_types());
  Bundle zeros;
  for (const auto& [key, saved] : schema.keys) {
    zeros.set(key, saved.zero);
    message.add_key_names(saved.name);
  }
  pack(zeros, *message.mutable_keys());
  message.set_content(schema.content);
  if (schema.map) pack(*schema.map, *message.mutable_map());
  return message.SerializeAsString();
}

Result<SaveSchema> decode_schema(std::string_view bytes) {
  pb::Legend message;
  PATINA_TRY(parse(bytes, message));
  SaveSchema schema{.content = message.content()};
  for (const pb::SavedType& type : message.types())
    PATINA_TRY(unpack(type, schema.types.emplace_back()));
  Bundle zeros;
  PATINA_TRY(unpack(message.keys(), zeros, Limits::none));
  if (std::ssize(zeros.entries()) != message.key_names_size()) return fail("a key has no name");
  int index = 0;
  for (const auto& [key, zero] : zeros.entries())
    schema.keys.emplace(key, SavedKey{message.key_names(index++), zero_like(zero)});
  if (message.has_map()) PATINA_TRY(unpack(message.map(), schema.map.emplace()));
  return schema;
}

std::string encode(const SavedEntity& entity) {
  thread_local pb::SavedEntity message;
  // Clearing the whole message would free its Bundle.
  message.mutable_state()->Clear();
  message.clear_type();
  message.set_id(raw(entity.id));
  if (entity.type) message.set_type(raw(*entity.type));
  pack(entity.state, *message.mutable_state());
  return message.SerializeAsString();
}

Result<> decode(std::string_view bytes, SavedEntity& entity) {
  thread_local pb::SavedEntity message;
  PATINA_TRY(parse(bytes, message));
  entity.id = EntityId{message.id()};
  entity.type = message.has_type() ? std::optional(TypeId{message.type()}) : std::nullopt;
  return unpack(message.state(), entity.state, Limits::none);
}

std::string encode(const Orphans& orphans) {
  pb::Kept message;
  for (const auto& [id, entry] : orphans) {
    pb::Kept::Entry& packed = *message.add_entries();
    packed.set_id(raw(id));
    if (entry.type) pack(*entry.type, *packed.mutable_type());
    pack(entry.values, *packed.mutable_values());
    pack(entry.of_parts, *packed.mutable_of_parts());
  }
  return message.SerializeAsString();
}

Result<Orphans> decode_orphans(std::string_view bytes) {
  pb::Kept message;
  PATINA_TRY(parse(bytes, message));
  Orphans orphans;
  for (const pb::Kept::Entry& packed : message.entries()) {
    OrphanedValues& entry = orphans[EntityId{packed.id()}];
    if (packed.has_type()) PATINA_TRY(unpack(packed.type(), entry.type.emplace()));
    PATINA_TRY(unpack(packed.values(), entry.values));
    PATINA_TRY(unpack(packed.of_parts(), entry.of_parts));
  }
  return orphans;
}

}  // namespace patina
