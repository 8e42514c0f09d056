#include "tests/faults/requester.hpp"

#include <algorithm>
#include <array>
#include <limits>
#include <vector>

#include "client/core/items/item_view.hpp"
#include "common/assert.hpp"

namespace patina {
namespace {

// What an argument should be, for its request to have a chance.
enum class Aim : std::uint8_t {
  own,
  stack,
  item,
  twin,  // Of the first argument's type.
  wearable,
  attachment,
  host,
  holder,
  container,
  strongbox,
  character,
  count,
  slot,
  flag,
  recipe,
  line,
  form,
  form_button,
  form_entry,
  entered,
  window,
  widget
};

struct Form {
  const char* verb;
  std::vector<Aim> aims{};
};

std::vector<Form> usual_forms() {
  using enum Aim;
  return {{"move", {item, holder}},
          {"move", {stack, holder, count}},
          {"stow", {item, holder}},
          {"stow", {stack, holder, count}},
          {"place", {item, holder, slot, flag}},
          {"place", {stack, holder, slot, flag, count}},
          {"swap", {own, item}},
          {"drop", {own}},
          {"drop", {stack, count}},
          {"split", {stack, count}},
          {"merge", {stack, twin}},
          {"merge", {stack, twin, count}},
          {"wear", {wearable}},
          {"attach", {attachment, host}},
          {"sort", {holder}},
          {"open", {container}},
          {"open", {container}},
          {"close"},
          {"lock", {strongbox}},
          {"craft", {recipe}},
          {"craft", {recipe}},
          {"stop_crafting"},
          {"recipes"},
          {"click", {window, widget}},
          {"dismiss", {window}},
          {"say", {line}},
          {"click", {form, form_button}},
          {"click", {form, form_entry, entered}},
          {"interact", {character}},
          {"arena:dash"},
          {"arena:sprint", {flag}},
          {"trade", {character}},
          {"trade", {character}},
          {"decline"}};
}

std::vector<Form> forms_at_a_container() {
  using enum Aim;
  return {{"transfer", {item}}, {"stow", {item, holder}}, {"move", {stack, holder, count}}};
}

std::vector<Form> forms_in_a_trade() {
  using enum Aim;
  return {{"offer", {own}}, {"offer", {stack}}, {"withdraw", {own}},        {"accept"},
          {"accept"},       {"accept"},         {"click", {window, widget}}};
}

void list_keys(const Widget& widget, std::vector<std::string>& keys) {
  if (!widget.key.empty()) keys.push_back(widget.key);
  for (const Widget& child : widget.children) list_keys(child, keys);
}

// Makes one request from what a client sees now.
class Choice {
 public:
  Choice(const Client& client, const Mirrored& self, Random& random)
      : client_(client), self_(self), items_(client.catalog(), client.mirror()), random_(random) {}

  Request aimed() {
    const auto asker = self_.state.get<EntityId>(client_.catalog().key(Role::trade_asker));
    if (asker != EntityId::none && random_.chance(0.5)) return {"trade", {asker}};
    const Form form = any_of(forms());
    Request request{form.verb};
    for (const Aim aim : form.aims) request.arguments.push_back(argument(aim, request));
    return request;
  }

  // Mostly with arguments of the right kinds, so that it gets past the first check.
  Request wild() {
    const VerbLook verb = any_of(client_.catalog().verbs);
    Request request{random_.chance(0.02) ? unknown_verb : verb.name};
    std::vector<ArgumentKind> kinds = verb.kinds;
    if (random_.chance(0.3)) kinds.resize(random_.below(kinds.size() + 2));
    for (const ArgumentKind kind : kinds) {
      request.arguments.push_back(
          wild(random_.chance(0.05) ? static_cast<ArgumentKind>(random_.below(4)) : kind));
    }
    return request;
  }

 private:
  template <class List>
  List::value_type any_of(const List& list) {
    return list.empty() ? typename List::value_type{} : list[random_.below(list.size())];
  }

  std::vector<Form> forms() {
    if (client_.windows().contains("trade") && random_.chance(0.85)) return forms_in_a_trade();
    if (items_.open_storage_of(self_) != EntityId::none && random_.chance(0.4))
      return forms_at_a_container();
    return usual_forms();
  }

  // What it carries, what is in its open container, and now and then what lies near.
  template <class Suits>
  EntityId at_hand(const Suits& suits) {
    std::vector<EntityId> found;
    for (const auto& items :
         {items_.belongings_of(self_.id), items_.held_by(items_.open_storage_of(self_))}) {
      for (const ItemPlacement& item : items) {
        if (suits(items_.entity_of(item), items_.look_of(item))) found.push_back(item.id);
      }
    }
    return found.empty() || random_.chance(0.15) ? nearest(suits) : any_of(found);
  }

  template <class Suits>
  EntityId nearest(const Suits& suits) {
    const Vec2 at = client_.drawn(self_).at;
    std::pair best{std::numeric_limits<double>::max(), self_.id};
    for (const auto& [id, entity] : client_.mirror().entities()) {
      const auto* ground = std::get_if<Ground>(&entity.location);
      if (ground != nullptr && id != self_.id && suits(entity, client_.catalog().type(entity.type)))
        best = std::min(best, {distance(ground->at, at), id});
    }
    return best.second;
  }

