#include "server/game/items/labels.hpp"

#include "common/text.hpp"
#include "server/game/properties.hpp"

namespace patina {
namespace {

struct OwnLabel {
  std::string text{};

  static Fields fields() { return {field<&OwnLabel::text>(205, "own_label")}; }
};

void read_description(Setup& setup, const Type& type, const Reader& reader) {
  const std::string text(trimmed(reader.text()));
  std::string& description = setup.look(type).description = text;
  // A text of several lines in the file is one paragraph on the screen.
  std::ranges::replace_if(
      description, [](char letter) { return letter == '\n' || letter == '\r' || letter == '\t'; },
      ' ');
  if (text.size() > TypeLook::max_description_bytes || printable(description) != description)
    reader.reject(fmt::format("must be text of at most {} bytes", TypeLook::max_description_bytes));
}

}  // namespace

const std::string& label_of(const Scope& scope, TypeId type) {
  return scope.resource<Catalog>().type(type).label;
}

const std::string& label_of(const Scope& scope, EntityId id) {
  const auto* own = scope.find<OwnLabel>(id);
  return own != nullptr ? own->text : label_of(scope, scope.type_of(id).id);
}

Result<> set_label(World& world, EntityId id, const std::string& text) {
  if (text.empty() || text == label_of(world, world.type_of(id).id)) {
    world.remove<OwnLabel>(id);
    return {};
  }
  return check_name(text).map([&] { world.write<OwnLabel>(id).text = text; });
}

void add_labels(Setup& setup) {
  setup.world.declare<OwnLabel>(is_not_the_world);
  setup.catalog.assign(Role::label, key_of<OwnLabel>());
  setup.each_part("description",
                  [&](Type& type, const Reader& part) { read_description(setup, type, part); });
  add_property(setup.world, "label",
               {[](const World& world, EntityId id) { return Value{label_of(world, id)}; },
                [](World& world, EntityId id, const Value& text) {
                  return set_label(world, id, std::get<std::string>(text));
                }});
}

}  // namespace patina
