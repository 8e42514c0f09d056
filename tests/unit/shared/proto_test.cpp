// Bundles, and what each message carries from one end to the other.
#include <algorithm>
#include <limits>
#include <set>
#include <utility>

#include <gtest/gtest.h>

#include "common/transport.hpp"
#include "proto/catalog.hpp"
#include "proto/wire/control.hpp"
#include "proto/wire/delta.hpp"
#include "proto/wire/digest.hpp"
#include "tests/support/bundle_of.hpp"
#include "tests/support/nudge_table.hpp"
#include "tests/support/packed.hpp"

namespace patina {
namespace {

constexpr Key loaded{1};
constexpr Key rusty{2};
constexpr Key label{65535};

template <class Message>
Message read_control(const std::string& bytes) {
  return std::get<Message>(decode_server_control(bytes).value());
}

TEST(Bundle, KeepsOneValueForEachKeyInOrder) {
  Bundle bundle = bundle_of(label, std::string("old"));
  bundle.set(loaded, std::int64_t{6});
  bundle.set(label, std::string("new"));
  ASSERT_EQ(bundle.entries().size(), 2U);
  EXPECT_EQ(bundle.entries().front().key, loaded);
  EXPECT_EQ(bundle.get<std::string>(label), "new");
  bundle.erase(rusty);
  bundle.erase(label);
  EXPECT_EQ(bundle, bundle_of(loaded, std::int64_t{6}));
}

TEST(Bundle, AnAbsentKeyOrAnotherKindReadsAsZero) {
  EXPECT_EQ(Bundle{}.get<std::int64_t>(loaded), 0);
  EXPECT_EQ(bundle_of(loaded, 1.5).get<std::int64_t>(loaded), 0);
  EXPECT_EQ(bundle_of(loaded, std::string("6")).number(loaded), 0);
  EXPECT_EQ(bundle_of(loaded, 1.5).number(loaded), 1.5);
  EXPECT_EQ(bundle_of(loaded, std::int64_t{-6}).number(loaded), -6);
  EXPECT_EQ(bundle_of(rusty, true).number(rusty), 1);
}

TEST(Bundle, DifferencesNameOnlyWhatChangedAndEraseWithAZero) {
  Bundle before = bundle_of(loaded, std::int64_t{6});
  const Bundle after = before;
  before.set(rusty, true);
  EXPECT_EQ(differences(before, after), bundle_of(rusty, false));
  before.apply(bundle_of(rusty, false));
  EXPECT_EQ(before, after);
}

TEST(Digest, ChangesWithEverythingThatAClientSees) {
  const EntityId id{1};
  const Held place{EntityId{2}, 0};
  const std::vector digests{digest_of(id, {}, Ground{}, {}),
                            digest_of(EntityId{2}, {}, Ground{}, {}),
                            digest_of(id, TypeId{1}, Ground{}, {}),
                            digest_of(id, {}, Ground{{1, 0}}, {}),
                            digest_of(id, {}, Ground{{0, 1}}, {}),
                            digest_of(id, {}, Ground{{}, 1}, {}),
                            digest_of(id, {}, Ground{{}, 0, {9000}}, {}),
                            digest_of(id, {}, Stored{place}, {}),
                            digest_of(id, {}, Equipped{place}, {}),
                            digest_of(id, {}, Stored{{place.holder, 1}}, {}),
                            digest_of(id, {}, Stored{{EntityId{3}, 0}}, {}),
                            digest_of(id, {}, Ground{}, bundle_of(rusty, true)),
                            digest_of(id, {}, Ground{}, bundle_of(loaded, true)),
                            digest_of(id, {}, Ground{}, bundle_of(loaded, std::int64_t{1})),
                            digest_of(id, {}, Ground{}, bundle_of(loaded, std::int64_t{2})),
                            digest_of(id, {}, Ground{}, bundle_of(loaded, std::vector<Bundle>(1)))};
  EXPECT_EQ(std::set(digests.begin(), digests.end()).size(), digests.size());
  EXPECT_EQ(digest_of(id, {}, Ground{{0.001, 0}}, {}), digests[0]) << "finer than the wire";
}

TEST(Control, CarriesAGreetingOfAnyBytes) {
  const Hello hello =
      std::get<Hello>(decode_client_control(encode(Hello{"Zo\xEB", "sesame"})).value());
  EXPECT_EQ(hello.name, "Zo\xEB");
}

TEST(Control, AGreetingLeavesThePasswordOut) {
  EXPECT_EQ(encode(Hello{"Ada", "sesame"}), encode(Hello{"Ada"}));
}

TEST(Control, CarriesAWelcome) {
  const auto welcome =
      read_control<Welcome>(encode(Welcome{EntityId{7}, {60}, 1234, {8192, 20, 32}}));
  EXPECT_EQ(welcome.avatar, EntityId{7});
  EXPECT_EQ(welcome.rate.per_second, 60);
  EXPECT_EQ(welcome.catalog_bytes, 1234U);
  EXPECT_EQ(welcome.map, (MapSize{8192, 20, 32}));
}

TEST(Control, AFarewellIsPrintableAndFitsOneDatagram) {
  EXPECT_EQ(read_control<Farewell>(encode(Farewell{"full\n\xFF"})).reason, "full??");
  EXPECT_LE(encode(Farewell{std::string(5000, 'a')}).size(), min_payload_bytes);
}

TEST(Control, TheLargestCatalogPieceFitsOneDatagram) {
  const CatalogPiece piece{std::string(CatalogPiece::max_bytes, '\xFF')};
  EXPECT_LE(encode(piece).size(), min_payload_bytes);
  EXPECT_EQ(read_control<CatalogPiece>(encode(piece)).bytes, piece.bytes);
}

TEST(Control, AChunkOfAnyPatternTravelsInSmallDatagrams) {
  for (const std::size_t run : {1U, 3U, 8U, 1024U}) {
    TileMap::Chunk sent;
    for (std::size_t at = 0; at < sent.size(); ++at) sent[at] = Tile((at / run + 1) % tile_kinds);
    std::vector<Tile> received;
    for (const std::string& message : encode({255, 254, 31}, sent)) {
      EXPECT_LE(message.size(), min_payload_bytes);
      const auto piece = read_control<MapPiece>(message);
      EXPECT_TRUE(piece.place.x == 255 && piece.place.y == 254 && piece.place.floor == 31);
      EXPECT_EQ(piece.first_tile, received.size());
      received.insert(received.end(), piece.tiles.begin(), piece.tiles.end());
    }
    EXPECT_EQ(received, std::vector(sent.begin(), sent.end()));
  }
}

TEST(Inputs, TheLargestMessageFitsOneDatagramAndComesBackWhole) {
  const Input widest{{-127, -127},         {35999}, {Buttons::all}, {Buttons::all},
                     Input::max_slots - 1, 1e14};
  const Inputs sent{
      {~Sequence{0}, ~std::uint64_t{0}}, 4'000'000'000, std::vector(Inputs::max_count, widest)};
  EXPECT_LE(encode(sent).size(), min_payload_bytes);
  Inputs received{.inputs = {Input{}}};
  ASSERT_TRUE(decode(encode(sent), received));
  EXPECT_EQ(received.receipt, sent.receipt);
  EXPECT_EQ(received.first, sent.first);
  EXPECT_EQ(received.inputs, sent.inputs);
}

TEST(Inputs, ArriveAsThePredictionExpects) {
  const Input intended{.move = {0.2, -0.1}, .select = 0};
  Inputs received;
  ASSERT_TRUE(decode(encode(Inputs{.inputs = {intended, {}}}), received));
  EXPECT_EQ(received.inputs, (std::vector{as_sent(intended), Input{}}));
  EXPECT_EQ(as_sent(intended).move, (Vec2{127, -64}));
}

TEST(Inputs, AMoveThatIsNotFiniteIsSentAsStandingStill) {
  EXPECT_EQ(as_sent(Input{.move = {std::nan(""), 1}}).move, Vec2{});
  EXPECT_EQ(as_sent(Input{.move = {1, std::numeric_limits<double>::infinity()}}).move, Vec2{});
}

TEST(Receipt, RemembersToTheEdgeOfItsWindow) {
  Receipt receipt;
  receipt.note_applied(1);
  Receipt beyond = receipt;
  receipt.note_applied(1 + Receipt::window);
  EXPECT_TRUE(receipt.applied(1));
  EXPECT_FALSE(receipt.applied(2));
  beyond.note_applied(2 + Receipt::window);
  EXPECT_EQ(beyond.missed, ~std::uint64_t{0});
}

TEST(Delta, CarriesEveryKindOfEntry) {
  const std::vector<Record> records{
      {EntityId{1}, TypeId{0}, Ground{{1.5, 8192}, 31, {9000}}, bundle_of(rusty, true)},
      {EntityId{2}, {}, Stored{{EntityId{9}, 2}}},
      {EntityId{3}, {}, Equipped{{EntityId{9}, 0}}},
      {EntityId{4}, {}, {}, bundle_of(loaded, std::int64_t{0})}};
  DeltaWriter writer;
  writer.start({1, Tick{1}});
  writer.add_removal(EntityId{99});
  writer.start({5, Tick{300}, 4, 2});
  for (const Record& record : records) writer.add_record(packed(record));
  writer.add_cue(packed(Cue{Key{7}, EntityId{3}, TypeId{4}, Pose{64, 32, 1, 9}}));
  writer.add_removal(EntityId{80'000});
  writer.add_removal(EntityId{8});
  writer.add(Placement{300, EntityId{9}, {64, 128, 1, 2}});
  NudgeTable({TrackNudge{300, {255, 0, 128}}}).set_exact(writer);

  Delta delta;
  ASSERT_TRUE(decode(writer.finish(), delta));
  EXPECT_EQ(delta.header.sequence, 5U);
  EXPECT_EQ(delta.header.tick, Tick{300});
  EXPECT_EQ(delta.header.last_input, 4U);
  EXPECT_EQ(delta.header.waiting_inputs, 2U);
  EXPECT_EQ(delta.removed, (std::vector{EntityId{8}, EntityId{80'000}}));
  EXPECT_TRUE(std::ranges::equal(delta.records, records, [](const Record& a, const Record& b) {
    return a.id == b.id && a.type == b.type && a.location == b.location && a.changes == b.changes;
  }));
  const Placement& placement = delta.placements.at(0);
  EXPECT_TRUE(placement.track == 300 && placement.id == EntityId{9});
  EXPECT_EQ(placement.pose, (Pose{64, 128, 1, 2}));
  EXPECT_EQ(delta.nudges.at(0).track, 300);
  EXPECT_EQ(nudged({250, 1}, delta.nudges.at(0).nudge), (Pose{255, 0, 0, 128}));
  EXPECT_TRUE(delta.cues.at(0).kind == Key{7} && delta.cues.at(0).source == EntityId{3});
  EXPECT_EQ(delta.cues.at(0).type, TypeId{4});
  EXPECT_EQ(delta.cues.at(0).place, (Pose{64, 32, 1, 9}));

  writer.start({6, Tick{301}});
  ASSERT_TRUE(decode(writer.finish(), delta));
  EXPECT_TRUE(delta.removed.empty() && delta.records.empty() && delta.placements.empty() &&
              delta.nudges.empty() && delta.cues.empty());
}

TEST(Delta, NoEntryIsLargerThanTheWriterPromises) {
  const EntityId widest{~std::uint64_t{0}};
  constexpr int farthest = MapSize::max_side * Pose::steps_per_metre;
  DeltaWriter writer;
  writer.start({1, Tick{1}});
  std::size_t size = writer.size();
  const auto growth = [&] {
    const std::size_t before = std::exchange(size, writer.size());
    return size - before;
  };
  for (int entry = 0; entry < 100; ++entry) {
    writer.add_removal(widest);
    EXPECT_LE(growth(), DeltaWriter::max_removal_bytes);
    writer.add(Placement{65535, widest, {farthest, farthest, 31, 255}});
    EXPECT_LE(growth(), DeltaWriter::max_placement_bytes);
  }
  NudgeTable({TrackNudge{65535, {}}}).set_exact(writer);
  EXPECT_LE(growth(), DeltaWriter::max_nudge_bytes);
  const Cue cue{Key{65535}, widest, TypeId{~0U}, Pose{farthest, farthest, 31, 255}};
  EXPECT_EQ(packed(cue).size(), DeltaWriter::max_cue_bytes);
  EXPECT_LE(writer.finish().size(), size);
}

TEST(Delta, ARustyItemOnTheGroundTakesTwelveBytes) {
  const Record record{EntityId{100'000}, TypeId{40}, Ground{{400, 400}}, bundle_of(Key{513}, true)};
  EXPECT_EQ(packed(record).size(), 12);
}

Catalog full_catalog() {
  const Piece piece{ModelId{1}, {1, 2, 3}, {4, 5, 6}, 2, Gate{loaded, 1, 6}};
  return {.types = {{.name = "base:player", .slots = 3, .hands = {7, 8, 9}},
                    {.name = "base:magnum",
                     .label = "Magnum",
                     .item = true,
                     .initial = bundle_of(loaded, std::int64_t{6}),
                     .ground = {piece},
                     .hand = {{}, piece},
                     .inventory = {{}, {}, piece},
                     .pad = Color{},
                     .background = {1, 2, 3},
                     .footprint = {4, 8},
                     .counters = {loaded},
                     .tints = {{rusty, {32, 64, 32}, "Green"}},
                     .muzzle = {0.5, 0, 0},
                     .offer = Offer{TypeId{1}, loaded},
                     .shows_stored = true}},
          .models = {{"none", {}}, {"gun", {{Shape::cone, {1, 2, 3}, {4, 5, 6}, {7, 8, 9}, {9}}}}},
          .keys = {{loaded, "loaded"}, {rusty, "base:rusty"}},
          .tints = {{rusty, {115, 56, 20}, "Rusty"}}};
}

TEST(Catalog, ComesBackWhole) {
  const Catalog catalog = decode_catalog(encode(full_catalog())).value();
  EXPECT_EQ(encode(catalog), encode(full_catalog()));

  const TypeLook& player = catalog.type(TypeId{0});
  EXPECT_TRUE(!player.item && !player.pad && !player.offer && !player.shows_stored);
  EXPECT_TRUE(player.slots == 3 && player.hands.z == 9);
  const TypeLook& gun = catalog.type(TypeId{1});
  EXPECT_TRUE(gun.name == "base:magnum" && gun.label == "Magnum" && gun.item && gun.shows_stored);
  EXPECT_EQ(gun.initial.number(loaded), 6);
  EXPECT_TRUE(gun.ground.size() == 1 && gun.hand.size() == 2 && gun.inventory.size() == 3);
  EXPECT_TRUE(gun.pad == Color{} && gun.background == (Color{1, 2, 3}));
  EXPECT_TRUE(gun.footprint.width == 4 && gun.footprint.height == 8 && gun.muzzle.x == 0.5);
  EXPECT_TRUE(gun.counters == std::vector{loaded} && gun.offer.value().stock == loaded);
  const Piece& piece = gun.ground.at(0);
  EXPECT_TRUE(piece.offset.y == 2 && piece.turn.z == 6 && piece.scale == 2);
  EXPECT_TRUE(piece.when.value().min == 1 && piece.when->max == 6 && piece.when->key == loaded);
  const Solid& solid = catalog.model(piece.model).solids.at(0);
  EXPECT_TRUE(solid.shape == Shape::cone && solid.color == Color{9});
  EXPECT_TRUE(solid.size.x == 1 && solid.offset.y == 5 && solid.turn.z == 9);
  EXPECT_EQ(catalog.key("base:rusty"), rusty);
  EXPECT_EQ(catalog.key("rusty"), Key::none);
}

TEST(Catalog, ATypesOwnTintReplacesTheCommonOne) {
  const Catalog catalog = full_catalog();
  const Bundle state = bundle_of(rusty, true);
  EXPECT_TRUE(catalog.tints_of(TypeId{1}, {}).empty());
  EXPECT_EQ(catalog.tints_of(TypeId{0}, state).at(0)->label, "Rusty");
  ASSERT_EQ(catalog.tints_of(TypeId{1}, state).size(), 1U);
  EXPECT_EQ(catalog.tints_of(TypeId{1}, state)[0]->label, "Green");
}

}  // namespace
}  // namespace patina
