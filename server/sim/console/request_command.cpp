// `request`: does at once what a player's client could ask for, through the same checks.

#include "proto/request_codec.hpp"
#include "server/game/requests/requests.hpp"
#include "server/sim/console/commands.hpp"

namespace patina {
namespace {

Result<Argument> read_argument(const World& world, Words& words, const Verb::Parameter& parameter) {
  const auto as_argument = [](auto value) { return Argument{std::move(value)}; };
  switch (parameter.kind) {
    case ArgumentKind::entity:
      return words.entity(world, parameter.name).map(as_argument);
    case ArgumentKind::whole:
      return words
          .whole(parameter.name, std::numeric_limits<std::int64_t>::min(),
                 std::numeric_limits<std::int64_t>::max())
          .map(as_argument);
    case ArgumentKind::real:
      return words.number(parameter.name).map(as_argument);
    case ArgumentKind::text:
      break;
  }
  if (parameter.takes_rest) return as_argument(words.rest());
  return words.word(parameter.name).map(&Word::text).map(as_argument);
}

struct ToJson {
  Json operator()(EntityId id) const { return raw(id); }
  Json operator()(const auto& value) const { return value; }
};

Result<Json> request(World& world, Words& words) {
  const auto who = words.entity(world);
  PATINA_TRY(who);
  const auto verb = words.keyword("VERB").and_then(
      [&](const std::string& name) { return find_verb(world, name); });
  PATINA_TRY(verb);
  Request asked{(*verb)->name};
  for (const Verb::Parameter& parameter : (*verb)->parameters) {
    if (words.empty()) break;
    auto argument = read_argument(world, words, parameter);
    PATINA_TRY(argument);
    asked.arguments.push_back(std::move(*argument));
  }
  PATINA_TRY(words.finish());
  PATINA_TRY(check_request(asked));
  return apply_request(world, *who, asked).map([](const RequestValue& value) {
    return value ? std::visit(ToJson{}, *value) : Json();
  });
}

}  // namespace

void add_request_command(Console& console, World& world) {
  console.add_input("request WHO VERB [ARGUMENT]...",
                    "does at once what that player could ask for, such as move ITEM HOLDER",
                    std::bind_front(request, std::ref(world)));
}

}  // namespace patina
