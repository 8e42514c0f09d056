// How an item's stats come about, from the catalog and from what the mirror holds.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "client/view/view_context.hpp"

namespace patina {

struct Explanation {
  std::string value;  // "1 s"
  std::string sum;    // "0.5 s × 2, rusty". Empty if nothing changes the base.
  double number = 0;
};

// `others` are the changes that come from anything but its conditions.
Explanation explain(const Stat& stat, const TypeLook& look, const Catalog& catalog,
                    const Bundle& state, std::span<const StatChange> others = {});

// The modifiers that it has been given, and those of what is attached to it.
std::vector<StatChange> modifiers_on(const ViewContext& context, const Mirrored& item);
// What it would do to its holder, as gear. One for each stat.
std::vector<StatChange> modifiers_from(const ViewContext& context, const Mirrored& item);

// Such as "+2, −25%".
std::string change_text(const StatChange& change);

}  // namespace patina
