#include "server/game/travel/serials.hpp"

#include <map>

#include "common/text.hpp"
#include "server/game/audits.hpp"

namespace patina {
namespace {

// A resource.
struct SerialIndex {
  std::map<std::string, EntityId, std::less<>> items;
};

void index_serial(World& world, const Spawned& spawned) {
  world.write_resource<SerialIndex>().items.emplace(world.get<Serial>(spawned.id).text, spawned.id);
}

void audit_serials(const World& world, Faults& faults) {
  for (const EntityId item : world.all_with<Serial>()) {
    const std::string& serial = world.get<Serial>(item).text;
    if (find_serial(world, serial) != item)
      faults.push_back(fmt::format("{} is a second item {}", raw(item), printable(serial)));
  }
}

}  // namespace

std::string first_serial(std::string_view world, std::int64_t departure, EntityId item) {
  return fmt::format("{}/{}/{}", world, departure, raw(item));
}

EntityId find_serial(const World& world, std::string_view serial) {
  const auto& items = world.resource<SerialIndex>().items;
  const auto found = items.find(serial);
  return found != items.end() ? found->second : EntityId::none;
}

void remove_serial(World& world, EntityId item) {
  const auto* serial = world.find<Serial>(item);
  if (serial == nullptr) return;
  if (find_serial(world, serial->text) == item)
    world.write_resource<SerialIndex>().items.erase(serial->text);
  world.remove<Serial>(item);
}

void add_serials(Setup& setup) {
  World& world = setup.world;
  world.declare<Serial>(is_not_the_world);
  world.add_resource<SerialIndex>();
  world.observe<Spawned, Serial>(index_serial);
  world.before_despawn(remove_serial);
  add_audit(world, audit_serials);
}

}  // namespace patina
