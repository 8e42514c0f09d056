#include "server/sim/console/console.hpp"

#include "common/text.hpp"

namespace patina {

Console::Console() {
  add("help [COMMAND]", "lists the commands", [this](Words& words) { return help(words); });
}

void Console::add(std::string usage, std::string summary, Handler handler) {
  const std::string name = usage.substr(0, usage.find(' '));
  commands_[name] = {std::move(usage), std::move(summary), std::move(handler)};
}

std::optional<Answer> Console::run(std::string_view line) {
  constexpr std::string_view byte_order_mark = "\xEF\xBB\xBF";
  const bool too_long = line.size() > Simulation::max_command_bytes;
  if (line.starts_with(byte_order_mark)) line.remove_prefix(byte_order_mark.size());
  const std::size_t start = line.find_first_not_of(" \t\r\n");
  if (start == std::string_view::npos ? !too_long : line[start] == '#') return std::nullopt;

  Result<Json> result =
      too_long ? fail("a line may have {} bytes", Simulation::max_command_bytes) : execute(line);
  Json answer = {{"ok", result.has_value()}};
  if (result) answer["value"] = std::move(*result);
  if (!result) answer["error"] = result.error();
  return Answer{result.has_value(), answer.dump(-1, ' ', false, Json::error_handler_t::replace)};
}

Result<const Console::Entry*> Console::find(Words& words) const {
  const auto name = words.keyword("COMMAND");
  PATINA_TRY(name);
  if (const auto found = commands_.find(*name); found != commands_.end()) return &found->second;
  std::vector<std::string> names;
  names.reserve(commands_.size());
  for (const auto& [known, entry] : commands_) names.push_back(known);
  return fail("unknown command '{}'{}; 'help' lists them", *name, did_you_mean(*name, names));
}

Result<Json> Console::execute(std::string_view line) {
  auto words = Words::split(line);
  PATINA_TRY(words);
  const auto command = find(*words);
  PATINA_TRY(command);
  Result<Json> result = (*command)->handler(*words);
  if (!result &&
      (result.error().ends_with(" is missing") || result.error().starts_with("unexpected"))) {
    return fail("{} (usage: {})", result.error(), (*command)->usage);
  }
  return result;
}

Result<Json> Console::help(Words& words) const {
  Json summaries = Json::object();
  if (words.empty()) {
    for (const auto& [name, command] : commands_) summaries[command.usage] = command.summary;
    return summaries;
  }
  const auto command = find(words);
  PATINA_TRY(command);
  PATINA_TRY(words.finish());
  summaries[(*command)->usage] = (*command)->summary;
  return summaries;
}

}  // namespace patina
