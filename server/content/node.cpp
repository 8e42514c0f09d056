#include "server/content/node.hpp"

#include <algorithm>

namespace patina {

const Node* Node::find(std::string_view key) const {
  const auto* table = std::get_if<Table>(&value);
  if (table == nullptr) return nullptr;
  const auto member = std::ranges::find(*table, key, &Member::key);
  return member != table->end() ? &member->node : nullptr;
}

void merge(Node& into, const Node& changes) {
  auto* table = std::get_if<Node::Table>(&into.value);
  const auto* changed = std::get_if<Node::Table>(&changes.value);
  if (table == nullptr || changed == nullptr) {
    into = changes;
    return;
  }
  for (const Member& change : *changed) {
    const auto member = std::ranges::find(*table, change.key, &Member::key);
    if (member == table->end()) {
      table->push_back(change);
    } else {
      merge(member->node, change.node);
    }
  }
}

}  // namespace patina
