#include "common/text.hpp"
#include "proto/catalog/codec.hpp"

namespace patina {
namespace {

void pack_solid(const Solid& solid, pb::Solid& message) {
  message.set_shape(static_cast<pb::Solid::Shape>(solid.shape));
  pack(solid.size, *message.mutable_size());
  pack(solid.offset, *message.mutable_offset());
  pack(solid.turn, *message.mutable_turn());
  message.set_color(solid.color.to_rgb());
  message.set_glows(solid.glows);
  message.set_stride_degrees(solid.stride.degrees);
  if (solid.stride.degrees != 0) pack(solid.stride.pivot, *message.mutable_stride_pivot());
}

void pack_rig(const Model& model, pb::Model& message) {
  for (const ClipBinding& clip : model.clips) {
    pb::ClipBinding& entry = *message.add_clips();
    entry.set_role(clip.role);
    entry.set_name(clip.name);
    entry.set_cue(raw(clip.cue));
    if (clip.when) pack(*clip.when, *entry.mutable_when());
    entry.set_speed(clip.speed);
    entry.set_loops(clip.loops);
  }
  for (const JointBinding& joint : model.joints) {
    pb::JointBinding& entry = *message.add_joints();
    entry.set_role(joint.role);
    entry.set_name(joint.name);
    pack(joint.offset, *entry.mutable_offset());
    pack(joint.turn, *entry.mutable_turn());
  }
}

void unpack_rig(CatalogChecks& checks, const pb::Model& message, Model& model) {
  for (const pb::ClipBinding& clip : message.clips()) {
    model.clips.push_back({clip.role(), clip.name(), checks.key(clip.cue()),
                           clip.has_when() ? std::optional(checks.gate(clip.when())) : std::nullopt,
                           checks.up_to(clip.speed(), 100), clip.loops()});
    checks.require(clip.speed() >= 0.001F, "a number out of range");
  }
  for (const pb::JointBinding& joint : message.joints()) {
    model.joints.push_back(
        {joint.role(), joint.name(), checks.vector(joint.offset()), checks.vector(joint.turn())});
  }
  checks.require(model.clips.size() <= ClipBinding::max_count &&
                     model.joints.size() <= JointBinding::max_count,
                 "too many clips or joints");
}

}  // namespace

void pack(Vec3 vector, pb::Vec3& message) {
  message.set_x(vector.x);
  message.set_y(vector.y);
  message.set_z(vector.z);
}

void pack(const Gate& gate, pb::Gate& message) {
  message.set_key(raw(gate.key));
  message.set_min(gate.min);
  message.set_max(gate.max);
}

void pack(const View& view, Repeated<pb::Piece>& messages) {
  for (const Piece& piece : view) {
    pb::Piece& message = *messages.Add();
    message.set_model(raw(piece.model));
    pack(piece.offset, *message.mutable_offset());
    pack(piece.turn, *message.mutable_turn());
    message.set_scale(piece.scale);
    if (piece.when) pack(*piece.when, *message.mutable_when());
  }
}

View CatalogChecks::view(const Repeated<pb::Piece>& pieces) {
  View read;
  for (const pb::Piece& piece : pieces) {
    read.push_back({.model = model_id(piece.model()),
                    .offset = vector(piece.offset()),
                    .turn = vector(piece.turn()),
                    .scale = number(piece.scale())});
    if (piece.has_when()) read.back().when = gate(piece.when());
  }
  return read;
}

void pack(const PointLight& light, pb::PointLight& message) {
  message.set_radius(light.radius);
  message.set_color(light.color.to_rgb());
  message.set_intensity(light.intensity);
  message.set_flicker(light.flicker);
  pack(light.offset, *message.mutable_offset());
}

PointLight unpack(CatalogChecks& checks, const pb::PointLight& message) {
  return {checks.up_to(message.radius(), PointLight::max_radius), Color::from_rgb(message.color()),
          checks.up_to(message.intensity(), PointLight::max_intensity),
          checks.up_to(message.flicker(), 1), checks.vector(message.offset())};
}

void pack(const Model& model, pb::Model& message) {
  message.set_name(model.name);
  if (model.asset) message.set_asset(raw(*model.asset));
  for (const Solid& solid : model.solids) pack_solid(solid, *message.add_solids());
  for (const std::string& node : model.only) message.add_only(node);
  for (const std::string& node : model.hidden) message.add_hidden(node);
  pack_rig(model, message);
  if (model.light) pack(*model.light, *message.mutable_light());
}

Model unpack(CatalogChecks& checks, const pb::Model& message) {
  Model model{printable(message.name()), {}};
  if (message.has_asset()) model.asset = checks.asset(message.asset());
  for (const pb::Solid& solid : message.solids()) {
    checks.require(pb::Solid::Shape_IsValid(solid.shape()), "an unknown shape");
    model.solids.push_back(
        {static_cast<Shape>(solid.shape()),
         checks.vector(solid.size()),
         checks.vector(solid.offset()),
         checks.vector(solid.turn()),
         Color::from_rgb(solid.color()),
         solid.glows(),
         {checks.vector(solid.stride_pivot()), checks.number(solid.stride_degrees())}});
  }
  model.only.assign(message.only().begin(), message.only().end());
  model.hidden.assign(message.hidden().begin(), message.hidden().end());
  checks.require(std::max(model.only.size(), model.hidden.size()) <= Model::max_listed_nodes,
                 "too many nodes");
  unpack_rig(checks, message, model);
  if (message.has_light()) model.light = unpack(checks, message.light());
  return model;
}

}  // namespace patina
