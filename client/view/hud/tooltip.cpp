#include "client/view/hud/tooltip.hpp"

#include <algorithm>
#include <cmath>

#include "client/core/items/item_view.hpp"
#include "client/view/hud/panel.hpp"
#include "client/view/hud/stat_sums.hpp"
#include "client/view/hud/wording.hpp"

namespace patina {
namespace {

constexpr std::size_t max_rows = 30;
constexpr float least_width = 236;
constexpr float most_width = 420;
constexpr float tooltip_padding = 22;

class Tooltip {
 public:
  // `rival` is what it is compared with, if anything.
  Tooltip(const ViewContext& context, const Mirrored& item, const Mirrored* rival,
          const Frame& frame)
      : context_(context),
        item_(item),
        look_(context.catalog.type(item.type)),
        state_(context.state_of(item)),
        frame_(frame) {
    const RarityLook* rarity = context.rarity_of(item);
    const Color color = rarity != nullptr ? rarity->color : palette::text;
    rows_.push_back({context.caption_of(item), "", color, {}, 15});
    const std::string grade = rarity != nullptr ? capitalised(rarity->label) : "";
    if (const std::string tints = context.tint_words(item); !grade.empty() || !tints.empty())
      rows_.push_back({grade, tints, color, palette::ring});
    const auto heading_rows = std::ssize(rows_);

    add_fields();
    add_stats(rival);
    add_effects(rival);
    add_measures();
    fit_width();
    std::vector<PanelRow> description;
    for (std::string& line : wrapped(look_.description, PanelRow().size * scale(),
                                     (width_ - tooltip_padding) * scale(), frame.text_width)) {
      description.push_back({std::move(line), "", palette::ring});
    }
    rows_.insert(rows_.begin() + heading_rows, description.begin(), description.end());
    rows_.resize(std::min(rows_.size(), max_rows));
  }

  void add_heading(std::string words) {
    rows_.insert(rows_.begin(), {std::move(words), "", palette::accent, {}, 12});
  }
  [[nodiscard]] float pixels() const { return width_ * scale(); }

  void draw(glm::vec2 at, glm::vec2 anchor, Frame& frame) const {
    const Rect inside = draw_panel(
        {.at = at, .anchor = anchor, .width = width_, .left_share = left_share_, .opacity = 255},
        rows_, frame.window, frame.front);
    frame.front.patches.push_back({.rect = inside.grown(10 * scale()),
                                   .rounding = 8 * scale(),
                                   .outline = 1,
                                   .color = rows_.front().left_color,
                                   .opacity = 110});
  }

 private:
  [[nodiscard]] float scale() const { return hud_scale(frame_.window); }

  void add_fields() {
    for (const KeyName& key : context_.catalog.keys) {
      const bool is_counter = std::ranges::count(look_.counters, key.key) > 0;
      const bool is_there =
          state_.find(key.key) != nullptr || look_.initial.find(key.key) != nullptr;
      if (key.key == context_.catalog.key(Role::quantity) ||
          (!is_counter && (key.label.empty() || !is_there)))
        continue;
      rows_.push_back({capitalised(field_label(context_.catalog, key.key)),
                       field_text(context_, key.key, state_)});
    }
  }

  void add_stats(const Mirrored* rival) {
    const std::vector<StatChange> modifiers = modifiers_on(context_, item_);
    for (const Stat& stat : look_.stats) {
      auto [value, sum, number] = explain(stat, look_, context_.catalog, state_, modifiers);
      if (number == 0 && sum.empty()) continue;
      if (const auto theirs = rival != nullptr ? stat_of(*rival, stat.name) : std::nullopt;
          theirs && amount(number - *theirs) != "0" && amount(*theirs - number) != "0") {
        value += fmt::format("  ({})", change_text({.flat = number - *theirs}));
      }
      rows_.push_back({capitalised(in_plain_words(stat.name)), std::move(value)});
      if (!sum.empty()) rows_.push_back({.right = std::move(sum), .right_color = palette::ring});
    }
  }

  [[nodiscard]] std::optional<double> stat_of(const Mirrored& other,
                                              const std::string& name) const {
    const TypeLook& look = context_.catalog.type(other.type);
    const auto stat = std::ranges::find(look.stats, name, &Stat::name);
    if (stat == look.stats.end()) return std::nullopt;
    return explain(*stat, look, context_.catalog, other.state, modifiers_on(context_, other))
        .number;
  }

  void add_effects(const Mirrored* rival) {
    const std::vector<StatChange> effects = modifiers_from(context_, item_);
    const std::string& slot = look_.traits.worn_on;
    if (!slot.empty()) rows_.push_back({"Worn on", in_plain_words(slot)});
    const bool may_attach = !look_.traits.tags.empty() && look_.stats.empty();
    if (effects.empty() ||
        (slot.empty() && !look_.modifies_holder && !may_attach && look_.modifiers.empty()))
      return;
    const char* when = look_.modifies_holder ? "In the hands:"
                       : slot.empty()        ? "When attached:"
                                             : "While worn:";
    rows_.push_back({when, "", palette::accent});
    const auto theirs =
        rival != nullptr ? modifiers_from(context_, *rival) : std::vector<StatChange>();
    for (const StatChange& effect : effects) {
      std::string text = change_text(effect);
      const auto other = std::ranges::find(theirs, effect.stat, &StatChange::stat);
      if (other != theirs.end() && change_text(*other) != text)
        text += fmt::format("  (now {})", change_text(*other));
      rows_.push_back({capitalised(in_plain_words(effect.stat)), std::move(text)});
    }
  }

