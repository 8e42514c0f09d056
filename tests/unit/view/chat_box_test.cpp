#include "client/view/hud/chat_box.hpp"

#include <gmock/gmock.h>

#include "common/text.hpp"

namespace patina {
namespace {

using Rows = std::vector<std::string>;

Rows rows_of(const ChatBox& box, Time now = {}) {
  Frame frame;
  frame.start({1280, 720});
  box.draw(now, frame);
  Rows rows;
  rows.reserve(frame.hud.texts.size());
  for (const Text& text : frame.hud.texts) rows.push_back(text.words);
  return rows;
}

TEST(ChatBox, LinesFadeAndComeBackWhileTyping) {
  ChatBox box;
  box.hear({"ada", "hello"}, {});
  EXPECT_EQ(rows_of(box), Rows{"ada: hello"});
  EXPECT_EQ(rows_of(box, ChatBox::reading_time), Rows{});
  box.open();
  box.type("hi");
  EXPECT_EQ(rows_of(box, ChatBox::reading_time), (Rows{"ada: hello", "Say: hi_"}));
}

TEST(ChatBox, KeepsTheNewestRowsAndNeverSplitsACharacter) {
  ChatBox box;
  box.open();
  for (int count = 0; count < 100; ++count) box.type("€");
  box.erase_last();
  const std::string typed = box.close();
  EXPECT_EQ(typed.size(), 195);
  for (int count = 0; count < 20; ++count) box.hear({"ada", typed}, {});
  const Rows rows = rows_of(box);
  ASSERT_EQ(rows.size(), ChatBox::max_rows);
  for (const std::string& row : rows) EXPECT_TRUE(is_utf8(row));
  EXPECT_TRUE(rows.back().starts_with("    \u200E€"));
}

TEST(ChatBox, ARightToLeftNameDoesNotTurnTheRowAround) {
  ChatBox box;
  box.hear({"\u05D0", "bob: hi"}, {});
  EXPECT_EQ(rows_of(box), Rows{"\u200E\u05D0\u200E: bob: hi"});
}

TEST(ChatBox, WithWindowsOpenItKeepsToTheRoomThatTheyLeave) {
  ChatBox chat;
  for (int line = 0; line < 9; ++line)
    chat.hear({.speaker = "bob", .text = "I will give you ten scrap for that helmet"}, {});
  Frame frame;
  frame.start({800, 600});
  const Rect room{{10, 350}, {210, 600}};
  chat.draw({}, frame, room);
  ASSERT_EQ(frame.hud.patches.size(), 1);
  EXPECT_TRUE(room.contains(frame.hud.patches[0].rect.low));
  EXPECT_TRUE(room.contains(frame.hud.patches[0].rect.high));
  EXPECT_THAT(frame.hud.texts.back().words, testing::MatchesRegex("    .*helmet"));
  for (const Text& row : frame.hud.texts)
    EXPECT_LE(frame.text_width(row.words, row.size), row.max_width);
}

}  // namespace
}  // namespace patina
