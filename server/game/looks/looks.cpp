#include "server/game/looks/looks.hpp"

#include "server/game/looks/assets.hpp"
#include "server/game/looks/effects.hpp"
#include "server/game/looks/presentation.hpp"
#include "server/game/players/players.hpp"

namespace patina {
namespace {

constexpr std::size_t max_solids = 256;
constexpr std::size_t max_pieces = 64;
constexpr std::size_t max_counters = 4;
constexpr Range offsets{-100, 100};
constexpr Range sizes{0.001, 100};
constexpr Range turns{-360, 360};
constexpr Color default_solid_color{170, 175, 185};
constexpr Solid plain_item{
    .size = {0.3F, 0.3F, 0.3F}, .offset = {0, 0, 0.15F}, .color = default_solid_color};
constexpr Solid plain_player{
    .size = {0.5F, 0.5F, 1.6F}, .offset = {0, 0, 0.8F}, .color = default_solid_color};
constexpr Color default_pad_color{110, 150, 190};

Model read_model(std::string name, const Reader& reader) {
  Model model{std::move(name), {}};
  for (const Reader& solid : reader["solids"].list(max_solids)) {
    model.solids.push_back(
        {static_cast<Shape>(solid["shape"].choice({"box", "sphere", "cylinder", "cone"})),
         read_vec3(solid["size"], sizes, {1, 1, 1}), read_vec3(solid["offset"], offsets),
         read_vec3(solid["turn"], turns), solid["color"].color(default_solid_color)});
  }
  return model;
}

struct LookReader {
  Setup& setup;
  ModelId item_model{};

  [[nodiscard]] Key read_key(const Reader& reader) const {
    const KeyTable& keys = setup.world.keys();
    const auto key = keys.find(reader.text());
    if (!key) reader.reject(key.error());
    if (key && keys.info(*key).audience == Audience::server)
      reader.reject("is not sent to clients");
    return key.value_or(Key::none);
  }

  [[nodiscard]] ModelId read_model_id(const Reader& reader) const {
    return static_cast<ModelId>(reader.reference(setup.content.directory("model")).value_or(0));
  }

  [[nodiscard]] Piece read_piece(const Reader& reader) const {
    if (reader.is_text()) return {read_model_id(reader)};
    Piece piece{read_model_id(reader["model"]), read_vec3(reader["offset"], offsets),
                read_vec3(reader["turn"], turns),
                static_cast<float>(reader["scale"].number(sizes, 1))};
    if (const Reader when = reader["when"]) {
      constexpr Range any{-1e15, 1e15};
      piece.when = {read_key(when["field"]), when["min"].number(any, any.min),
                    when["max"].number(any, any.max)};
    }
    return piece;
  }

  [[nodiscard]] View read_view(const Reader& reader) const {
    if (!reader) return {};
    if (!reader.is_list()) return {read_piece(reader)};
    View view;
    for (const Reader& piece : reader.list(max_pieces)) view.push_back(read_piece(piece));
    return view;
  }

  void read(const Reader& reader, TypeLook& look) const {
    look.ground = read_view(reader["ground"]);
    look.hand = read_view(reader["hand"]);
    look.inventory = read_view(reader["inventory"]);
    look.worn = read_view(reader["worn"]);
    // An item that nobody could see would still be picked up.
    if (look.item && look.ground.empty()) look.ground = {{item_model}};
    if (look.item && !reader["pad"].is_false()) look.pad = default_pad_color;
    if (reader["pad"]) look.pad = reader["pad"].color();
    look.background = reader["background"].color(look.background);
    look.muzzle = read_vec3(reader["muzzle"], offsets, {0.4F, 0, 0});
    look.hands = read_vec3(reader["hands"], offsets, {0.5F, 0, 0.95F});
    if (!reader["counters"]) return;
    look.counters.clear();
    for (const Reader& counter : reader["counters"].list(max_counters)) {
      look.counters.push_back(read_key(counter));
    }
  }
};

}  // namespace

void add_looks(Setup& setup) {
  setup.world.add_resource<AssetFiles>();
  add_effects(setup);
  read_theme(setup);
  read_translations(setup);
  for (const Definition& model : setup.content.all("model")) {
    const Reader reader = setup.content.read(model);
    setup.catalog.models.push_back(read_model(model.name, reader));
    setup.catalog.models.back().asset = read_asset(setup, reader["file"], AssetKind::model);
  }
  LookReader looks{setup, static_cast<ModelId>(setup.catalog.models.size())};
  if (const Reader own = setup.content.game()["item_model"]) {
    looks.item_model = looks.read_model_id(own);
  } else {
    setup.catalog.models.push_back({"patina:item", {plain_item}});
  }
  setup.each_type(
      "", [&](Type& type, const Reader& reader) { looks.read(reader["look"], setup.look(type)); });
  if (setup.world.types().empty()) return;
  TypeLook& player = setup.look(setup.world.type(setup.world.resource<PlayerRules>().type));
  if (player.ground.empty()) {
    player.ground = {{static_cast<ModelId>(setup.catalog.models.size())}};
    setup.catalog.models.push_back({"patina:player", {plain_player}});
  }
}

}  // namespace patina