  void add_measures() {
    const ItemPlacement placed = placement_of(item_, context_.catalog);
    const double kilograms = to_kilograms(look_.traits.weight) * placed.quantity +
                             ItemView(context_.catalog, context_.mirror).kilograms_in(item_.id);
    if (kilograms > 0) rows_.push_back({"Weight", amount(kilograms, "kg")});
    if (look_.traits.stack > 1)
      rows_.push_back({"Stacks up to", std::to_string(look_.traits.stack)});
    if (const auto left = context_.ticks_to_go(item_)) {
      rows_.push_back({capitalised(look_.countdown->label) + " in",
                       fmt::format("{:.1f} s", *left * context_.rate.seconds(1))});
    }
  }

  void fit_width() {
    float lefts = 1;
    float rights = 1;
    float widest = 0;
    for (const PanelRow& row : rows_) {
      const float left = frame_.text_width(row.left, row.size * scale()) / scale();
      const float right = frame_.text_width(row.right, row.size * scale()) / scale();
      widest = std::max({widest, left, right});
      if (row.left.empty() || row.right.empty()) continue;
      lefts = std::max(lefts, left);
      rights = std::max(rights, right);
    }
    width_ = std::clamp(std::max(widest, lefts + rights + 12) + tooltip_padding, least_width,
                        most_width);
    left_share_ = lefts / (lefts + rights);
  }

  const ViewContext& context_;
  const Mirrored& item_;
  const TypeLook& look_;
  Bundle state_;
  const Frame& frame_;
  std::vector<PanelRow> rows_;
  float width_ = 0;
  float left_share_ = 0;
};

// What the player would take off or put away for it. Null if there is nothing.
const Mirrored* rival_of(const ViewContext& context, const Mirrored& item) {
  const TypeLook& look = context.catalog.type(item.type);
  const auto& own_slots = context.catalog.type(context.avatar.type).compartments;
  const Mirrored* rival = nullptr;
  for (const Mirrored* own : context.mirror.carried_by(context.avatar.id)) {
    const Compartment* slot = compartment_at(own_slots, held(own->location)->slot);
    if (slot == nullptr || slot->kind != Compartment::Kind::equipment || !slot->takes(look.traits))
      continue;
    if (own->id == item.id) return nullptr;
    if (rival == nullptr) rival = own;
  }
  const Mirrored* in_hands = context.in_hands_of(context.avatar);
  if (rival != nullptr || in_hands == nullptr || in_hands->id == item.id) return rival;
  // Two weapons of a kind have the same stats.
  const auto& stats = context.catalog.type(in_hands->type).stats;
  const bool is_alike =
      look.stats.size() > 1 && std::ranges::equal(look.stats, stats, {}, &Stat::name, &Stat::name);
  return is_alike ? in_hands : nullptr;
}

}  // namespace

void draw_tooltip(const ViewContext& context, const Mirrored& item, glm::vec2 pixel, Frame& frame) {
  const bool below = pixel.y < static_cast<float>(frame.window.y) / 3;
  if (below) pixel.y += 110 * hud_scale(frame.window);
  Tooltip(context, item, nullptr, frame).draw(pixel, {0.5F, below ? 0 : 1}, frame);
}

void draw_comparing_tooltip(const ViewContext& context, const Mirrored& item, Rect area,
                            Frame& frame) {
  const Mirrored* rival = rival_of(context, item);
  const Tooltip own(context, item, rival, frame);
  const float gap = 8 * hud_scale(frame.window);
  const float right_room = static_cast<float>(frame.window.x) - area.high.x;
  const bool goes_right = right_room > area.low.x;
  const float way = goes_right ? 1 : -1;
  const glm::vec2 anchor{goes_right ? 0 : 1, 0};
  const glm::vec2 at{(goes_right ? area.high.x : area.low.x) + way * gap, area.low.y};
  own.draw(at, anchor, frame);
  if (rival == nullptr) return;

  Tooltip other(context, *rival, nullptr, frame);
  other.add_heading(rival == context.in_hands_of(context.avatar) ? "In your hands" : "You wear");
  const float needed = own.pixels() + other.pixels() + 4 * gap;
  if (needed <= std::max(right_room, area.low.x)) {
    other.draw(at + glm::vec2(way * (own.pixels() + gap), 0), anchor, frame);
  } else if (other.pixels() + 3 * gap <= std::min(right_room, area.low.x)) {
    other.draw({(goes_right ? area.low.x : area.high.x) - way * gap, at.y}, {1 - anchor.x, 0},
               frame);
  }
}

}  // namespace patina
