// Passes what a player, a mod or the console says on to those who are to hear it. When more is said
// than can be sent, it shares the lines out fairly: among hosts, and then among the keys of each.
#pragma once

#include <deque>
#include <functional>
#include <string>
#include <string_view>

#include "common/result.hpp"
#include "common/secure/keys.hpp"
#include "common/transport.hpp"
#include "server/game/chat/chat.hpp"
#include "server/session/hosts.hpp"
#include "server/session/lru_map.hpp"
#include "server/session/rate_limiter.hpp"

namespace patina {

class Sessions;
struct Session;

class Chat {
 public:
  // For a key, however often it connects.
  static constexpr RateLimit for_a_player{1, 5};
  // Each line costs a reliable message to every player.
  static constexpr RateLimit for_all_players{5, 20};
  static constexpr RateLimit for_the_console{5, 50};
  // With `for_a_player`, this bounds the lines that wait.
  static constexpr Time max_wait = std::chrono::seconds{2};
  static constexpr std::size_t max_tracked_keys = 16'384;
  // Of the game's own lines, for one player. The rest are left out, as they are for a client that
  // has this much unconfirmed.
  static constexpr int max_told_per_tick = 32;
  static constexpr std::size_t max_queued_bytes = 65'536;

  // Unless it is `open`, only the console speaks.
  Chat(const Sessions& sessions, bool open) : sessions_(sessions), open_(open) {}

  // Whether the player may say a line now. If not it is told why, at most once a second.
  bool admit(const Session& speaker, Time now);
  // For a line that was admitted.
  void pass_on(const Session& speaker, Speech speech, Time now);
  // What the last tick has said.
  void deliver(const World& world, Time now);
  void refuse(const Session& speaker, std::string reason, Time now);
  // Sends the waiting lines whose turn has come. Call it at least once a tick.
  void keep_up(Time now);
  // Gives the number of players who were sent it.
  Result<std::size_t> announce(std::string_view text, Time now);
  // Before a session ends.
  void forget(const Session& speaker);

 private:
  // A count of lines, in which the older ones fade.
  class Usage {
   public:
    [[nodiscard]] double at(Time now) const;
    void add(double lines, Time now);

   private:
    double lines_ = 0;
    Time counted_at_{};
  };

  struct SenderState {
    RateLimiter lines{for_a_player};
    RateLimiter refusals{{1, 1}};
    Usage usage{};
  };

  struct Line {
    const Session* speaker = nullptr;
    Speech speech{};
    Time heard_at{};
  };

  // The line with the lowest goes first.
  std::pair<double, double> rank(const Line& line, Time now);
  void send(const Line& line, Time now);
  void whisper(const Session& speaker, const Speech& speech);
  // Gives the number of players who were sent it.
  std::size_t tell(const ChatLine& line, const std::function<bool(EntityId)>& hears);

  const Sessions& sessions_;
  bool open_;
  LruMap<PublicKey, SenderState> voices_{max_tracked_keys};
  LruMap<std::string, Usage> hosts_{max_tracked_hosts};
  std::deque<Line> waiting_;  // Oldest first.
  RateLimiter players_{for_all_players};
  RateLimiter console_{for_the_console};
};

}  // namespace patina
