// The windows that a client builds from its own mirror: the character, its bags, and the open
// container. They are made of the same widgets as the server's.
#pragma once

#include <optional>

#include "client/core/items/item_view.hpp"
#include "client/view/view_context.hpp"
#include "proto/widget.hpp"

namespace patina {

// In these, an item widget's `holder` is the real item that it stands for.
Widget character_window(const ViewContext& context, const ItemView& items, bool offers_trade);
// With the mounts of what it carries. None if there are neither.
std::optional<Widget> bags_window(const ViewContext& context, const ItemView& items);
// None unless a container other than one of those bags is open.
std::optional<Widget> container_window(const ViewContext& context, const ItemView& items);

}  // namespace patina
