// The commands that players type in the chat, and who may use which.
#pragma once

#include <functional>
#include <span>
#include <string>
#include <string_view>

#include "common/request.hpp"
#include "server/game/setup.hpp"

namespace patina {

// On a player who may use the operators' commands, until it leaves.
struct Operator {
  bool is_operator = true;

  static Fields fields() {
    return {field<&Operator::is_operator>(232, "is_operator", Audience::server)};
  }
};

struct ChatCommand {
  static constexpr std::size_t max_count = 256;

  std::string usage{};  // Its first word is its name.
  std::string help{};
  bool is_for_operators = false;
  // The error is shown to the player.
  std::function<Result<RequestValue>(World&, EntityId player, std::span<const std::string> words)>
      run{};
  // If given, the command is gone once this is false.
  std::function<bool()> is_live{};
};

Result<> add_chat_command(World& world, ChatCommand command);
// `line` comes without its slash.
Result<RequestValue> run_chat_command(World& world, EntityId player, std::string_view line);

void add_chat_commands(Setup& setup);

}  // namespace patina
