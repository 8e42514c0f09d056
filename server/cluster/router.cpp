#include "server/cluster/router.hpp"

#include "server/game/names/name_policy.hpp"
#include "server/game/players/players.hpp"

namespace patina {
namespace {

constexpr std::size_t max_questions = 256;
constexpr int checks_per_sync = 256;

Farewell redirect_to(const Redirect& world) {
  return {.reason = fmt::format("your character is in {}, at {}", world.world, world.address),
          .redirect = world};
}

std::string reason_for_delay(const Membership& membership, const std::string& identity,
                             const directory::Verdict* verdict) {
  const Journey* journey = membership.journey_of(identity);
  if (journey != nullptr && journey->arrival != 0)
    return "this world cannot take your character with all its things, and keeps it until it can";
  if (!membership.destinations.is_connected) {
    return journey != nullptr ? "your journey waits, as the way to other worlds is closed for now"
                              : "your character cannot be looked up for now";
  }
  return verdict != nullptr && !verdict->delay.empty() ? verdict->delay : "you are on your way";
}

}  // namespace

Routing Router::route(const World& world, const Applicant& applicant) {
  const auto& [identity, name, has_left, waited] = applicant;
  if (character_of(world, identity) != EntityId::none) {
    verdicts_.erase(identity);
    // A client takes one welcome, so one that has been turned back connects anew.
    return has_left ? Routing(redirect_to(own_address_)) : Admitted{name};
  }
  const auto& membership = world.resource<Membership>();
  const auto found = verdicts_.find(identity);
  const directory::Verdict* verdict = found != verdicts_.end() ? &found->second : nullptr;
  if (verdict != nullptr && verdict->delay.empty()) {
    const directory::Verdict taken = std::move(verdicts_.extract(found).mapped());
    if (taken.redirect) return redirect_to(*taken.redirect);
    if (has_left) return Farewell{"your character was removed from the world"};
    if (!taken.name.empty()) return Admitted{taken.name};
    if (const Result<> valid = check_player_name(name); !valid)
      return Farewell{"bad name: " + valid.error()};
    verdict = nullptr;
  }
  if (waited >= patience) return Farewell{reason_for_delay(membership, identity, verdict), true};
  if (questions_.size() < max_questions && !questions_.contains(identity))
    questions_[identity] = has_left || !check_player_name(name) ? "" : name;
  return Undecided{};
}

bool Router::is_in_use(const World& world, const std::string& identity) const {
  return character_of(world, identity) != EntityId::none || verdicts_.contains(identity) ||
         questions_.contains(identity) ||
         world.resource<Membership>().journey_of(identity) != nullptr;
}

void Router::write(const World& world, SyncRequest& request) {
  auto next = listed_.upper_bound(last_checked_);
  for (int count = 0; count < checks_per_sync && next != listed_.end(); ++count, ++next) {
    if (!is_in_use(world, *next)) request.released.push_back(*next);
  }
  last_checked_ = next != listed_.end() ? *std::prev(next) : "";
  for (auto& [identity, name] : std::exchange(questions_, {})) {
    if (character_of(world, identity) != EntityId::none) continue;
    request.players.push_back({identity, std::move(name)});
    listed_.insert(identity);
  }
}

void Router::read(const World& world, const SyncRequest& request, SyncReply& reply) {
  for (const std::string& identity : request.released) {
    if (!is_in_use(world, identity)) listed_.erase(identity);
  }
  // One for a character that is here could be stale by the time that it has left again.
  const auto& membership = world.resource<Membership>();
  verdicts_ = std::move(reply.verdicts);
  std::erase_if(verdicts_, [&](const auto& entry) {
    const auto& [identity, verdict] = entry;
    return verdict.arrival > membership.arrived.number ||
           character_of(world, identity) != EntityId::none ||
           membership.journey_of(identity) != nullptr;
  });
}

}  // namespace patina
