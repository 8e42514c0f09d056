// Behaviour trees as content describes them, and the tasks and conditions that they may name.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "server/game/npcs/mind.hpp"
#include "server/game/setup.hpp"
#include "server/game/vocabulary.hpp"

namespace patina {

enum class Progress : std::uint8_t { failure, success, running };

using Task = std::function<Progress(Agent&)>;
using Guard = std::function<bool(const Agent&)>;

// A resource. Each meaning reads the value that content gives its word.
struct TreeWords {
  Vocabulary<std::function<Task(Setup&, const Reader&)>> tasks;
  Vocabulary<std::function<Guard(Setup&, const Reader&)>> conditions;
};

struct TreeNode {
  // `tree` names another tree, whose root is its one child.
  enum class Kind : std::uint8_t { select, sequence, tree, socket, task };

  Kind kind = Kind::select;
  bool repeats = false;  // After a success it starts again, and so never exits that way.
  std::optional<std::uint32_t> claim{};  // The query whose best result it reserves.
  std::vector<Guard> guards{};
  std::vector<std::uint32_t> children{};
  Task task{};
  std::string socket{};
  std::string label{};  // For people.
};

// A resource.
struct Trees {
  // Of a running branch, with all that is plugged into it.
  static constexpr std::size_t max_depth = 64;

  std::vector<TreeNode> nodes;     // Each tree's root is at that tree's number.
  std::vector<std::string> names;  // Of the trees.
  std::uint64_t edition = 0;       // Differs if the numbers of nodes or queries could.
};

// The trees are read once every word is declared.
void add_trees(Setup& setup);

}  // namespace patina
