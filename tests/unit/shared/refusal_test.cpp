// Messages that no honest peer sends, and the reason that each is refused with.
#include <cmath>
#include <initializer_list>
#include <limits>

#include <gtest/gtest.h>

#include "bundle.pb.h"
#include "proto/catalog.hpp"
#include "proto/wire/control.hpp"
#include "proto/wire/delta.hpp"
#include "wire.pb.h"

namespace patina {
namespace {

template <class Message>
struct Fault {
  std::string reason;
  void (*spoil)(Message&);
};

template <class T>
std::string verdict(const Result<T>& result) {
  return result ? "accepted" : result.error();
}

std::string verdict_on(const pb::Inputs& message) {
  Inputs inputs;
  return verdict(decode(message.SerializeAsString(), inputs));
}

std::string verdict_on(const pb::Delta& message) {
  Delta delta;
  return verdict(decode(message.SerializeAsString(), delta));
}

std::string verdict_on(const pb::Bundle& bundle) {
  return verdict(decode_globals(bundle.SerializeAsString()));
}

std::string verdict_on(const pb::Welcome& welcome) {
  pb::ServerControl message;
  *message.mutable_welcome() = welcome;
  return verdict(decode_server_control(message.SerializeAsString()));
}

std::string verdict_on(const pb::MapChunk& chunk) {
  pb::ServerControl message;
  *message.mutable_map_chunk() = chunk;
  return verdict(decode_server_control(message.SerializeAsString()));
}

std::string verdict_on(const Catalog& catalog) { return verdict(decode_catalog(encode(catalog))); }

// `sound` is accepted, so each refusal is due to its one fault.
template <class Message>
void expect_refusals(const Message& sound, std::initializer_list<Fault<Message>> faults) {
  EXPECT_EQ(verdict_on(sound), "accepted");
  for (const auto& [reason, spoil] : faults) {
    Message message = sound;
    spoil(message);
    EXPECT_EQ(verdict_on(message), reason);
  }
}

void add_words(pb::Bundle& bundle, std::initializer_list<std::uint64_t> words) {
  for (const std::uint64_t word : words) bundle.add_words(word);
}

constexpr std::uint64_t head(std::uint64_t key, std::uint64_t kind) { return key * 8 + kind; }

pb::Bundle nested(int depth) {
  pb::Bundle outer;
  pb::Bundle* inner = &outer;
  for (int level = 1; level < depth; ++level) {
    add_words(*inner, {head(1, pb::Bundle::LIST), 1});
    inner = inner->add_children();
  }
  return outer;
}

TEST(Refusal, OfInputsOutOfRange) {
  pb::Inputs sound;
  sound.set_first_input(1);
  for (std::size_t count = 0; count < Inputs::max_count; ++count) sound.add_inputs();
  expect_refusals(
      sound,
      {{"move (128, 0) is out of range", [](auto& m) { m.mutable_inputs(0)->set_move_x(128); }},
       {"move (0, -128) is out of range", [](auto& m) { m.mutable_inputs(9)->set_move_y(-128); }},
       {"aim 36000 is out of range", [](auto& m) { m.mutable_inputs(0)->set_aim(36000); }},
       {"a button is out of range", [](auto& m) { m.mutable_inputs(0)->set_held(16); }},
       {"a button is out of range", [](auto& m) { m.mutable_inputs(0)->set_pressed(256); }},
       {"slot 257 is out of range", [](auto& m) { m.mutable_inputs(0)->set_select(257); }},
       {"14 inputs in one message is over the limit of 13", [](auto& m) { m.add_inputs(); }},
       {"the tick that was seen is out of range",
        [](auto& m) { m.mutable_inputs(0)->set_seen(~0ULL); }},
       {"input number 0 is out of range", [](auto& m) { m.set_first_input(0); }},
       {"input number 4294967295 is out of range", [](auto& m) { m.set_first_input(~0U); }}});
}

std::string varints(std::initializer_list<std::uint64_t> numbers) {
  Packer out;
  for (const std::uint64_t number : numbers) out.add_varint(number);
  return std::string(out.bytes());
}

TEST(Refusal, OfADeltaOutOfRange) {
  pb::Delta sound;
  sound.set_sequence(1);
  sound.set_placements(varints({1, 9}) + std::string(5, '\0'));
  sound.set_nudges("\1xyf");
  const std::string header = "a delta's sequence or tick is out of range";
  const std::string position = "a position is out of range";
  const std::string form = "a position has an unknown form";
  const std::string cut = "an entry is cut off";
  using D = pb::Delta;
  expect_refusals(
      sound,
      {{header, [](D& m) { m.set_sequence(0); }},
       {header, [](D& m) { m.set_tick(~std::uint64_t{0}); }},
       {position, [](D& m) { m.set_records(varints({1, 9, 1, 0, 8, 0, 0})); }},
       {position, [](D& m) { m.set_records(varints({3, 9, 0, 0, 0, 0, 0, 0, 32})); }},
       {position, [](D& m) { m.mutable_placements()->back() = '\xFF'; }},
       {form, [](D& m) { m.set_records(varints({6, 9})); }},
       {form, [](D& m) { m.set_placements(varints({0, 9})); }},
       {"a holder or slot is out of range", [](D& m) { m.set_records(varints({4, 9, 0, 0})); }},
       {"a holder or slot is out of range", [](D& m) { m.set_records(varints({5, 9, 1, 65536})); }},
       {"entity 9 has no location", [](D& m) { m.set_records(varints({8, 9, 0})); }},
       {"a type is out of range", [](D& m) { m.set_records(varints({8, 9, 1ULL << 32U})); }},
       {"track 65536 is out of range", [](D& m) { m.set_placements(varints({262'145, 9})); }},
       {"track 65536 is out of range", [](D& m) { m.set_nudges(varints({0, 0, 8190, 1})); }},
       {"too many tracks are skipped", [](D& m) { m.set_nudges(varints({0, 0, ~0ULL})); }},
       {"cue 65536 is out of range", [](D& m) { m.set_cues(varints({262'144, 0, 0})); }},
       {"a Bundle is cut off", [](D& m) { m.set_records(varints({16, 9})); }},
       {"a Bundle is cut off", [](D& m) { m.set_records(varints({16, 9, head(1, 5), 2, 'a'})); }},
       {"a Bundle is cut off", [](D& m) { m.set_records(varints({16, 9, head(1, 6), 1000})); }},
       {cut, [](D& m) { m.mutable_placements()->pop_back(); }},
       {cut, [](D& m) { m.set_nudges("\1xy"); }},
       {cut, [](D& m) { m.set_rough_nudges("\3xyz"); }},
       {cut, [](D& m) { m.set_cues(std::string(12, '\xFF')); }}});
}

TEST(Refusal, OfABadBundle) {
  using B = pb::Bundle;
  B sound;
  add_words(sound, {head(1, B::REAL), head(2, B::TEXT)});
  sound.add_reals(1);
  sound.add_texts(std::string(Bundle::max_text_bytes, 'a'));
  const std::string cut = "a Bundle is cut off";
  const std::string not_finite = "a Bundle holds a number that is not finite";
  expect_refusals(
      sound,
      {{not_finite, [](B& m) { m.set_reals(0, std::nan("")); }},
       {not_finite, [](B& m) { m.set_reals(0, -std::numeric_limits<double>::infinity()); }},
       {"a Bundle holds a text of over 255 bytes", [](B& m) { *m.mutable_texts(0) += 'a'; }},
       {"a Bundle holds a text that is not UTF-8", [](B& m) { m.set_texts(0, "\xFF"); }},
       {"Bundle key 0 is out of range or out of order", [](B& m) { m.set_words(0, B::TRUE); }},
       {"Bundle key 2 is out of range or out of order", [](B& m) { m.add_words(head(2, 0)); }},
       {"Bundle key 65536 is out of range or out of order",
        [](B& m) { m.add_words(head(65536, 0)); }},
       {"a Bundle has a value of unknown kind 7", [](B& m) { add_words(m, {head(3, 7), 0}); }},
       {"a Bundle holds a list of over 1024", [](B& m) { add_words(m, {head(3, B::LIST), 1025}); }},
       {cut, [](B& m) { m.clear_reals(); }},
       {cut, [](B& m) { m.clear_texts(); }},
       {cut, [](B& m) { m.add_words(head(3, B::INTEGER)); }},
       {cut, [](B& m) { add_words(m, {head(3, B::LIST), 1}); }}});
}

TEST(Refusal, OfABundleNestedTooDeep) {
  EXPECT_EQ(verdict_on(nested(Bundle::max_depth)), "accepted");
  EXPECT_EQ(verdict_on(nested(Bundle::max_depth + 1)), "a Bundle is nested over 8 deep");
  EXPECT_EQ(verdict_on(nested(300)), "the message is damaged or cut off");
}

TEST(Refusal, OfAWelcomeOutOfRange) {
  pb::ServerControl sound;
  ASSERT_TRUE(sound.ParseFromString(encode(Welcome{EntityId{1}, {30}, 1, {1, 1, 1}})));
  const std::string size = "the map's size is out of range";
  expect_refusals(
      sound.welcome(),
      {{"tick rate 0 is out of range", [](auto& m) { m.set_tick_rate(0); }},
       {"tick rate 241 is out of range", [](auto& m) { m.set_tick_rate(241); }},
       {"a catalog of 0 bytes is out of range", [](auto& m) { m.set_catalog_bytes(0); }},
       {"a catalog of 4194305 bytes is out of range",
        [](auto& m) { m.set_catalog_bytes(4194305); }},
       {size, [](auto& m) { m.set_map_width(8193); }},
       {size, [](auto& m) { m.set_map_height(0); }},
       {size, [](auto& m) { m.set_map_floors(33); }}});
}

TEST(Refusal, OfAChunkOutOfRange) {
  pb::MapChunk sound;
  sound.add_runs(1024 * 16 + 1);
  const std::string too_many = "a map chunk has too many tiles";
  expect_refusals(sound, {{"tile 7 is unknown", [](auto& m) { m.set_runs(0, 16 + 7); }},
                          {too_many, [](auto& m) { m.add_runs(16); }},
                          {too_many, [](auto& m) { m.set_first_tile(~0U); }},
                          {"a map chunk has no tiles", [](auto& m) { m.clear_runs(); }}});
}

TEST(Refusal, OfABadCatalog) {
  const Catalog sound{.types = {{.ground = {Piece{}}}}, .models = {{"box", {Solid{}}}}};
  const std::string number = "the catalog has a number out of range";
  expect_refusals(
      sound,
      {{"the catalog has a bad model", [](Catalog& c) { c.models.clear(); }},
       {"the catalog has a bad type", [](Catalog& c) { c.types[0].offer = Offer{TypeId{1}}; }},
       {"the catalog has an unknown shape",
        [](Catalog& c) { c.models[0].solids[0].shape = Shape{4}; }},
       {"the catalog has a size out of range", [](Catalog& c) { c.types[0].footprint.width = 0; }},
       {"the catalog has a size out of range", [](Catalog& c) { c.types[0].slots = -1; }},
       {"the catalog has a bad Bundle",
        [](Catalog& c) { c.types[0].initial.set(Key::none, true); }},
       {number, [](Catalog& c) { c.types[0].muzzle.x = std::nanf(""); }},
       {number, [](Catalog& c) { c.types[0].ground[0].scale = 1e7; }},
       {number, [](Catalog& c) { c.types[0].ground[0].when = Gate{{}, std::nan("")}; }}});
}

TEST(Refusal, OfAGreetingCutAnywhere) {
  const std::string whole = encode(Hello{.name = "Ada"});
  EXPECT_EQ(verdict(decode_client_control("")), "the message is not a greeting");
  for (std::size_t kept = 1; kept < whole.size(); ++kept) {
    EXPECT_EQ(verdict(decode_client_control(whole.substr(0, kept))),
              "the message is damaged or cut off");
  }
}

TEST(Refusal, SparesAControlMessageFromALaterVersion) {
  const std::string field_100_empty{"\xA2\x06\x00", 3};
  EXPECT_TRUE(
      std::holds_alternative<UnknownControl>(decode_server_control(field_100_empty).value()));
}

}  // namespace
}  // namespace patina
