#include "server/game/npcs/trees.hpp"

#include <algorithm>
#include <utility>

#include "server/game/npcs/queries.hpp"

namespace patina {
namespace {

constexpr std::size_t max_children = 256;

class TreeReader {
 public:
  explicit TreeReader(Setup& setup)
      : setup_(setup),
        words_(setup.world.resource<TreeWords>()),
        trees_(setup.world.write_resource<Trees>()) {}

  void read_all() {
    const std::vector<Definition>& definitions = setup_.content.all("tree");
    trees_.nodes.resize(definitions.size());
    visits_.resize(definitions.size());
    for (const Definition& definition : definitions) trees_.names.push_back(definition.name);
    for (std::size_t tree = 0; tree < definitions.size(); ++tree) read_tree(tree);
    check_sockets();
    for (const TreeNode& node : trees_.nodes) {
      trees_.edition = mix(mix(trees_.edition, node.label), node.children.size());
    }
    for (const Definition& query : setup_.content.all("query"))
      trees_.edition = mix(trees_.edition, query.name);
  }

 private:
  enum class Visit : std::uint8_t { not_yet, under_way, done };

  void read_tree(std::size_t tree) {
    if (visits_[tree] != Visit::not_yet) return;
    visits_[tree] = Visit::under_way;
    TreeNode root = read_node(setup_.content.read(setup_.content.all("tree")[tree]));
    trees_.nodes[tree] = std::move(root);
    visits_[tree] = Visit::done;
  }

  // A socket has no definition of its own, so a slip shows as one end without the other.
  void check_sockets() {
    std::vector<std::string> used;
    used.reserve(sockets_.size());
    for (const Reader& socket : sockets_) used.push_back(lower_case(socket.text()));
    std::vector<std::string> filled;
    const auto fill = [&](const std::string& name, const Reader& reader) {
      filled.push_back(lower_case(name));
      if (std::ranges::find(used, filled.back()) != used.end()) return;
      reader.reject(fmt::format("no tree has the socket '{}'{}", name, did_you_mean(name, used)));
    };
    setup_.each_part("brain", [&](Type&, const Reader& brain) {
      for (const auto& [name, tree] : brain["sockets"].members()) fill(name, tree);
    });
    setup_.each_part("smart", [&](Type&, const Reader& smart) {
      for (const Reader& slot : smart["slots"].list()) {
        if (slot["plug"]["socket"]) fill(slot["plug"]["socket"].text(), slot["plug"]["socket"]);
      }
    });
    for (std::size_t index = 0; index < used.size(); ++index) {
      if (std::ranges::find(filled, used[index]) != filled.end()) continue;
      sockets_[index].skip(
          fmt::format("nothing fills this socket{}", did_you_mean(used[index], filled)));
    }
  }

  TreeNode read_node(const Reader& reader) {
    TreeNode node;
    int actions = 0;
    for (const auto& [word, value] : reader.members()) {
      if (word == "when" || word == "name" || word == "repeat" || !value) continue;
      if (++actions > 1) value.reject("a node does one thing, and this one has " + node.label);
      node.label = word + (value.is_text() ? " " + value.text() : "");
      read_action(word, value, node);
    }
    if (actions == 0) reader.reject("needs one of select, sequence, tree and socket, or a task");
    node.repeats = reader["repeat"].flag(false);
    if (reader["name"]) node.label = fmt::format("{} ({})", reader["name"].label(""), node.label);
    read_guards(reader["when"], node);
    return node;
  }

  void read_action(const std::string& word, const Reader& value, TreeNode& node) {
    if (word == "select" || word == "sequence") {
      node.kind = word == "select" ? TreeNode::Kind::select : TreeNode::Kind::sequence;
      for (const Reader& child : value.list(max_children)) {
        trees_.nodes.push_back(read_node(child));
        node.children.push_back(static_cast<std::uint32_t>(trees_.nodes.size() - 1));
      }
    } else if (word == "tree") {
      const auto tree = value.reference(setup_.content.directory("tree"));
      if (!tree) return;
      if (visits_[*tree] == Visit::under_way)
        return value.reject("is a cycle: the tree would contain itself");
      if (std::ranges::count(visits_, Visit::under_way) == Trees::max_depth) {
        return value.reject(fmt::format("is nested over {} deep", Trees::max_depth));
      }
      read_tree(*tree);
      node.kind = TreeNode::Kind::tree;
      node.children = {static_cast<std::uint32_t>(*tree)};
    } else if (word == "socket") {
      node.kind = TreeNode::Kind::socket;
      node.socket = lower_case(value.text());
      sockets_.push_back(value);
    } else if (const auto* read = words_.tasks.find(word)) {
      node.kind = TreeNode::Kind::task;
      node.task = (*read)(setup_, value);
    } else {
      value.reject("unknown task" + words_.tasks.hint(word, {"select", "sequence", "tree", "socket",
                                                             "when", "name", "repeat"}));
    }
  }

  void read_guards(const Reader& table, TreeNode& node) const {
    const char* joint = ", when ";
    for (const auto& [word, value] : table.members()) {
      node.label += fmt::format("{}{}{}", std::exchange(joint, " and "),
                                value.is_false() ? "not " : "", word);
      if (word == "claim") {
        node.claim = query_named(setup_, value);
      } else if (const auto* read = words_.conditions.find(word)) {
        node.guards.push_back((*read)(setup_, value));
      } else {
        value.reject("unknown condition" + words_.conditions.hint(word, {"claim"}));
      }
    }
  }

  Setup& setup_;
  const TreeWords& words_;
  Trees& trees_;
  std::vector<Visit> visits_;
  std::vector<Reader> sockets_;
};

}  // namespace

void add_trees(Setup& setup) {
  setup.world.add_resource<TreeWords>();
  setup.world.add_resource<Trees>();
  setup.finally([&setup] { TreeReader(setup).read_all(); });
}

}  // namespace patina
