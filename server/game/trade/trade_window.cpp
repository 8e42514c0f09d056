#include "server/game/trade/trade_window.hpp"

#include "server/game/items/inventory.hpp"
#include "server/game/items/labels.hpp"
#include "server/game/names/names.hpp"
#include "server/game/trade/trade.hpp"
#include "server/game/windows/windows.hpp"

namespace patina {
namespace {

using Flow = Widget::Flow;
using Style = Widget::Style;

// After a change the button waits this long, so that nobody clicks on what they have not seen.
constexpr double settling_seconds = 1;
// Of what is in or on one offered item.
constexpr std::size_t max_contents_shown = 32;

std::string name_of(const World& world, EntityId character) {
  const auto* name = world.find<Name>(character);
  return name != nullptr ? name->text : label_of(world, character);
}

// Gives how many there are, shown or not.
std::size_t add_contents(const World& world, EntityId holder, Widget& grid) {
  std::size_t count = 0;
  for (const EntityId item : carried_by(world, holder)) {
    if (grid.children.size() < max_contents_shown)
      grid.children.push_back(item_widget(world, item));
    count += 1 + add_contents(world, item, grid);
  }
  return count;
}

Widget offers_box(const World& world, EntityId side, bool is_own) {
  Widget items = box_widget(Flow::grid);
  std::vector<Widget> contents;
  for (const EntityId item : offers_of(world, side)) {
    Widget& shown = items.children.emplace_back(item_widget(world, item));
    if (is_own) {
      shown.key = fmt::format("withdraw-{}", raw(item));
      shown.request = {"withdraw", {item}};
    }
    Widget inside = box_widget(Flow::grid);
    const std::size_t count = add_contents(world, item, inside);
    if (count == 0) continue;
    const std::size_t more = count - inside.children.size();
    contents.push_back(
        text_widget(fmt::format("{} comes with{}:", label_of(world, item),
                                more > 0 ? fmt::format(" these and {} more", more) : ""),
                    Style::faint));
    contents.push_back(std::move(inside));
  }

  Widget box{.drop_verb = is_own ? "offer" : ""};
  if (!items.children.empty()) box.children.push_back(std::move(items));
  std::ranges::move(contents, std::back_inserter(box.children));
  if (is_own) {
    box.children.push_back(text_widget(
        box.children.empty() ? "Drag things here to offer them." : "Choose one to take it back.",
        Style::faint));
  } else if (box.children.empty()) {
    box.children.push_back(text_widget("Nothing yet.", Style::faint));
  }
  return box;
}

Widget build_trade(const World& world, EntityId viewer) {
  const auto* own = world.find<Trading>(viewer);
  if (own == nullptr) return {.text = "Trade"};
  const std::string partner = name_of(world, own->partner);
  const bool has_settled = world.now() - own->changed >= world.rate().ticks(settling_seconds);

  Widget status = text_widget("After any change, both must accept again.", Style::faint);
  if (own->accepted) status = text_widget(fmt::format("Waiting for {}.", partner), Style::good);
  if (world.get<Trading>(own->partner).accepted)
    status = text_widget(partner + " has accepted.", Style::good);

  return {
      .text = "Trade with " + partner,
      .children = {text_widget("You give", Style::heading), offers_box(world, viewer, true),
                   text_widget("You get", Style::heading), offers_box(world, own->partner, false),
                   std::move(status),
                   box_widget(Flow::row, {button_widget(own->accepted ? "Accepted" : "Accept",
                                                        fmt::format("accept-{}", own->version),
                                                        {"accept", {std::int64_t{own->version}}},
                                                        has_settled && !own->accepted),
                                          button_widget("Decline", "decline", {"decline"})})}};
}

}  // namespace

void add_trade_window(Setup& setup) {
  add_window(setup, {trade_window_name, build_trade, [](World& world, EntityId viewer) {
                       end_trade(world, viewer, "they have left it");
                     }});
}

}  // namespace patina
