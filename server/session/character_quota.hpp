// Keys cost nothing, so this bounds the characters that one host adds to the world. It makes room
// by removing guests, and refuses a newcomer only when there is none to remove.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <set>
#include <string>

#include "server/session/hosts.hpp"
#include "server/session/lru_map.hpp"
#include "server/session/rate_limiter.hpp"
#include "server/sim/simulation.hpp"

namespace patina {

class CharacterQuota {
 public:
  // A character that takes the room of a guest from the same host does not count.
  static constexpr RateLimit for_a_public_host{1.0 / 60, 1000};
  static constexpr RateLimit for_a_private_host{20, 10'000};
  static constexpr std::size_t max_guests_per_host = 5000;

  explicit CharacterQuota(Simulation& simulation);

  // Between ticks, for a character that the next will make. A guest is removed by a console
  // command, so that a recording has it.
  Result<> make_room(const std::string& host, Time now);
  // For a character that has joined or is about to. It is no guest until it has left again.
  void note_arrival(EntityId character, const std::string& host);
  // After each tick.
  void follow_tick();
  // After a reload, whose rules may differ.
  void scan();

  [[nodiscard]] std::size_t characters() const;
  [[nodiscard]] std::size_t guests() const { return guests_.size(); }
  [[nodiscard]] std::uint64_t reclaimed() const { return reclaimed_; }
  // Whether the world could take one more.
  [[nodiscard]] bool has_room() const;

 private:
  // The least played goes first, and of those the newest, so that a flood consumes itself.
  struct Guest {
    std::int64_t seconds = 0;
    EntityId id{};

    bool operator<(const Guest& other) const {
      return seconds != other.seconds ? seconds < other.seconds : id > other.id;
    }
  };

  struct Character {
    std::string host{};  // Empty if it has not been here since the start.
    std::optional<Guest> listed_as{};
  };

  void unlist(Character& character);
  void review(EntityId id);
  // Of one host, or with none of any. EntityId::none if there is no guest.
  EntityId first_guest(const std::optional<std::string>& host);
  bool reclaim(EntityId guest);
  [[nodiscard]] bool is_full() const;

  Simulation& simulation_;
  std::map<EntityId, Character> known_;
  std::set<Guest> guests_;
  std::map<std::string, std::set<Guest>> guests_by_host_;
  LruMap<std::string, RateLimiter> additions_{max_tracked_hosts};
  std::size_t promised_ = 0;  // To those who join in the next tick.
  std::uint64_t reclaimed_ = 0;
};

}  // namespace patina
