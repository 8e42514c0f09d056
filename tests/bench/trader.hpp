// What one bot asks for under the item load, which it reads from its own mirror.
#pragma once

#include <optional>

#include "client/core/client.hpp"
#include "common/random.hpp"

namespace patina {

// The content that it needs.
inline constexpr const char* goods_types = R"(
[item.scrap]
stack = 1000
tags = ["goods"]

[item.wire]
stack = 1000
tags = ["goods"]

[patch."base:player"]
inventory = { slots = 3, rejects = ["goods"] }
containers.pack = { slots = 12, accepts = ["goods"] }
trade = { range = 32 }

[recipe.scrap]
gives = { scrap = 40 }

[recipe.wire]
takes = { scrap = 2 }
gives = { wire = 1 }
)";

class Trader {
 public:
  explicit Trader(std::uint64_t seed) : random_(seed) {}

  // For a character that is alive.
  Request choose(const Client& client, const Mirrored& self);

 private:
  using Goods = std::vector<const Mirrored*>;

  Request move_one(const Goods& goods, EntityId self);
  Request split_one(const Client& client, const Goods& goods);
  static std::optional<Request> ask_nearest(const Client& client, const Mirrored& self);

  Random random_;
  bool has_offered_ = false;
  EntityId last_asker_{};
};

}  // namespace patina
