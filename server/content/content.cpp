#include "server/content/content.hpp"

#include <algorithm>
#include <array>

#include "common/assert.hpp"
#include "common/text.hpp"
#include "server/content/packs.hpp"

namespace patina {
namespace {

// The members of a table, with a problem noted if the node is something else.
std::span<const Member> members_of(const Node& node, const Reader& reader) {
  if (const auto* table = std::get_if<Node::Table>(&node.value)) return *table;
  reader.reject("must be a table");
  return {};
}

// The names of these sections are not reserved: [patch.loot] may also mean [item.loot].
bool may_be_an_id(std::string_view section) {
  constexpr std::array<std::string_view, 6> unreserved{"affix",  "loot",   "mood",
                                                       "rarity", "recipe", "tile"};
  return std::ranges::count(unreserved, section) > 0;
}

}  // namespace

Content::Content(Sections sections) : sections_(std::move(sections)) {
  for (const auto& [section, kind] : sections_) kinds_.try_emplace(kind, Kind{Directory(kind)});
}

Result<std::unique_ptr<Content>> Content::load(const std::vector<Pack>& packs, Sections sections) {
  for (const Pack& pack : packs) {
    for (const std::string& section : pack.sections) {
      if (section == "patch" || section == "type" || !sections.emplace(section, section).second)
        return fail("{}:1: sections: there is already a section '{}'", pack.manifest.string(),
                    section);
    }
  }
  std::unique_ptr<Content> content(new Content(std::move(sections)));
  content->packs_ = packs;
  PATINA_TRY(content->read_game());
  std::vector<Node> files;
  for (const Pack& pack : packs) {
    for (const auto& path : pack.files) {
      auto file = read_toml(path, pack.name);
      if (file) files.push_back(std::move(*file));
      if (!file) content->problems_.add(file.error());
    }
  }
  // What a broken file defines would be reported as unknown everywhere else.
  PATINA_TRY(content->problems_.verdict());

  for (const Node& file : files) content->define_all(file);
  for (const Node& file : files) content->patch_all(file);
  for (auto& [name, kind] : content->kinds_) {
    std::vector<std::size_t> heirs;
    for (std::size_t number = 0; number < kind.definitions.size(); ++number) {
      content->inherit(kind, number, heirs);
    }
  }
  return content;
}

Result<> Content::read_game() {
  for (const Pack* pack : game_lineage(packs_)) {
    const auto manifest = read_toml(pack->manifest, pack->name);
    PATINA_TRY(manifest);
    const auto text = [&](const char* value) { return Node{std::string(value), manifest->origin}; };
    // The packs inside a recording of format 1 have no such table, and meant these.
    const Node implied{Node::Table{{"player", text("player")}, {"slot", text("slot")}},
                       manifest->origin};
    const Node& table = pack->is_game ? *manifest->find("game") : implied;
    if (members_of(table, Reader(table, "game", problems_)).empty())
      PATINA_TRY(problems_.verdict());
    if (root_pack_.empty()) root_pack_ = pack->name;
    merge(game_, table);
    game_.origin = table.origin;
  }
  return {};
}

void Content::define(const std::string& section, const std::string& name) {
  Kind& kind = kinds_.at(sections_.at(section));
  if (kind.directory.has(name)) return;
  kind.directory.add(name);
  kind.definitions.push_back({section, name, {Node::Table(), game_.origin}});
}

void Content::define_all(const Node& file) {
  for (const auto& [section, table] : std::get<Node::Table>(file.value)) {
    if (section == "patch") continue;
    const Reader reader(table, section, problems_);
    const auto known = sections_.find(section);
    if (known == sections_.end()) {
      std::vector<std::string> names{"patch"};
      for (const auto& [name, kind] : sections_) names.push_back(name);
      reader.reject("unknown section" + did_you_mean(section, names));
      continue;
    }
    Kind& kind = kinds_.at(known->second);
    for (const auto& [id, body] : members_of(table, reader)) {
      const std::string name = file.origin.source->pack + ":" + lower_case(id);
      const Reader entry(body, fmt::format("{}.{}", section, id), problems_);
      if (const auto valid = check_id(id); !valid) {
        entry.reject(valid.error());
      } else if (!std::holds_alternative<Node::Table>(body.value)) {
        entry.reject("must be a table");
      } else if (kind.directory.has(name)) {
        const Origin& first = kind.definitions[*kind.directory.find(name)].body.origin;
        entry.reject(fmt::format("is already defined at {}:{}", first.source->file, first.line));
      } else {
        kind.directory.add(name);
        kind.definitions.push_back({section, name, body});
      }
    }
  }
}

void Content::patch_all(const Node& file) {
  const Node* patches = file.find("patch");
  if (patches == nullptr) return;
  const Reader all(*patches, "patch", problems_);
  const std::string& pack = file.origin.source->pack;
  const auto means_a_definition = [&](const std::string& key, const Node& table) {
    if (!sections_.contains(key)) return true;
    const auto* members = std::get_if<Node::Table>(&table.value);
    if (!may_be_an_id(key) || members == nullptr) return false;
    const auto has_it = [&](const auto& kind) {
      return kind.second.directory.find(key, pack).has_value();
    };
    const auto is_in_section = [&](const Member& member) {
      return std::holds_alternative<Node::Table>(member.node.value) &&
             directory(sections_.at(key)).find(member.key, pack).has_value();
    };
    return std::ranges::any_of(kinds_, has_it) && std::ranges::none_of(*members, is_in_section);
  };
  for (const auto& [key, table] : members_of(*patches, all)) {
    const Reader reader(table, "patch." + key, problems_);
    if (means_a_definition(key, table)) {
      patch(reader, table, key, "");
      continue;
    }
    for (const auto& [name, changes] : members_of(table, reader)) {
      patch(reader[name], changes, name, key);
    }
  }
}

// Without a section, the name is a type's if there is one, as a model often shares its type's name.
void Content::patch(const Reader& reader, const Node& changes, const std::string& name,
                    std::string_view section) {
  const std::string& pack = changes.origin.source->pack;
  Kind* kind = &kinds_.at(section.empty() ? "type" : sections_.find(section)->second);
  if (section.empty() && !kind->directory.find(name, pack)) {
    for (auto& [noun, other] : kinds_) {
      if (other.directory.find(name, pack)) kind = &other;
    }
  }
  const auto number = kind->directory.find(name, pack);
  if (!number) {
    reader.reject(number.error());
  } else if (!members_of(changes, reader).empty()) {
    merge(kind->definitions[*number].body, changes);
  }
}

void Content::inherit(Kind& kind, std::size_t number, std::vector<std::size_t>& heirs) {
  Definition& heir = kind.definitions[number];
  const Reader extends = read(heir)["extends"];
  if (heir.body.find("extends") == nullptr) return;
  auto parent = extends.reference(kind.directory);

  heirs.push_back(number);
  if (const auto again = std::ranges::find(heirs, parent); again != heirs.end()) {
    std::string cycle;
    for (const std::size_t member : std::span(again, heirs.end())) {
      cycle += kind.definitions[member].name + " -> ";
    }
    extends.reject(fmt::format("is a cycle: {}{}", cycle, kind.definitions[*parent].name));
    parent.reset();
  } else if (heirs.size() > max_extends_depth) {
    extends.reject(fmt::format("is part of a chain of over {}", max_extends_depth));
    parent.reset();
  }
  if (parent) inherit(kind, *parent, heirs);
  heirs.pop_back();

  std::erase_if(std::get<Node::Table>(heir.body.value),
                [](const Member& member) { return member.key == "extends"; });
  if (!parent) return;
  Node body = kind.definitions[*parent].body;
  body.origin = heir.body.origin;
  merge(body, heir.body);
  heir.body = std::move(body);
}

const std::vector<Definition>& Content::all(std::string_view kind) const {
  PATINA_ASSERT(kinds_.contains(kind));
  return kinds_.find(kind)->second.definitions;
}

const Directory& Content::directory(std::string_view kind) const {
  PATINA_ASSERT(kinds_.contains(kind));
  return kinds_.find(kind)->second.directory;
}

Reader Content::read(const Definition& definition) {
  return {definition.body, definition.section + "." + definition.id(), problems_};
}

Result<> Content::finish() {
  game().reject_unread_keys();
  for (const auto& [noun, kind] : kinds_) {
    for (const Definition& definition : kind.definitions) read(definition).reject_unread_keys();
  }
  return problems_.verdict();
}

}  // namespace patina
