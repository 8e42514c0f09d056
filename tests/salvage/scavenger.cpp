#include "tests/salvage/scavenger.hpp"

#include <algorithm>
#include <stdexcept>

namespace patina {
namespace {

constexpr double body_radius = 0.4;
constexpr double striking_metres = 1.8;

Vec2 place_of(const Mirrored& entity) { return std::get<Ground>(entity.location).at; }

const Widget* find_button(const Widget& widget, const std::string& words) {
  if (widget.kind == Widget::Kind::button &&
      (widget.text == words || widget.key.find(words) != std::string::npos))
    return &widget;
  for (const Widget& child : widget.children) {
    if (const Widget* found = find_button(child, words)) return found;
  }
  return nullptr;
}

}  // namespace

Vec2 Scavenger::place() const { return place_of(actor.view_of(actor)); }

const Mirrored* Scavenger::nearest(const std::string& type) const {
  const Mirrored* best = nullptr;
  for (const auto& [id, entity] : actor.client.mirror().entities()) {
    if (actor.look_of(id).name != "salvage:" + type ||
        !std::holds_alternative<Ground>(entity.location))
      continue;
    if (best == nullptr || distance(place_of(entity), place()) < distance(place_of(*best), place()))
      best = &entity;
  }
  return best;
}

EntityId Scavenger::carried(EntityId holder, const std::string& type) const {
  for (const EntityId item : actor.items_of(holder)) {
    const EntityId found =
        actor.look_of(item).name == "salvage:" + type ? item : carried(item, type);
    if (found != EntityId::none) return found;
  }
  return EntityId::none;
}

bool Scavenger::approach(Vec2 goal, double within) {
  if (distance(place(), goal) <= within) return true;
  std::vector<Outline> furniture(actor.client.mirror().obstacles().begin(),
                                 actor.client.mirror().obstacles().end());
  std::erase_if(furniture, [&](const Outline& solid) {
    return actor.look_of(solid.id).name.ends_with("door");
  });
  const TileMap& map = actor.client.map();
  auto way = paths_.find(map, {place()},
                         {[&](const Waypoint& tile) {
                            return distance(tile.at, goal) <= within &&
                                   map.clear_between(tile.at, goal, 0);
                          },
                          goal,
                          [&](const Waypoint& tile) {
                            return std::ranges::any_of(furniture, [&](const Outline& solid) {
                              return distance(solid.nearest_to(tile.at), tile.at) < body_radius;
                            });
                          }});
  // The way may start at the middle of this very tile.
  if (way && way->size() > 1 && distance(way->back().at, place()) < 0.71) way->pop_back();
  const Vec2 toward = (way && !way->empty() ? way->back().at : goal) - place();
  actor.walk(toward);
  actor.aim(Angle::toward(toward).degrees());
  for (const Outline& solid : actor.client.mirror().obstacles()) {
    if (actor.look_of(solid.id).name.ends_with("door") &&
        solid.sweep(place(), place() + normalised(toward) * 0.5, body_radius))
      actor.interact();
  }
  return false;
}

void Scavenger::walk_to(const std::string& type, double within) {
  plan_.emplace_back([this, type, within, goal = std::optional<Vec2>()]() mutable {
    if (const Mirrored* found = goal ? nullptr : nearest(type)) goal = place_of(*found);
    return goal && approach(*goal, within);
  });
}

void Scavenger::wait_until_near(const std::string& type) {
  plan_.emplace_back([this, type] { return nearest(type) != nullptr; });
}

void Scavenger::request(std::function<std::optional<Request>()> make) {
  plan_.emplace_back([this, make = std::move(make), sent = std::optional<Request>()]() mutable {
    if (!sent) {
      sent = make();
      if (sent) actor.request(sent->verb, sent->arguments);
    }
    const std::vector<Reply> replies = actor.client.take_replies();
    if (!replies.empty() && !replies[0].outcome)
      throw std::runtime_error(sent.value_or(Request()).verb + ": " + replies[0].outcome.error());
    return !replies.empty();
  });
}

void Scavenger::ask(Request request) {
  this->request([asked = std::move(request)] { return asked; });
}

void Scavenger::interact(const std::string& type) {
  walk_to(type, type == "shaft" ? 1.8 : 1.3);
  request([this, type] { return Request{"interact", {nearest(type)->id}}; });
}

void Scavenger::click(const std::string& words) {
  request([this, words]() -> std::optional<Request> {
    for (const auto& [name, root] : actor.client.windows()) {
      if (const Widget* button = find_button(root, words))
        return Request{"click", {name, button->key}};
    }
    return std::nullopt;
  });
}

void Scavenger::wear(const std::string& type) {
  request([this, type]() -> std::optional<Request> {
    const EntityId item = carried(actor, type);
    return item != EntityId::none ? std::optional(Request{"wear", {item}}) : std::nullopt;
  });
}

void Scavenger::take(std::int64_t count) {
  request([this, count]() -> std::optional<Request> {
    const auto items = actor.items_of(
        actor.view_of(actor).state.get<EntityId>(actor.client.catalog().key(Role::open_container)));
    if (items.empty()) return std::nullopt;
    return Request{"move", {items.front(), carried(actor, "backpack"), count}};
  });
}

void Scavenger::put_away(const std::string& type) {
  request([this, type] { return Request{"transfer", {carried(actor, type)}}; });
}

bool Scavenger::fight() {
  const Mirrored* enemy = nearest("crawler");
  if (enemy == nullptr || distance(place_of(*enemy), place()) > striking_metres ||
      !actor.client.map().clear_between(place(), place_of(*enemy), 0)) {
    return false;
  }
  actor.aim(Angle::toward(place_of(*enemy) - place()).degrees());
  actor.use();
  return true;
}

void Scavenger::update() {
  actor.stop();
  if (!fight() && !plan_.empty() && plan_.front()()) plan_.pop_front();
}

}  // namespace patina
