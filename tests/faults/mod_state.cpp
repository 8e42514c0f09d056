#include "tests/faults/mod_state.hpp"

#include "server/ecs/world.hpp"

namespace patina {
namespace {

double number_of(const World& world, EntityId id, const char* field) {
  const Key key = world.keys().find(field).value();
  Bundle state;
  world.keys().info(key).store->pack(id, Audience::server, state);
  return state.number(key);
}

}  // namespace

std::string mod_state_content(int edition) {
  return fmt::format("[patch.old_magnum.components.Price]\nasked = {}\n", edition);
}

std::string mod_state_script() {
  return R"(
    local Price = patina.component("Price", { asked = 0, paid = 0 })
    local Runs = patina.resource("Runs", { created = 0, once = 0, beats = 0 })
    local function counter(name, condition)
      local function count(runs) runs[name] = runs[name] + 1 end
      patina.schedule("Update"):add(patina.system(name, count):resource(Runs):run_if(condition))
    end
    counter("once", patina.conditions.run_once())
    counter("beats", patina.conditions.on_timer(3))
    function on_world_created() Runs:of().created = Runs:of().created + 1 end
    patina.on("picked_up", function(item)
      local price = Price:of(item)
      if price then price.asked, price.paid = price.asked, price.asked end
    end)
  )";
}

Result<> check_mod_state(const World& world) {
  const Ticks ticks = raw(world.now()) - 1;
  for (const auto& [field, expected] : {std::pair<const char*, Ticks>{"arena:Runs.created", 1},
                                        {"arena:Runs.once", std::min<Ticks>(ticks, 1)},
                                        {"arena:Runs.beats", ticks / world.rate().ticks(3)}}) {
    const double runs = number_of(world, the_world, field);
    if (runs != static_cast<double>(expected))
      return fail("{} is {}, not {}", field, runs, expected);
  }
  const Key asked = world.keys().find("arena:Price.asked").value();
  for (const EntityId id : world.keys().info(asked).store->ids()) {
    const double paid = number_of(world, id, "arena:Price.paid");
    const double expected = paid != 0 ? paid : world.type_of(id).initial.number(asked);
    if (const double price = number_of(world, id, "arena:Price.asked"); price != expected)
      return fail("the price of {} is {}, not {}", raw(id), price, expected);
  }
  return {};
}

}  // namespace patina
