// Reads the content keys that make a type an item, or a holder of items.
#pragma once

#include "server/game/items/inventory.hpp"
#include "server/game/setup.hpp"

namespace patina {

// In lower case.
std::vector<std::string> read_tags(const Reader& list);

// The type that a value names. None, with an error, unless that is an item.
std::optional<TypeId> read_item_type(Setup& setup, const Reader& name);

// A table with `slots` or `grid`, and perhaps a filter and a limit of weight.
Compartment read_container(const Reader& reader);

// After those that the type has. One without a name is its `inventory`, and must come first.
// `reader` takes the blame if there are too many.
void add_compartment(Type& type, Compartment compartment, const Reader& reader);

// For a part whose state each use changes, which a stack could not share. It warns.
void forbid_stacking(Setup& setup, Type& type, std::string_view why);

void read_items(Setup& setup);

}  // namespace patina
