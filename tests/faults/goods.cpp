#include "tests/faults/goods.hpp"

#include <array>

#include <fmt/format.h>

#include "server/game/items/inventory.hpp"
#include "server/game/players/players.hpp"

namespace patina {
namespace {

// Of instances. Beyond it the operator clears some away, as every tick audits them all.
constexpr std::size_t max_goods = 120;

constexpr std::array furniture{"arena:bench", "arena:locker", "arena:crate", "arena:strongbox",
                               "arena:trader"};

struct Supply {
  const char* type;
  std::uint64_t most;  // In one grant.
};

constexpr std::array supplies{Supply{"arena:goods_scrap", 30}, Supply{"arena:goods_scrap", 8},
                              Supply{"arena:goods_coin", 90},  Supply{"arena:goods_coin", 20},
                              Supply{"arena:goods_rod", 5},    Supply{"arena:goods_ration", 5},
                              Supply{"arena:goods_salve", 3},  Supply{"arena:goods_key", 1},
                              Supply{"arena:goods_scope", 2},  Supply{"arena:goods_plate", 1},
                              Supply{"arena:goods_vest", 1},   Supply{"arena:goods_backpack", 1},
                              Supply{"arena:goods_purse", 1}};

class Dealer {
 public:
  Dealer(Simulation& simulation, Random& random, ExpectedTotals& totals)
      : simulation_(simulation), world_(simulation.world()), random_(random), totals_(totals) {
    for (const EntityId id : world_.entities().all()) {
      const std::string& type = world_.type_of(id).name;
      if (is_goods(type)) goods_.push_back(id);
      if (std::ranges::count(furniture, type) > 0) furniture_.push_back(id);
      if (type == "arena:trader" || (world_.has<Identity>(id) && !world_.has<Away>(id)))
        characters_.push_back(id);
    }
  }

  void act() {
    if (characters_.empty()) return;
    const EntityId who = any_of(characters_);
    const std::uint64_t choice = random_.below(100);
    if (goods_.size() >= max_goods) clear_away();
    if (choice < 50 || goods_.empty()) return supply(who);
    const EntityId item = any_of(goods_);
    if (choice < 70) {
      const Vec2 at = whereabouts(world_, who).at;
      const EntityId piece = any_of(furniture_);
      run("teleport {} {} {}", raw(piece), at.x, at.y);
      if (world_.type_of(piece).name == "arena:strongbox") grant(who, "arena:goods_key", 1);
    } else if (choice < 76) {
      if (!is_true(run("sell {}", raw(who)))) return;
      totals_.add("arena:goods_ration", 2);
      totals_.add("arena:goods_coin", -7);
      totals_.note("a mod's sale");
    } else if (choice < 88) {
      if (is_true(run("share {} {} {}", raw(item), raw(who), raw(any_of(characters_)))))
        totals_.note("a mod's moves");
    } else if (choice < 94) {
      const int before = quantity_of(world_, item);
      const auto after = static_cast<int>(random_.below(25));
      if (run("set {} quantity {}", raw(item), after).ok)
        totals_.add(world_.type_of(item).name, after - before);
    } else {
      run("condition {} dazed on", raw(random_.chance(0.7) ? who : item));
    }
  }

 private:
  template <class List>
  List::value_type any_of(const List& list) {
    return list[random_.below(list.size())];
  }

  template <class... Arguments>
  Answer run(fmt::format_string<Arguments...> line, Arguments&&... arguments) {
    return simulation_.command(fmt::format(line, std::forward<Arguments>(arguments)...)).value();
  }

  static bool is_true(const Answer& answer) { return answer.json.ends_with("\"value\":true}"); }

  void supply(EntityId who) {
    const auto [type, most] = any_of(supplies);
    const auto count = static_cast<int>(1 + random_.below(most));
    if (random_.chance(0.2)) {
      if (run("give {} {}", raw(who), type).ok) totals_.add(type, 1);
    } else {
      grant(who, type, count);
    }
  }

  void grant(EntityId who, const char* type, int count) {
    if (is_true(run("grant {} {} {}", raw(who), type, count))) totals_.add(type, count);
  }

  // Mostly what lies on the ground, so that players keep enough to deal with.
  void clear_away() {
    std::erase_if(goods_, [&](EntityId item) {
      if (!random_.chance(on_ground(world_, item) != nullptr ? 0.2 : 0.02)) return false;
      const std::string& type = world_.type_of(item).name;
      totals_.despawn_is_noted = true;
      totals_.add(type, -quantity_of(world_, item));
      PATINA_ASSERT(run("despawn {}", raw(item)).ok);
      totals_.despawn_is_noted = false;
      return true;
    });
  }

  Simulation& simulation_;
  const World& world_;
  Random& random_;
  ExpectedTotals& totals_;
  std::vector<EntityId> goods_;
  std::vector<EntityId> furniture_;
  std::vector<EntityId> characters_;
};

}  // namespace

void furnish(Simulation& simulation, Random& random) {
  for (const char* type : furniture) {
    const double x = random.between(4, 44);
    PATINA_ASSERT(simulation.command(fmt::format("spawn {} {} 8", type, x))->ok);
  }
}

void deal_in_goods(Simulation& simulation, Random& random, ExpectedTotals& totals) {
  Dealer(simulation, random, totals).act();
}

}  // namespace patina
