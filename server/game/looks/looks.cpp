#include "server/game/looks/looks.hpp"

#include "common/space/movement.hpp"
#include "server/game/looks/effects.hpp"
#include "server/game/looks/models.hpp"
#include "server/game/looks/presentation.hpp"
#include "server/game/players/players.hpp"
#include "server/game/views/views.hpp"

namespace patina {
namespace {

constexpr std::size_t max_counters = 4;
constexpr Solid plain_item{
    .size = {0.3F, 0.3F, 0.3F}, .offset = {0, 0, 0.15F}, .color = default_solid_color};
constexpr Solid plain_player{
    .size = {0.5F, 0.5F, 1.6F}, .offset = {0, 0, 0.8F}, .color = default_solid_color};
constexpr Color default_pad_color{110, 150, 190};

struct LookReader {
  Setup& setup;
  ModelId item_model{};

  [[nodiscard]] View view(const Reader& reader) const {
    return read_view(setup.content, reader,
                     [this](const Reader& when) { return read_gate(setup, when); });
  }

  void read(const Reader& reader, TypeLook& look) const {
    look.ground = view(reader["ground"]);
    look.hand = view(reader["hand"]);
    look.inventory = view(reader["inventory"]);
    look.worn = view(reader["worn"]);
    // An item that nobody could see would still be picked up.
    if (look.item && look.ground.empty()) look.ground = {{item_model}};
    if (look.item && !reader["pad"].is_false()) look.pad = default_pad_color;
    if (reader["pad"]) look.pad = reader["pad"].color();
    look.background = reader["background"].color(look.background);
    look.muzzle = read_vec3(reader["muzzle"], model_offsets, {0.4F, 0, 0});
    look.hands = read_vec3(reader["hands"], model_offsets, {0.5F, 0, 0.95F});
    look.stance = read_clip_role(setup, reader["stance"]);
    if (!reader["counters"]) return;
    look.counters.clear();
    for (const Reader& counter : reader["counters"].list(max_counters)) {
      look.counters.push_back(read_sent_key(setup, counter));
    }
  }
};

}  // namespace

void add_looks(Setup& setup) {
  read_models(setup);
  add_effects(setup);
  read_theme(setup);
  read_translations(setup);
  LookReader looks{setup, static_cast<ModelId>(setup.catalog.models.size())};
  if (const Reader own = setup.content.game()["item_model"]) {
    looks.item_model = read_model_id(setup.content, own);
  } else {
    setup.catalog.models.push_back({"patina:item", {plain_item}});
  }
  setup.each_type(
      "", [&](Type& type, const Reader& reader) { looks.read(reader["look"], setup.look(type)); });
  setup.each_part("walker", [&](Type& type, const Reader& reader) {
    setup.look(type).walk_speed = read_float(reader["speed"], {0, Gait::max_speed}, 0);
  });
  connect_clips(setup);
  if (setup.world.types().empty()) return;
  TypeLook& player = setup.look(setup.world.type(setup.world.resource<PlayerRules>().type));
  if (player.ground.empty()) {
    player.ground = {{static_cast<ModelId>(setup.catalog.models.size())}};
    setup.catalog.models.push_back({"patina:player", {plain_player}});
  }
}

}  // namespace patina
