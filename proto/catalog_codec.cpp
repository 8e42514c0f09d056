#include <cmath>

#include "catalog.pb.h"
#include "common/text.hpp"
#include "proto/bundle_codec.hpp"
#include "proto/catalog.hpp"

namespace patina {
namespace {

template <class T>
using Repeated = google::protobuf::RepeatedPtrField<T>;

std::uint32_t packed(Color color) {
  return std::uint32_t{color.r} << 16U | std::uint32_t{color.g} << 8U | color.b;
}

void pack(Vec3 vector, pb::Vec3& message) {
  message.set_x(vector.x);
  message.set_y(vector.y);
  message.set_z(vector.z);
}

void pack(const View& view, Repeated<pb::Piece>& messages) {
  for (const Piece& piece : view) {
    pb::Piece& message = *messages.Add();
    message.set_model(raw(piece.model));
    pack(piece.offset, *message.mutable_offset());
    pack(piece.turn, *message.mutable_turn());
    message.set_scale(piece.scale);
    if (!piece.when) continue;
    message.mutable_when()->set_key(raw(piece.when->key));
    message.mutable_when()->set_min(piece.when->min);
    message.mutable_when()->set_max(piece.when->max);
  }
}

void pack(const std::vector<Tint>& tints, Repeated<pb::Tint>& messages) {
  for (const Tint& tint : tints) {
    pb::Tint& message = *messages.Add();
    message.set_key(raw(tint.key));
    message.set_color(packed(tint.color));
    message.set_label(tint.label);
  }
}

void pack(const Model& model, pb::Model& message) {
  message.set_name(model.name);
  for (const Solid& solid : model.solids) {
    pb::Solid& part = *message.add_solids();
    part.set_shape(static_cast<pb::Solid::Shape>(solid.shape));
    pack(solid.size, *part.mutable_size());
    pack(solid.offset, *part.mutable_offset());
    pack(solid.turn, *part.mutable_turn());
    part.set_color(packed(solid.color));
  }
}

void pack(const TypeLook& look, pb::TypeLook& message) {
  message.set_name(look.name);
  message.set_label(look.label);
  message.set_item(look.item);
  pack(look.initial, *message.mutable_initial());
  pack(look.ground, *message.mutable_ground());
  pack(look.hand, *message.mutable_hand());
  pack(look.inventory, *message.mutable_inventory());
  if (look.pad) message.set_pad(packed(*look.pad));
  message.set_background(packed(look.background));
  message.set_footprint_width(static_cast<std::uint32_t>(look.footprint.width));
  message.set_footprint_height(static_cast<std::uint32_t>(look.footprint.height));
  for (const Key key : look.counters) message.add_counters(raw(key));
  pack(look.tints, *message.mutable_tints());
  pack(look.muzzle, *message.mutable_muzzle());
  message.set_slots(static_cast<std::uint32_t>(look.slots));
  pack(look.hands, *message.mutable_hands());
  if (look.offer) {
    message.mutable_offer()->set_type(raw(look.offer->type));
    message.mutable_offer()->set_stock(raw(look.offer->stock));
  }
  message.set_shows_stored(look.shows_stored);
}

// Reads on past a bad value and remembers the first, which keeps each field to one line.
class CatalogUnpacker {
 public:
  explicit CatalogUnpacker(const pb::Catalog& message) : message_(message) {}

  Result<Catalog> catalog() {
    Catalog read;
    for (const auto& look : message_.types()) read.types.push_back(type(look));
    for (const auto& shape : message_.models()) read.models.push_back(model(shape));
    for (const auto& name : message_.keys()) read.keys.push_back({key(name.key()), name.name()});
    read.tints = tints(message_.tints());
    if (!problem_.empty()) return fail("the catalog has {}", problem_);
    return read;
  }

 private:
  void require(bool holds, std::string_view problem) {
    if (!holds && problem_.empty()) problem_ = problem;
  }

  std::uint32_t below(std::uint32_t value, int limit, std::string_view problem) {
    require(value < static_cast<std::uint32_t>(limit), problem);
    return value;
  }

