#include "client/view/windows/panels.hpp"

#include <algorithm>
#include <array>

#include "client/view/hud/panel.hpp"
#include "client/view/windows/painting.hpp"

namespace patina {
namespace {

using Where = Widget::Placement;

// Before scaling.
constexpr float panel_gap = 8;
constexpr float most_panel_width = 250;
constexpr float most_over_width = 190;
constexpr float most_over_height = 180;
// Clear of a name and a health bar.
constexpr float above_head = 34;

// The point of the screen that a panel keeps to, in the order of Placement.
constexpr std::array<glm::vec2, 9> anchors{
    {{}, {0, 0}, {0.5F, 0}, {1, 0}, {0, 0.5F}, {1, 0.5F}, {0, 1}, {0.5F, 1}, {1, 1}}};

bool overlap(Rect one, Rect other) {
  return one.low.x < other.high.x && other.low.x < one.high.x && one.low.y < other.high.y &&
         other.low.y < one.high.y;
}

// Tries the places beside what is in the way. A move sideways counts for more.
glm::vec2 nearest_free(Rect wanted, std::span<const Rect> taken, Rect room, float between) {
  std::vector<float> xs{wanted.low.x};
  std::vector<float> ys{wanted.low.y};
  for (const Rect& other : taken) {
    xs.insert(xs.end(), {other.high.x + between, other.low.x - between - wanted.size().x});
    ys.insert(ys.end(), {other.high.y + between, other.low.y - between - wanted.size().y});
  }
  glm::vec2 best = wanted.low;
  std::optional<float> least;
  for (const float x : xs) {
    for (const float y : ys) {
      const Rect rect{{x, y}, glm::vec2(x, y) + wanted.size()};
      const float cost = 1.5F * std::abs(x - wanted.low.x) + std::abs(y - wanted.low.y);
      if ((least && cost >= *least) || !room.contains(rect.low) || !room.contains(rect.high) ||
          std::ranges::any_of(taken, [&](Rect other) { return overlap(rect, other); })) {
        continue;
      }
      best = rect.low;
      least = cost;
    }
  }
  return best;
}

}  // namespace

std::vector<Rect> taken_by_hud(const Frame& frame) {
  std::vector<Rect> taken;
  for (const Patch& patch : frame.hud.patches) {
    const auto holds_it = [&](Rect other) {
      return other.contains(patch.rect.low) && other.contains(patch.rect.high);
    };
    if (std::ranges::none_of(taken, holds_it)) taken.push_back(patch.rect);
  }
  return taken;
}

std::deque<PlacedWindow> lay_out_panels(const std::map<std::string, Widget>& windows,
                                        std::vector<Rect> taken, glm::vec2 screen,
                                        const LayoutContext& layout) {
  const Rect room = Rect{{}, screen}.grown(-hud_margin * layout.scale);
  std::deque<PlacedWindow> panels;
  for (const auto& [name, root] : windows) {
    if (root.placement == Where::window || root.placement == Where::over) continue;
    const glm::vec2 most{snug_width(root, most_panel_width, layout), screen.y * 0.6F};
    PlacedWindow& panel =
        panels.emplace_back(lay_out(name, root, {{}, most}, layout.scroll_of(name), layout));
    const glm::vec2 size = panel.frame.size();
    const glm::vec2 corner = room.low + (room.size() - size) * anchors[raw(root.placement)];
    move_by(panel,
            nearest_free({corner, corner + size}, taken, room.grown(1), panel_gap * layout.scale));
    taken.push_back(panel.frame);
  }
  return panels;
}

// Of two that would overlap, the nearer shows.
void draw_windows_over_entities(const ViewContext& context, const VisibleSet& visible,
                                const RenderModels& models, Frame& frame) {
  if (context.windows == nullptr) return;
  std::vector<std::tuple<float, const std::string*, const Widget*, const Seen*>> found;
  for (const auto& [name, root] : *context.windows) {
    if (root.placement != Where::over) continue;
    const auto seen = std::ranges::find(visible.seen, root.holder,
                                        [](const Seen& thing) { return thing.entity->id; });
    if (seen != visible.seen.end() && visible.in_plain_view(*seen, context))
      found.emplace_back(seen->metres, &name, &root, &*seen);
  }
  if (found.empty()) return;
  std::ranges::stable_sort(found, {}, [](const auto& one) { return std::get<float>(one); });
  const ItemView items(context.catalog, context.mirror);
  const float scale = hud_scale(frame.window);
  const LayoutContext layout{items, frame.text_width, scale};
  std::vector<std::pair<EntityId, Rect>> taken;
  for (const auto& [metres, name, root, seen] : found) {
    const glm::vec3 head = seen->above(seen->render_model->high().z);
    if (visible.camera.zoom_at(head) <= 0) continue;
    PlacedWindow window = lay_out(
        *name, *root, {{}, {snug_width(*root, most_over_width, layout), most_over_height * scale}},
        {}, layout);
    glm::vec2 foot = visible.camera.pixel_of(head) - glm::vec2(0, above_head * scale);
    for (const auto& [holder, rect] : taken) {
      if (holder == root->holder) foot.y = std::min(foot.y, rect.low.y - 2);
    }
    move_by(window, foot - window.frame.size() * glm::vec2(0.5F, 1));
    if (std::ranges::any_of(taken,
                            [&](const auto& other) { return overlap(window.frame, other.second); }))
      continue;
    taken.emplace_back(root->holder, window.frame);
    paint(window, {context, items, models, frame.text_width, scale}, frame.labels);
  }
}

}  // namespace patina
