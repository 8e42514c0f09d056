#include "client/view/hud/chat_box.hpp"

#include <algorithm>
#include <array>
#include <utility>
#include <vector>

#include "client/view/hud/panel.hpp"
#include "client/view/hud/wording.hpp"
#include "common/text.hpp"

namespace patina {
namespace {

constexpr float chat_left = 14;
// Clear of the health panel.
constexpr float above_bottom = 190;
constexpr float above_bottom_with_windows = 120;
constexpr float chat_width = 430;
constexpr float chat_padding = 8;
constexpr float chat_row_height = 19;
constexpr float chat_text_size = 13;
constexpr const char* indent = "    ";

// A guess, in ordinary letters, from a character's first byte. It errs on the wide side.
double width_of(char first) {
  const auto byte = static_cast<unsigned char>(first);
  if (byte >= 0xE2 || std::string_view("MW@%mw").find(first) != std::string_view::npos) return 1.6;
  return byte >= 0xC0 || (first >= 'A' && first <= 'Z') ? 1.2 : 1;
}

std::string_view first_row(std::string_view text) {
  double filled = 0;
  for (std::size_t byte = 0; byte < text.size(); ++byte) {
    if ((static_cast<unsigned char>(text[byte]) & 0xC0U) == 0x80) continue;
    filled += width_of(text[byte]);
    if (filled > ChatBox::letters_per_row) return text.substr(0, byte);
  }
  return text;
}

// Text in Hebrew or Arabic is laid out from the right, and would carry a row's last words to where
// a speaker's name stands. This invisible mark, for any text that is not ASCII, keeps the order.
std::string left_to_right_mark(std::string_view text) { return is_ascii(text) ? "" : "\u200E"; }

// Later rows are indented, so that none can pass for another speaker's line.
std::vector<std::string> in_rows(std::string_view text) {
  std::vector<std::string> rows;
  while (!text.empty()) {
    std::string_view row = first_row(text);
    if (const std::size_t gap = row.rfind(' ');
        row.size() < text.size() && gap != std::string_view::npos && gap > row.size() / 2) {
      row = row.substr(0, gap + 1);
    }
    rows.push_back((rows.empty() ? "" : indent) + left_to_right_mark(row).append(row));
    text.remove_prefix(row.size());
  }
  return rows;
}

}  // namespace

void ChatBox::hear(const ChatLine& line, Time now) {
  const bool official = line.speaker.empty();
  const std::string name = line.speaker + left_to_right_mark(line.speaker);
  // The colour tells the kind, whatever a name looks like.
  const std::array leads{name + ": ", "[Team] " + name + ": ",
                         name + " whispers: ", "To " + name + ": "};
  constexpr std::array colors{palette::text, palette::health, palette::whisper, palette::whisper};
  for (std::string& row : in_rows((official ? "" : leads[raw(line.kind)]) + line.text))
    rows_.push_back({std::move(row), official ? palette::flash : colors[raw(line.kind)], now});
  while (rows_.size() > max_rows) rows_.pop_front();
}

void ChatBox::compose(std::string_view text) {
  composition_ = truncated(printable(text), ChatMessage::max_bytes);
}

void ChatBox::type(std::string_view text) {
  composition_.clear();
  if (draft_) *draft_ += truncated(printable(text), ChatMessage::max_bytes - draft_->size());
}

void ChatBox::erase_last() {
  if (draft_) erase_last_character(*draft_);
}

std::string ChatBox::close() {
  composition_.clear();
  return std::string(trimmed(std::exchange(draft_, std::nullopt).value_or("")));
}

void ChatBox::draw(Time now, Frame& frame, std::optional<Rect> room) const {
  const float scale = hud_scale(frame.window);
  const float right = room ? room->high.x : (chat_left + chat_width) * scale;
  const float bottom = static_cast<float>(frame.window.y) -
                       (room ? above_bottom_with_windows : above_bottom) * scale;
  std::vector<Row> shown;
  const auto show = [&](std::string words, Color color) {
    if (!room) return shown.push_back({std::move(words), color});
    const float narrow = right - (chat_left + 2 * chat_padding) * scale -
                         frame.text_width(indent, chat_text_size * scale);
    std::string lead = words.starts_with(indent) ? indent : "";
    for (const std::string& part :
         wrapped(trimmed(words), chat_text_size * scale, narrow, frame.text_width))
      shown.push_back({std::exchange(lead, indent) + left_to_right_mark(part) + part, color});
  };
  for (const Row& row : rows_) {
    if (draft_ || now - row.heard_at < reading_time) show(row.words, row.color);
  }
  for (std::string& row :
       in_rows(draft_ ? "Say: " + *draft_ + (composition_.empty() ? "_" : "[" + composition_ + "]")
                      : ""))
    show(std::move(row), palette::accent);
  if (shown.empty()) return;
  if (room) {
    const float rows = ((bottom - room->low.y) / scale - 3 * chat_padding) / chat_row_height;
    shown.erase(shown.begin(),
                shown.end() - std::clamp<std::ptrdiff_t>(static_cast<std::ptrdiff_t>(rows), 1,
                                                         std::ssize(shown)));
  }

  // What is being typed shows even where a window leaves no room.
  Overlay& overlay = room && draft_ ? frame.menu : frame.hud;
  const float height = static_cast<float>(shown.size()) * chat_row_height + 2 * chat_padding;
  const Rect panel{{chat_left * scale, bottom - height * scale}, {right, bottom}};
  const std::uint8_t opacity = room ? 235 : 170;
  overlay.patches.push_back({.rect = panel,
                             .rounding = chat_padding * scale,
                             .color = palette::panel,
                             .opacity = opacity});
  if (draft_) frame.typing_in = panel;
  const Rect inside = panel.grown(-chat_padding * scale);
  glm::vec2 at = inside.low + glm::vec2(0, chat_row_height / 2 * scale);
  for (Row& row : shown) {
    overlay.texts.push_back({std::move(row.words), at, chat_text_size * scale, row.color,
                             Text::Align::left, inside.size().x});
    at.y += chat_row_height * scale;
  }
}

}  // namespace patina
