#include "proto/storage/packed_character.hpp"

#include <set>

#include "cluster.pb.h"
#include "proto/bundle_codec.hpp"
#include "proto/tick_rate_codec.hpp"

namespace patina {

const Value* PackedCharacter::find(const SavedEntity& row, std::string_view field) const {
  for (const auto& [key, value] : row.state.entries()) {
    const auto known = schema.keys.find(key);
    if (known != schema.keys.end() && known->second.name == field) return &value;
  }
  return nullptr;
}

std::string encode(const PackedCharacter& character) {
  pb::PackedCharacter message;
  message.set_world(character.world);
  message.set_tick_rate(static_cast<std::uint32_t>(character.rate.per_second));
  message.set_legend(encode(character.schema));
  for (const SavedEntity& entity : character.entities) message.add_entities(encode(entity));
  message.set_kept(encode(character.orphans));
  pack_keepsakes(character.keepsakes, message);
  message.mutable_totals_left()->Add(character.totals_left.begin(), character.totals_left.end());
  return message.SerializeAsString();
}

Result<PackedCharacter> decode_character(std::string_view bytes) {
  pb::PackedCharacter message;
  PATINA_TRY(parse(bytes, message));
  auto schema = decode_schema(message.legend());
  auto orphans = decode_orphans(message.kept());
  PATINA_TRY(schema);
  PATINA_TRY(orphans);
  const auto rate = unpack_tick_rate(message.tick_rate());
  PATINA_TRY(rate);
  PackedCharacter character{
      .world = message.world(),
      .rate = *rate,
      .schema = std::move(*schema),
      .orphans = std::move(*orphans),
      .totals_left = {message.totals_left().begin(), message.totals_left().end()}};
  if (message.entities().empty() || character.totals_left.size() != character.schema.types.size())
    return fail("a part of the character is missing");
  std::set<EntityId> ids{EntityId::none};
  for (const std::string& row : message.entities()) {
    SavedEntity& entity = character.entities.emplace_back();
    PATINA_TRY(decode(row, entity));
    if (!entity.type || raw(*entity.type) >= character.schema.types.size() ||
        !ids.insert(entity.id).second) {
      return fail("an id or a type in the character is out of range");
    }
  }
  PATINA_TRY(unpack_keepsakes(message, character.keepsakes));
  return character;
}

std::string encode(const std::vector<History>& histories) {
  pb::Histories message;
  for (const History& history : histories) message.add_of_entities(encode(history));
  return message.SerializeAsString();
}

Result<std::vector<History>> decode_histories(std::string_view bytes) {
  pb::Histories message;
  PATINA_TRY(parse(bytes, message));
  std::vector<History> histories;
  for (const std::string& packed : message.of_entities()) {
    auto history = decode_history(packed);
    PATINA_TRY(history);
    histories.push_back(std::move(*history));
  }
  return histories;
}

std::string encode(const Census& census) {
  pb::Census message;
  message.set_posted(census.posted);
  message.set_arrived(census.arrived);
  message.mutable_faults()->Add(census.faults.begin(), census.faults.end());
  message.mutable_identities()->Add(census.identities.begin(), census.identities.end());
  message.mutable_totals()->insert(census.totals.begin(), census.totals.end());
  return message.SerializeAsString();
}

Result<Census> decode_census(std::string_view bytes) {
  pb::Census message;
  PATINA_TRY(parse(bytes, message));
  Census census{message.posted(),
                message.arrived(),
                {message.faults().begin(), message.faults().end()},
                {message.identities().begin(), message.identities().end()}};
  for (const auto& total : message.totals()) census.totals.emplace(total.first, total.second);
  return census;
}

}  // namespace patina
