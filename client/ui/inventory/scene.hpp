// What the inventory screen shows at one moment. For use inside this folder only.
#pragma once

#include "client/ui/inventory/inventory_screen.hpp"
#include "client/view/hud/panel.hpp"
#include "client/view/windows/panels.hpp"

namespace patina {

struct InventoryScreen::Scene {
  Scene(const InventoryScreen& screen, ViewContext seen, glm::ivec2 size)
      : context(std::move(seen)),
        items(context.catalog, context.mirror, screen.prediction_.placements()),
        layout{items, screen.text_width_, hud_scale(size), &screen.scrolls_},
        windows(screen.is_open()
                    ? WindowSet(context, screen.client_.windows(), size, layout, screen.is_wanted_)
                    : WindowSet(lay_out_panels(screen.client_.windows(), screen.hud_, size, layout),
                                size, layout)),
        carried(items.find(screen.carried_ ? screen.carried_->item : EntityId::none)) {
    const auto item = items.find(screen.menu_ ? screen.menu_->item : EntityId::none);
    if (!item) return;
    actions = actions_for(context, items, *item, windows.drop_verb());
    for (const ItemAction& action : actions)
      menu.children.push_back(button_widget(action.label, "", {}));
    windows.add_popup(menu, screen.menu_->at);
  }

  ViewContext context;
  ItemView items;
  LayoutContext layout;
  WindowSet windows;
  std::optional<ItemPlacement> carried;
  std::vector<ItemAction> actions;  // Of the context menu. Empty unless it is open.
  Widget menu;
};

}  // namespace patina
