// Draws a window that has been laid out.
#pragma once

#include "client/view/models/render_model.hpp"
#include "client/view/view_context.hpp"
#include "client/view/windows/layout.hpp"

namespace patina {

// What a choice, a number or a field shows, which may be ahead of the server.
struct ShownValue {
  std::string value{};
  bool is_edited = false;
  std::string composition{};  // Of an input method.
};

struct PaintContext {
  const ViewContext& view;
  const ItemView& items;
  const RenderModels& models;
  const TextWidth& text_width;
  float scale = 1;
  glm::vec2 cursor{-1, -1};
  EntityId dragged{};
  int dragged_count = 0;  // Its slot shows the rest.
  std::function<ShownValue(const std::string& window, const Widget&)> value_of{};
};

void paint(const PlacedWindow& window, const PaintContext& context, Overlay& overlay);

// One item in those pixels, in front of every window.
void paint_dragged(const Mirrored& item, int quantity, Rect rect, const PaintContext& context,
                   Overlay& overlay);

// For the picture and the tooltip of an item widget. None if its type is not in the catalog.
std::optional<Mirrored> item_of(const Widget& widget, const Catalog& catalog);

}  // namespace patina
