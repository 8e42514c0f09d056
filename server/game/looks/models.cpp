#include "server/game/looks/models.hpp"

#include <algorithm>
#include <set>

#include "common/text.hpp"
#include "server/game/assets/model_files.hpp"
#include "server/game/health/health.hpp"
#include "server/game/looks/effects.hpp"
#include "server/game/views/views.hpp"

namespace patina {
namespace {

constexpr std::size_t max_solids = 256;

Solid read_solid(const Reader& reader) {
  Solid solid{static_cast<Shape>(reader["shape"].choice({"box", "sphere", "cylinder", "cone"})),
              read_vec3(reader["size"], model_sizes, {1, 1, 1}),
              read_vec3(reader["offset"], model_offsets),
              read_vec3(reader["turn"], model_turns),
              reader["color"].color(default_solid_color),
              reader["glows"].flag(false)};
  if (const Reader stride = reader["stride"]) {
    solid.stride = {read_vec3(stride["pivot"], model_offsets),
                    read_float(stride["degrees"], {-180, 180})};
  }
  return solid;
}

std::vector<std::string> read_node_names(const Reader& reader) {
  std::vector<std::string> names;
  for (const Reader& name : reader.text_or_list(Model::max_listed_nodes))
    names.push_back(name.text());
  return names;
}

// Without those that `false` takes away.
std::vector<std::pair<std::string, Reader>> read_roles(const Reader& table, std::size_t limit) {
  std::vector<std::pair<std::string, Reader>> roles;
  for (const auto& [role, reader] : table.members()) {
    if (const auto valid = check_id(role); !valid) reader.reject(valid.error());
    if (reader) roles.emplace_back(lower_case(role), reader);
  }
  if (roles.size() <= limit) return roles;
  table.reject(fmt::format("has {} entries, and the limit is {}", roles.size(), limit));
  return {};
}

void read_clips(const Setup& setup, const Reader& table, Model& model) {
  if (!table) return;
  const auto cues = declared_cues(setup.world);
  for (const auto& [role, reader] : read_roles(table, ClipBinding::max_count)) {
    ClipBinding& clip = model.clips.emplace_back(
        ClipBinding{.role = role,
                    .name = (reader.is_text() ? reader : reader["name"]).text(),
                    .cue = cues.contains(role) ? cues.at(role) : Key::none,
                    .loops = role != rig_roles::death});
    if (reader.is_text()) continue;
    clip.speed = read_float(reader["speed"], {0.01, 100}, 1);
    clip.loops = reader["loop"].flag(clip.loops);
    if (reader["when"]) clip.when = read_gate(setup, reader["when"]);
  }
}

void read_joints(const Reader& table, Model& model) {
  for (const auto& [role, reader] : read_roles(table, JointBinding::max_count)) {
    model.joints.push_back(reader.is_text()
                               ? JointBinding{role, reader.text()}
                               : JointBinding{role, reader["name"].text(),
                                              read_vec3(reader["offset"], model_offsets),
                                              read_vec3(reader["turn"], model_turns)});
  }
}

Model read_model(Setup& setup, const Definition& definition) {
  const Reader reader = setup.content.read(definition);
  Model model{.name = definition.name,
              .solids = {},
              .only = read_node_names(reader["only"]),
              .hidden = read_node_names(reader["hide"]),
              .light = read_light(reader["light"])};
  for (const Reader& solid : reader["solids"].list(max_solids))
    model.solids.push_back(read_solid(solid));
  read_clips(setup, reader["clips"], model);
  read_joints(reader["joints"], model);
  if (const Reader file = reader["file"]) {
    if (const auto added = add_model_file(setup, path_in(setup, file), model); !added)
      file.reject(added.error());
    return model;
  }
  for (const char* key : {"only", "hide", "clips", "joints"}) {
    if (reader[key]) reader[key].reject("needs a glTF 'file'");
  }
  return model;
}

void send_cues_of(Setup& setup, const Model& model, const Type& type, std::set<Key>& all) {
  for (const ClipBinding& clip : model.clips) {
    if (clip.cue == Key::none) continue;
    all.insert(clip.cue);
    setup.effect(type, clip.cue).leaves_body =
        clip.role == rig_roles::death && type.part<Lasting>() == nullptr;
  }
}

void reject_unknown(const Reader& table, const std::set<std::string>& known, std::string_view what,
                    const std::function<bool(const Reader&)>& needs_no_role) {
  for (const auto& [role, reader] : table.members()) {
    if (!reader || known.contains(lower_case(role)) || needs_no_role(reader)) continue;
    reader.reject(std::string(what) + did_you_mean(role, std::vector(known.begin(), known.end())));
  }
}

void reject_unused_roles(Setup& setup) {
  std::set<std::string> clips{std::string(rig_roles::idle), std::string(rig_roles::walk),
                              std::string(rig_roles::run)};
  std::set<std::string> joints{std::string(rig_roles::hand), std::string(rig_roles::upper_body)};
  for (const auto& [name, key] : declared_cues(setup.world)) clips.insert(name);
  for (const Effect& effect : setup.catalog.cues) clips.insert(effect.clip);
  for (const TypeLook& look : setup.catalog.types) {
    clips.insert(look.stance);
    for (const Effect& effect : look.effects) clips.insert(effect.clip);
    for (const Compartment& compartment : look.compartments) {
      if (compartment.kind == Compartment::Kind::equipment)
        joints.insert(compartment.accepts.front());
    }
  }
  for (const Definition& definition : setup.content.all("model")) {
    const Reader reader = setup.content.read(definition);
    reject_unknown(reader["clips"], clips,
                   "would never play: it has no 'when', and is no cue, nor any 'clip' or 'stance'",
                   [](const Reader& clip) { return !clip.is_text() && clip["when"]; });
    reject_unknown(reader["joints"], joints,
                   "is not 'hand', 'upper_body' or any type's equipment slot",
                   [](const Reader&) { return false; });
  }
}

}  // namespace

Key read_sent_key(const Setup& setup, const Reader& reader) {
  const KeyTable& keys = setup.world.keys();
  const auto key = keys.find(reader.text());
  if (!key) reader.reject(key.error());
  if (key && keys.info(*key).audience == Audience::server) reader.reject("is not sent to clients");
  return key.value_or(Key::none);
}

Gate read_gate(const Setup& setup, const Reader& reader) {
  constexpr Range any{-1e15, 1e15};
  return {read_sent_key(setup, reader["field"]), reader["min"].number(any, any.min),
          reader["max"].number(any, any.max)};
}

std::string read_clip_role(const Setup& setup, const Reader& reader) {
  if (!reader) return {};
  std::string role = lower_case(reader.text());
  std::vector<std::string> known;
  for (const Model& model : setup.catalog.models) {
    for (const ClipBinding& clip : model.clips) known.push_back(clip.role);
  }
  if (std::ranges::count(known, role) == 0)
    reader.reject("is not a key of any model's 'clips'" + did_you_mean(role, known));
  return role;
}

void read_models(Setup& setup) {
  for (const Definition& definition : setup.content.all("model"))
    setup.catalog.models.push_back(read_model(setup, definition));
}

void connect_clips(Setup& setup) {
  std::set<Key> cues;
  for (const Type& type : setup.world.types()) {
    for (const Piece& piece : setup.look(type).ground) {
      if (raw(piece.model) < setup.catalog.models.size())
        send_cues_of(setup, setup.catalog.model(piece.model), type, cues);
    }
  }
  // An item's cue plays its user's clip.
  for (const Type& type : setup.world.types()) {
    for (const Key cue : setup.look(type).item ? cues : std::set<Key>()) setup.effect(type, cue);
  }
  setup.finally([&setup] { reject_unused_roles(setup); });
}

}  // namespace patina
