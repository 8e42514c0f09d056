// Every definition in the loaded packs, with patches and `extends` applied. What a definition's
// keys mean is for the game's features to say.
#pragma once

#include <cstddef>
#include <map>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "server/content/packs.hpp"
#include "server/content/problems.hpp"
#include "server/content/reader.hpp"

namespace patina {

// The top-level tables that content may have, each with the kind of thing that it defines. Those of
// one kind share their names and numbers: [item.x] and [object.y] are both of the kind "type".
using Sections = std::map<std::string, std::string, std::less<>>;

struct Definition {
  std::string section;
  std::string name;  // pack:id
  Node body;

  [[nodiscard]] std::string id() const { return name.substr(name.find(':') + 1); }
};

class Content {
 public:
  static constexpr std::size_t max_extends_depth = 64;

  static Result<std::unique_ptr<Content>> load(const std::vector<Pack>& packs, Sections sections);

  // In the order of their numbers: by pack, then file, then id.
  [[nodiscard]] const std::vector<Definition>& all(std::string_view kind) const;
  [[nodiscard]] const Directory& directory(std::string_view kind) const;
  [[nodiscard]] bool has_kind(std::string_view kind) const { return kinds_.contains(kind); }
  Reader read(const Definition& definition);

  // The `game` table of the game's pack.toml, over those of the games that it builds on.
  Reader game() { return {game_, "game", problems_}; }
  // The first of those games' packs. Its `rusty`, say, is meant before a mod's.
  [[nodiscard]] const std::string& root_pack() const { return root_pack_; }
  // An empty definition of the engine's own, before any feature is set up.
  void define(const std::string& section, const std::string& name);
  // For a fault that is not in a definition, as FILE:LINE: what is wrong.
  void reject(std::string line) { problems_.add(std::move(line)); }
  [[nodiscard]] const std::vector<Pack>& packs() const { return packs_; }

  // Call once everything has been read. Fails with all problems, unknown keys included.
  Result<> finish();
  [[nodiscard]] const std::vector<std::string>& warnings() const { return problems_.warnings(); }

 private:
  struct Kind {
    Directory directory;
    std::vector<Definition> definitions{};
  };

  explicit Content(Sections sections);

  Result<> read_game();
  void define_all(const Node& file);
  void patch_all(const Node& file);
  void patch(const Reader& reader, const Node& changes, const std::string& name,
             std::string_view section);
  void inherit(Kind& kind, std::size_t number, std::vector<std::size_t>& heirs);

  std::vector<Pack> packs_;
  Node game_;
  std::string root_pack_;
  Sections sections_;
  std::map<std::string, Kind, std::less<>> kinds_;
  Problems problems_;
};

}  // namespace patina
