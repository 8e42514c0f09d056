#include "server/game/chat/chat_commands.hpp"

#include <algorithm>
#include <array>
#include <map>

#include "common/text.hpp"
#include "server/game/players/players.hpp"
#include "server/game/properties.hpp"
#include "server/game/space/space.hpp"
#include "server/game/windows/stored_windows.hpp"

namespace patina {
namespace {

constexpr const char* help_window = "help";
// These only say who is to hear a line.
constexpr std::array speech_commands{"t", "team", "w", "whisper"};

// A resource.
struct ChatCommands {
  std::map<std::string, ChatCommand> by_name;
};

bool is_live(const ChatCommand& command) { return !command.is_live || command.is_live(); }

bool is_open_to(const World& world, EntityId player, const ChatCommand& command) {
  return is_live(command) && (!command.is_for_operators || world.has<Operator>(player));
}

// At spaces, but for those in double quotes.
std::vector<std::string> split(std::string_view line) {
  std::vector<std::string> words;
  for (line = trimmed(line); !line.empty(); line = trimmed(line)) {
    const std::size_t closing = line.starts_with('"') ? line.find('"', 1) : std::string_view::npos;
    const bool is_quoted = closing != std::string_view::npos;
    const std::size_t end = is_quoted ? closing + 1 : std::min(line.find(' '), line.size());
    words.emplace_back(is_quoted ? line.substr(1, end - 2) : line.substr(0, end));
    line.remove_prefix(end);
  }
  return words;
}

Result<RequestValue> help(World& world, EntityId player, std::span<const std::string> /*words*/) {
  Widget root{.text = "Chat commands"};
  std::string answer;
  const auto list = [&](const std::string& usage, const std::string& text) {
    root.children.push_back(
        box_widget(Widget::Flow::column,
                   {text_widget("/" + usage, Widget::Style::heading), text_widget(text)}));
    answer += fmt::format("{}/{}: {}", answer.empty() ? "" : " ", usage, text);
  };
  for (const auto& [name, command] : world.resource<ChatCommands>().by_name) {
    if (is_open_to(world, player, command)) list(command.usage, command.help);
  }
  list("t TEXT", "Speaks to your team.");
  list("w NAME TEXT", "Whispers to one player.");
  PATINA_TRY(store_window(world, player, help_window, {std::move(root)}));
  return RequestValue(std::move(answer));
}

Result<> set_operator(World& world, EntityId id, const Value& wanted) {
  std::get<bool>(wanted) ? void(world.write<Operator>(id)) : world.remove<Operator>(id);
  return {};
}

}  // namespace

Result<> add_chat_command(World& world, ChatCommand command) {
  if (command.usage.starts_with('/')) command.usage.erase(0, 1);
  const std::string name = lower_case(command.usage.substr(0, command.usage.find(' ')));
  PATINA_TRY(check_id(name));
  command.usage.replace(0, name.size(), name);
  auto& commands = world.write_resource<ChatCommands>().by_name;
  std::erase_if(commands, [](const auto& entry) { return !is_live(entry.second); });
  if (commands.contains(name) || std::ranges::count(speech_commands, name) > 0)
    return fail("there is already a chat command '{}'", name);
  if (commands.size() == ChatCommand::max_count)
    return fail("there may be {} chat commands", ChatCommand::max_count);
  commands.emplace(name, std::move(command));
  return {};
}

Result<RequestValue> run_chat_command(World& world, EntityId player, std::string_view line) {
  const std::vector<std::string> words = split(line);
  const std::string name = words.empty() ? "" : lower_case(words.front());
  const auto& commands = world.resource<ChatCommands>().by_name;
  const auto found = commands.find(name);
  if (found == commands.end() || !is_live(found->second)) {
    std::vector<std::string> known;
    for (const auto& [other, command] : commands) {
      if (is_open_to(world, player, command)) known.push_back(other);
    }
    return fail("there is no command /{}{}: /help lists them", name, did_you_mean(name, known));
  }
  if (!is_open_to(world, player, found->second)) return fail("/{} is only for operators", name);
  allow_reopening(world, player);
  // A copy, as the command may remove itself.
  const auto run = found->second.run;
  return run(world, player, std::span(words).subspan(1));
}

void add_chat_commands(Setup& setup) {
  World& world = setup.world;
  world.add_resource<ChatCommands>();
  world.declare_local<Operator>(is_not_the_world);
  world.observe<Departed>([](World& changed, auto& event) { changed.remove<Operator>(event.id); });
  add_property(world, "is_operator",
               {[](const World& seen, EntityId id) -> std::optional<Value> {
                  if (!seen.has<Player>(id)) return std::nullopt;
                  return seen.has<Operator>(id);
                },
                set_operator});
  listen_to_windows(world, help_window, {});
  std::ignore = add_chat_command(world, {"help", "Lists these commands.", false, help});
}

}  // namespace patina