  Key key(std::uint32_t value) { return static_cast<Key>(below(value, 1 << 16, "a bad key")); }

  int count(std::uint32_t value, std::uint32_t least) {
    require(value >= least, "an empty footprint");
    return static_cast<int>(below(value, 1 << 16, "a size out of range"));
  }

  float number(float value) {
    require(std::abs(value) <= 1e6F, "a number out of range");
    return value;
  }

  Vec3 vector(const pb::Vec3& v) { return {number(v.x()), number(v.y()), number(v.z())}; }

  static Color color(std::uint32_t rgb) {
    return {static_cast<std::uint8_t>(rgb >> 16U), static_cast<std::uint8_t>(rgb >> 8U),
            static_cast<std::uint8_t>(rgb)};
  }

  View view(const Repeated<pb::Piece>& pieces) {
    View read;
    for (const pb::Piece& piece : pieces) {
      read.push_back({.model = ModelId{below(piece.model(), message_.models_size(), "a bad model")},
                      .offset = vector(piece.offset()),
                      .turn = vector(piece.turn()),
                      .scale = number(piece.scale())});
      if (!piece.has_when()) continue;
      const pb::Gate& gate = piece.when();
      require(std::isfinite(gate.min()) && std::isfinite(gate.max()), "a number out of range");
      read.back().when = Gate{key(gate.key()), gate.min(), gate.max()};
    }
    return read;
  }

  std::vector<Tint> tints(const Repeated<pb::Tint>& list) {
    std::vector<Tint> read;
    for (const pb::Tint& tint : list) {
      read.push_back({key(tint.key()), color(tint.color()), printable(tint.label())});
    }
    return read;
  }

  Model model(const pb::Model& shape) {
    Model read{printable(shape.name()), {}};
    for (const pb::Solid& solid : shape.solids()) {
      require(pb::Solid::Shape_IsValid(solid.shape()), "an unknown shape");
      read.solids.push_back({static_cast<Shape>(solid.shape()), vector(solid.size()),
                             vector(solid.offset()), vector(solid.turn()), color(solid.color())});
    }
    return read;
  }

  TypeLook type(const pb::TypeLook& look) {
    TypeLook read{
        .name = printable(look.name()),
        .label = printable(look.label()),
        .item = look.item(),
        .ground = view(look.ground()),
        .hand = view(look.hand()),
        .inventory = view(look.inventory()),
        .background = color(look.background()),
        .footprint = {count(look.footprint_width(), 1), count(look.footprint_height(), 1)},
        .tints = tints(look.tints()),
        .muzzle = vector(look.muzzle()),
        .slots = count(look.slots(), 0),
        .hands = vector(look.hands()),
        .shows_stored = look.shows_stored()};
    require(unpack(look.initial(), read.initial).has_value(), "a bad Bundle");
    if (look.has_pad()) read.pad = color(look.pad());
    for (const std::uint32_t counter : look.counters()) read.counters.push_back(key(counter));
    if (look.has_offer()) {
      read.offer = Offer{TypeId{below(look.offer().type(), message_.types_size(), "a bad type")},
                         key(look.offer().stock())};
    }
    return read;
  }

  const pb::Catalog& message_;
  std::string problem_;
};

}  // namespace

std::string encode(const Catalog& catalog) {
  pb::Catalog message;
  for (const TypeLook& look : catalog.types) pack(look, *message.add_types());
  for (const Model& model : catalog.models) pack(model, *message.add_models());
  for (const auto& [key, name] : catalog.keys) {
    pb::KeyName& entry = *message.add_keys();
    entry.set_key(raw(key));
    entry.set_name(name);
  }
  pack(catalog.tints, *message.mutable_tints());
  return message.SerializeAsString();
}

Result<Catalog> decode_catalog(std::string_view bytes) {
  pb::Catalog message;
  PATINA_TRY(parse(bytes, message));
  return CatalogUnpacker(message).catalog();
}

}  // namespace patina
