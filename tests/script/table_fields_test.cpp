// Fields of mods' components that hold tables.

#include "tests/script/talking.hpp"

namespace patina {
namespace {

constexpr const char* diary = R"(
  Diary = patina.component("Diary", { pages = { "first" }, marks = {} })
  function diary() return Diary:add(patina.find("ada")) end
  function write(word) table.insert(diary().pages, word) diary().marks[word] = { at = #diary().pages, read = false } end
)";

TEST(TableFields, AreOrdinaryTablesThatAreKept) {
  Talking game(diary, {.content = "[item.book]\ncomponents = { Diary = { pages = [1, 2.5], marks = "
                                  "{ b = true, a = 'x' } } }"});
  game.play("call write second; reload; call write third");
  EXPECT_EQ(game.play("get ada Diary.pages"), "{'first', 'second', 'third'}");
  EXPECT_EQ(game.play("get ada Diary.marks"),
            "{second = {at = 2, read = false}, third = {at = 3, read = false}}");
  EXPECT_EQ(game.play("spawn book 30 30 as book; get book Diary.marks"), "{a = 'x', b = true}");
}

TEST(TableFields, AreSharedWithAnotherModThatACallLeadsTo) {
  TempFolder other;
  other.write("pack.toml", "name = 'other'");
  other.write("main.lua", R"(
    local Bank = patina.component("Bank", { books = { gold = { count = 0 }, debt = 1 } })
    patina.effect("double", function(user)
      local books = Bank:of(user).books
      books.gold.count, books.debt, books.bonus = books.gold.count * 2, nil, true
    end))");
  Talking game(R"(
    local effects = patina.parts("charm")["own:charm"]:effects()
    function pay()
      local ada = patina.find("ada")
      local gold = patina.component("other:Bank"):add(ada).books.gold
      gold.count = 5
      effects:apply(ada)
      gold.count = gold.count + 1
    end)",
               {.content = "[item.charm]\ncharm = { double = true }", .packs = {other.path()}});
  EXPECT_EQ(game.play("call pay; get ada Bank.books"), "{bonus = true, gold = {count = 11}}");
}

TEST(TableFields, KeepWhatWasDoneBeforeAnErrorAndRefuseWhatCannotBeSaved) {
  Talking game(std::string(diary) + R"(
    function stumble() write("kept") error("oops") end
    function odd() diary().pages[1] = print end
    function loop() diary().marks.self = diary().marks end
    function huge() for at = 1, 1025 do diary().pages[at] = at end end
    patina.veto("said", function(who) Diary:of(who).pages[1] = "forged" end))");
  EXPECT_THAT(game.error("call stumble"), HasSubstr("oops"));
  EXPECT_THAT(game.error("call odd"), HasSubstr("'own:Diary.pages' may hold only"));
  EXPECT_THAT(game.error("call loop"), HasSubstr("5 deep"));
  EXPECT_THAT(game.error("call huge"), HasSubstr("1024 values"));
  EXPECT_THAT(game.error("request ada say hello"), HasSubstr("veto has failed"));
  EXPECT_EQ(game.play("get ada Diary.pages"), "{'first', 'kept'}");
}

}  // namespace
}  // namespace patina
