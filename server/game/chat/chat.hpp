// What the game makes of a line of chat: speech, or a command. Sending it is the sessions' job.
#pragma once

#include <deque>
#include <string>
#include <string_view>
#include <vector>

#include "proto/wire/control.hpp"
#include "server/game/setup.hpp"

namespace patina {

struct Speech {
  EntityId speaker{};  // None for the server.
  ChatLine::Kind kind{};
  EntityId hearer{};  // Of a whisper, or of the server's line. None for all.
  std::string text{};
  bool is_verbatim = false;  // Clients do not translate it.
};

// A resource. It is output alone: no rule reads it, and it is neither saved nor hashed.
struct Outbox {
  static constexpr std::size_t max_lines_per_tick = 16'384;
  static constexpr std::size_t max_remembered = 64;

  std::vector<Speech> fresh;
  std::vector<Speech> of_last_tick;
  std::deque<Speech> told;  // The server's latest lines, for the console's `show`.

  void end_tick() {
    of_last_tick.swap(fresh);
    fresh.clear();
  }
};

// A line to all. It has Vetoes.
struct Said {
  EntityId speaker{};
  const std::string& text;
};

// A resource. Each is told of a line that the Vetoes have passed.
struct SpeechListeners {
  std::vector<std::function<void(World&, const Said&)>> all;
  // Whether anything listens or vetoes just now. If not, speech need not pass through a tick.
  std::function<bool()> is_anyone_listening{};
};

// Whether the line is a command other than those that only say who is to hear it.
bool is_chat_command(std::string_view line);
// Whether the line can change the world, and must therefore be a request.
bool needs_a_request(const World& world, std::string_view line);
// For a line that is not such a command.
Result<Speech> address_speech(const World& world, EntityId speaker, std::string_view line);

// From the server, to one player or, with none, to all. Long text goes as several lines.
Result<> tell(World& world, EntityId player, std::string_view text, bool is_verbatim = false);

void add_chat(Setup& setup);

}  // namespace patina
