#include "server/session/character_quota.hpp"

#include "server/game/attendance/attendance.hpp"
#include "server/game/players/players.hpp"
#include "server/game/space/space.hpp"

namespace patina {

CharacterQuota::CharacterQuota(Simulation& simulation) : simulation_(simulation) { scan(); }

Result<> CharacterQuota::make_room(const std::string& host, Time now) {
  // A private address may be a proxy's, so it is trusted with only half of the world.
  const bool is_trusted = !is_public(host) && characters() < PlayerRules::max_characters / 2;
  RateLimiter& additions = is_trusted ? additions_.use("trusted " + host, for_a_private_host)
                                      : additions_.use(host, for_a_public_host);
  const auto own = guests_by_host_.find(host);
  const bool has_many = own != guests_by_host_.end() && own->second.size() >= max_guests_per_host;
  const bool replaces_its_own =
      (has_many || !additions.has_tokens(1, now)) && reclaim(first_guest(host));
  if (!replaces_its_own && !additions.has_tokens(1, now))
    return fail("too many new players have come from this address: try again in a minute");
  if (is_full() && !reclaim(first_guest(std::nullopt)))
    return fail("the world has no room for new players: it holds {} characters", characters());
  if (!replaces_its_own) additions.take(now);
  ++promised_;
  return {};
}

void CharacterQuota::note_arrival(EntityId character, const std::string& host) {
  Character& entry = known_[character];
  unlist(entry);
  entry.host = host;
}

void CharacterQuota::follow_tick() {
  promised_ = 0;
  const World& world = simulation_.world();
  for (const EntityId id : world.changed_last_tick<Away>()) review(id);
  for (const EntityId id : world.changed_last_tick<Identity>()) review(id);
  // So that `has_room` counts on none that has been given something meanwhile.
  if (is_full()) first_guest(std::nullopt);
}

void CharacterQuota::scan() {
  std::vector<EntityId> ids = simulation_.world().all_with<Identity>();
  for (const auto& [id, character] : known_) {
    if (!simulation_.world().alive(id)) ids.push_back(id);
  }
  for (const EntityId id : ids) review(id);
}

std::size_t CharacterQuota::characters() const {
  return simulation_.world().store_of<Identity>().ids().size();
}

bool CharacterQuota::is_full() const {
  return characters() + promised_ >= PlayerRules::max_characters;
}

bool CharacterQuota::has_room() const { return !is_full() || !guests_.empty(); }

void CharacterQuota::unlist(Character& character) {
  const auto guest = std::exchange(character.listed_as, std::nullopt);
  if (!guest) return;
  guests_.erase(*guest);
  const auto own = guests_by_host_.find(character.host);
  if (own == guests_by_host_.end()) return;
  own->second.erase(*guest);
  if (own->second.empty()) guests_by_host_.erase(own);
}

void CharacterQuota::review(EntityId id) {
  const World& world = simulation_.world();
  Character& character = known_[id];
  unlist(character);
  if (const auto seconds = guest_seconds(world, id)) {
    character.listed_as = Guest{*seconds, id};
    guests_.insert(*character.listed_as);
    if (!character.host.empty()) guests_by_host_[character.host].insert(*character.listed_as);
  } else if (!world.alive(id) || character.host.empty()) {
    known_.erase(id);
  }
}

// The console or a mod may have given something to one that is listed.
EntityId CharacterQuota::first_guest(const std::optional<std::string>& host) {
  while (host ? guests_by_host_.contains(*host) : !guests_.empty()) {
    const EntityId id = (host ? guests_by_host_.at(*host) : guests_).begin()->id;
    if (guest_seconds(simulation_.world(), id)) return id;
    review(id);
  }
  return EntityId::none;
}

bool CharacterQuota::reclaim(EntityId guest) {
  if (guest == EntityId::none) return false;
  simulation_.command(fmt::format("despawn {}", raw(guest)));
  review(guest);
  ++reclaimed_;
  return true;
}

}  // namespace patina
