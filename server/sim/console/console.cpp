#include "server/sim/console/console.hpp"

#include "common/text.hpp"

namespace patina {
namespace {

PendingAnswer at_once(Result<Json> result) {
  return [answer = to_answer(std::move(result))](bool /*wait*/) { return answer; };
}

Console::SlowHandler answering_at_once(Console::Handler handler) {
  return [handler = std::move(handler)](Words& words) { return handler(words).map(at_once); };
}

}  // namespace

Answer to_answer(Result<Json> result) {
  Json answer = {{"ok", result.has_value()}};
  if (result) answer["value"] = std::move(*result);
  if (!result) answer["error"] = result.error();
  return {result.has_value(), answer.dump(-1, ' ', false, Json::error_handler_t::replace)};
}

Console::Console() {
  add("help [COMMAND]", "lists the commands", [this](Words& words) { return help(words); });
}

void Console::insert(Entry entry, Entries& entries) {
  const std::string name = entry.usage.substr(0, entry.usage.find(' '));
  entries[name] = std::move(entry);
}

std::map<std::string, const Console::Entry*> Console::available() const {
  std::map<std::string, const Entry*> all;
  for (const Entries* entries : {&overrides_, &commands_}) {
    for (const auto& [name, entry] : *entries) all.emplace(name, &entry);
  }
  return all;
}

void Console::add(std::string usage, std::string summary, Handler handler) {
  add_slow(std::move(usage), std::move(summary), answering_at_once(std::move(handler)));
}

void Console::add_input(std::string usage, std::string summary, Handler handler) {
  insert({std::move(usage), std::move(summary), answering_at_once(std::move(handler)), true},
         commands_);
}

void Console::add_override(std::string usage, std::string summary, Handler handler) {
  insert({std::move(usage), std::move(summary), answering_at_once(std::move(handler)), true},
         overrides_);
}

void Console::add_slow(std::string usage, std::string summary, SlowHandler handler) {
  insert({std::move(usage), std::move(summary), std::move(handler)}, commands_);
}

Console::Reply Console::run(std::string_view line) {
  constexpr std::string_view byte_order_mark = "\xEF\xBB\xBF";
  const bool too_long = line.size() > Simulation::max_command_bytes;
  if (line.starts_with(byte_order_mark)) line.remove_prefix(byte_order_mark.size());
  const std::size_t start = line.find_first_not_of(" \t\r\n");
  if (start == std::string_view::npos ? !too_long : line[start] == '#') return {};

  Reply reply;
  auto answer = too_long ? fail("a line may have {} bytes", Simulation::max_command_bytes)
                         : execute(line, reply.is_input);
  if (!answer && !too_long) answer = tl::unexpected(explain_line(answer.error(), line));
  reply.answer = answer ? std::move(*answer) : at_once(tl::unexpected(answer.error()));
  return reply;
}

Result<const Console::Entry*> Console::find(Words& words) const {
  const auto name = words.keyword("COMMAND");
  PATINA_TRY(name);
  for (const Entries* entries : {&overrides_, &commands_}) {
    if (const auto found = entries->find(*name); found != entries->end()) return &found->second;
  }
  std::vector<std::string> names;
  for (const auto& [known, entry] : available()) names.push_back(known);
  return fail("unknown command '{}'{}; 'help' lists them", *name, did_you_mean(*name, names));
}

Result<PendingAnswer> Console::execute(std::string_view line, bool& is_input) {
  auto words = Words::split(line);
  PATINA_TRY(words);
  const auto command = find(*words);
  PATINA_TRY(command);
  if (screens_ && (*command)->check) PATINA_TRY((*command)->check(*words));
  is_input = (*command)->is_input;
  Result<PendingAnswer> result = (*command)->handler(*words);
  if (!result &&
      (result.error().ends_with(" is missing") || result.error().starts_with("unexpected"))) {
    return fail("{} (usage: {})", result.error(), (*command)->usage);
  }
  return result;
}

Result<Json> Console::help(Words& words) const {
  Json summaries = Json::object();
  if (words.empty()) {
    for (const auto& [name, command] : available()) summaries[command->usage] = command->summary;
    return summaries;
  }
  const auto command = find(words);
  PATINA_TRY(command);
  PATINA_TRY(words.finish());
  summaries[(*command)->usage] = (*command)->summary;
  return summaries;
}

}  // namespace patina
