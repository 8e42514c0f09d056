#include "client/view/hud/slots.hpp"

#include <algorithm>
#include <ranges>

#include "client/view/hud/panel.hpp"
#include "client/view/hud/wording.hpp"
#include "common/input.hpp"

namespace patina {
namespace {

// A card is laid out at this size, and then scaled.
constexpr glm::vec2 card_size{180, 128};
constexpr float card_gap = 12;
constexpr float widest_row = 580;
constexpr float card_rounding = 9;
constexpr float card_left = 12;
constexpr float card_right = card_size.x - card_left;
constexpr float title_y = 17;
constexpr float footer_y = 107;
constexpr glm::vec2 picture_centre{card_size.x / 2, 62};
constexpr glm::vec2 picture_room{156, 64};

// The footprint's shape, lying on its long side.
glm::vec2 picture_size(Footprint footprint) {
  const glm::vec2 cells{std::max(footprint.width, footprint.height),
                        std::min(footprint.width, footprint.height)};
  return cells * std::min(picture_room.x / cells.x, picture_room.y / cells.y);
}

// Such as "5 / 6".
std::string counters_of(const ViewContext& context, const TypeLook& look, const Bundle& state) {
  std::string numbers;
  for (const Key key : look.counters) {
    numbers += (numbers.empty() ? "" : " / ") + field_text(context, key, state);
  }
  return numbers;
}

struct Card {
  Rect rect;
  Overlay& hud;

  [[nodiscard]] float scale() const { return rect.size().x / card_size.x; }
  [[nodiscard]] glm::vec2 pixel(glm::vec2 point) const { return rect.low + point * scale(); }

  void fill(Color color, std::uint8_t opacity) const {
    hud.patches.push_back(
        {.rect = rect, .rounding = card_rounding * scale(), .color = color, .opacity = opacity});
  }

  void mark_selected() const {
    const float width = 4 * scale();
    hud.patches.push_back({.rect = rect.grown(width - 1),
                           .rounding = card_rounding * scale() + width,
                           .outline = width,
                           .color = palette::accent});
  }

  void write(Text text) const {
    text.at = pixel(text.at);
    text.size *= scale();
    text.max_width *= scale();
    hud.texts.push_back(std::move(text));
  }

  // In the item's own colours: a tinted picture would vanish against its background.
  void draw_picture(const RenderModel& render_model, Footprint footprint,
                    const Bundle& state) const {
    const Rect frame = Rect::around(pixel(picture_centre), picture_size(footprint) * scale());
    hud.patches.push_back({.rect = frame,
                           .rounding = 4 * scale(),
                           .outline = scale(),
                           .color = palette::text,
                           .opacity = 45});
    const float inset = std::min(4 * scale(), frame.size().y / 4);
    render_model.draw(fitted(render_model, frame.grown(-inset)), state, nullptr, hud.pictures);
  }

  void draw_counters(const ViewContext& context, const TypeLook& look, const Bundle& state) const {
    const std::vector<Key>& counters = look.counters;
    if (counters.empty()) return;
    const bool is_left =
        state.number(counters.front()) > 0 || !state.get<std::string>(counters.front()).empty();
    const Color color = is_left ? palette::text : palette::alarm;
    write({counters_of(context, look, state),
           {card_right, footer_y},
           16,
           color,
           Text::Align::right,
           84});
  }

  void draw_progress(double share, Color color) const {
    draw_bar({pixel({card_left, 118}), pixel({card_right, 123})}, share, color, hud);
  }
};

void draw_item(const Card& card, const Mirrored& item, const ViewContext& context,
               const RenderModel& render_model) {
  const TypeLook& look = context.catalog.type(item.type);
  const Bundle state = context.state_of(item);
  const Tint* tint = context.tint_of(item);
  card.fill(tint != nullptr ? tint->color : look.background, 255);
  const RarityLook* rarity = context.rarity_of(item);
  card.write({context.label_of(item),
              {picture_centre.x, title_y},
              15,
              rarity != nullptr ? rarity->color : palette::text,
              Text::Align::centre,
              124});
  if (const double quantity = state.number(context.catalog.key(Role::quantity)); quantity > 1) {
    const float y = look.counters.empty() ? footer_y : footer_y - 22;
    card.write(
        {"× " + amount(quantity), {card_right, y}, 16, palette::text, Text::Align::right, 84});
  }
  card.draw_picture(render_model, look.footprint, state);
  card.draw_counters(context, look, state);

  std::string words = context.tint_words(item);
  Color color = palette::text;
  for (const Meter& meter : context.catalog.meters | std::views::reverse) {
    const auto share = progress(state, meter.start, meter.end, context.tick);
    if (!share || meter.kind >= Meter::Kind::wind_up) continue;
    const bool counts_down = meter.kind == Meter::Kind::countdown;
    if (!meter.label.empty()) words = meter.label;
    if (counts_down)
      words += fmt::format(": {:.1f} s",
                           context.rate.seconds(1) * (state.number(meter.end) - context.tick));
    color = palette::of(meter.emphasis);
    card.draw_progress(counts_down ? 1 - *share : *share, color);
    break;
  }
  const float room = look.counters.empty() && look.traits.stack == 1 ? card_right - card_left : 84;
  card.write({std::move(words), {card_left, footer_y}, 14, color, Text::Align::left, room});
}

}  // namespace

int slot_count(const ViewContext& context) {
  return std::min<int>(context.catalog.type(context.avatar.type).slots, Input::max_slots);
}

Rect slot_card(int slot, int slots, glm::ivec2 window) {
  const float pitch = card_size.x + card_gap;
  const float squeeze = std::min(1.F, widest_row / (pitch * static_cast<float>(slots)));
  const float scale = hud_scale(window) * squeeze;
  const float from_middle = static_cast<float>(slot) - static_cast<float>(slots - 1) / 2;
  const glm::vec2 centre{
      static_cast<float>(window.x) / 2 + from_middle * pitch * scale,
      static_cast<float>(window.y) - 14 * hud_scale(window) - card_size.y / 2 * scale};
  return Rect::around(centre, card_size * scale);
}

const Mirrored* item_on_card(const ViewContext& context, glm::vec2 pixel, glm::ivec2 window) {
  for (const Mirrored* item : context.mirror.carried_by(context.avatar.id)) {
    const Slot slot = held(item->location)->slot;
    if (slot < slot_count(context) && slot_card(slot, slot_count(context), window).contains(pixel))
      return item;
  }
  return nullptr;
}

void draw_slots(const ViewContext& context, const RenderModels& render_models, Frame& frame) {
  const int slots = slot_count(context);
  const auto items = context.mirror.carried_by(context.avatar.id);
  for (int slot = 0; slot < slots; ++slot) {
    const Card card{slot_card(slot, slots, frame.window), frame.hud};
    const auto item = std::ranges::find_if(
        items, [&](const Mirrored* carried) { return held(carried->location)->slot == slot; });
    if (item != items.end()) {
      draw_item(card, **item, context, render_models.of((*item)->type).inventory);
    } else {
      card.fill(palette::panel, 150);
      card.write({"empty", card_size / 2.F, 14, palette::faint_text, Text::Align::centre, 124});
    }
    card.write({std::to_string(slot + 1),
                {card_left, title_y},
                13,
                palette::faint_text,
                Text::Align::left,
                30});
    if (context.selected() == slot) card.mark_selected();
  }
}

}  // namespace patina