  EntityId nearest_of(std::string_view type) {
    return nearest([&](const Mirrored&, const TypeLook& look) { return look.name == type; });
  }

  EntityId with(bool (*trait)(const TypeLook&)) {
    return at_hand([&](const Mirrored&, const TypeLook& look) { return look.item && trait(look); });
  }

  EntityId bag() {
    return with([](const TypeLook& look) { return look.slots > 0; });
  }

  Argument argument(Aim aim, const Request& so_far) {
    switch (aim) {
      case Aim::own:
        return any_of(items_.belongings_of(self_.id)).id;
      case Aim::stack:
        return with([](const TypeLook& look) { return look.traits.stack > 1; });
      case Aim::item:
        return with([](const TypeLook&) { return true; });
      case Aim::twin:
        return at_hand([first = client_.mirror().find(std::get<EntityId>(so_far.arguments[0]))](
                           const Mirrored& other, const TypeLook&) {
          return other.type == first->type && other.id != first->id;
        });
      case Aim::wearable:
        return with([](const TypeLook& look) { return !look.traits.worn_on.empty(); });
      case Aim::attachment:
        return with([](const TypeLook& look) {
          return look.name.ends_with("scope") || look.name.ends_with("plate");
        });
      case Aim::host:
        return with([](const TypeLook& look) {
          return look.name.ends_with("vest") || look.name.ends_with("rifle");
        });
      case Aim::holder: {
        const EntityId storage = items_.open_storage_of(self_);
        if (storage != EntityId::none && random_.chance(0.5)) return storage;
        return random_.chance(0.5) ? self_.id : bag();
      }
      case Aim::container:
        if (random_.chance(0.3)) return bag();
        return nearest_of(any_of(std::array{"arena:locker", "arena:crate", "arena:strongbox"}));
      case Aim::strongbox:
        return nearest_of("arena:strongbox");
      case Aim::character:
        return nearest_of(random_.chance(0.8) ? "base:player" : "arena:trader");
      case Aim::count:
        return static_cast<std::int64_t>(1 + random_.below(4));
      case Aim::slot:
        return static_cast<std::int64_t>(1 + random_.below(13));
      case Aim::flag:
        return static_cast<std::int64_t>(random_.below(2));
      case Aim::recipe:
        return std::string(any_of(std::array{"rod", "vest", "plate"}));
      case Aim::line:
        return std::string(
            any_of(std::array{"/form", "/form", "/help", "/t hello", "hello", "/w visitor hello"}));
      case Aim::form:
        return std::string("arena:form");
      case Aim::form_button:
        return std::string(random_.chance(0.9) ? "add" : "clear");
      case Aim::form_entry:
        return std::string(random_.chance(0.5) ? "count" : "word");
      case Aim::entered:
        return std::string(any_of(std::array{"1", "3", "4", "-1", "word", "too long"}));
      case Aim::window:
        return client_.windows().empty() ? "trade" : client_.windows().rbegin()->first;
      case Aim::widget:
        break;
    }
    std::vector<std::string> keys;
    if (!client_.windows().empty()) list_keys(client_.windows().rbegin()->second, keys);
    return any_of(keys);
  }

  Argument wild(ArgumentKind kind) {
    using Limits = std::numeric_limits<std::int64_t>;
    constexpr std::array<std::int64_t, 10> wholes{
        0, 1, 2, 3, -1, 20, 65536, 1 << 30, Limits::min(), Limits::max()};
    if (kind == ArgumentKind::whole) return any_of(wholes);
    if (kind == ArgumentKind::real) return any_of(std::array{0.0, -1.0, 0.5, 1e300});
    if (kind == ArgumentKind::text)
      return std::string(any_of(std::array{"", "trade", "crafting", "arena:rod", "decline", ":"}));
    if (random_.chance(0.2)) return EntityId{random_.below(500)};
    std::vector<EntityId> seen;
    const bool is_own = random_.chance(0.6);
    // That includes its stashes and what is in them.
    for (const auto& [id, entity] : client_.mirror().entities()) {
      if (!is_own || id == self_.id || items_.is_within(id, self_.id)) seen.push_back(id);
    }
    std::ranges::sort(seen);
    return any_of(seen);
  }

  const Client& client_;
  const Mirrored& self_;
  ItemView items_;
  Random& random_;
};

}  // namespace

void Requester::ask_at_random(Client& client) {
  if (client.state() != Client::State::playing || !random_.chance(0.25)) return;
  const Mirrored* self = client.mirror().find(client.avatar());
  if (self == nullptr) return;
  Choice choice(client, *self, random_);
  const Request request = random_.chance(0.3) ? choice.wild() : choice.aimed();
  ask(client, request);
  // As by a double click.
  if (random_.chance(0.05)) ask(client, request);
}

void Requester::ask(Client& client, const Request& request) {
  if (const auto number = client.request(request)) waiting_[*number] = request.verb;
}

void Requester::take_replies(Client& client, RequestTally& tally) {
  for (const Reply& reply : client.take_replies()) {
    const auto asked = waiting_.find(reply.number);
    // A refusal of a key press has no number. Any other is answered once.
    PATINA_ASSERT(asked != waiting_.end() || reply.number == 0);
    if (asked == waiting_.end()) continue;
    ++(reply.outcome ? tally[asked->second].granted : tally[asked->second].refused);
    waiting_.erase(asked);
  }
}

}  // namespace patina
