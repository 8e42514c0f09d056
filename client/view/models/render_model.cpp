#include "client/view/models/render_model.hpp"

#include <algorithm>
#include <limits>

#include <glm/ext/matrix_transform.hpp>

namespace patina {
namespace {

constexpr Solid stand_in{
    .size = {0.3F, 0.3F, 0.3F}, .offset = {0, 0, 0.15F}, .color = {170, 175, 185}};

glm::mat4 posed_and_sized(Vec3 offset, Vec3 turn, glm::vec3 size) {
  return glm::scale(posed(to_glm(offset), to_glm(turn)), size);
}

// What does not swing dips with each step.
glm::mat4 in_stride(const Stride& stride, const Posture& posture) {
  constexpr float bob_metres = 0.035F;
  if (stride.degrees == 0) return placed({0, 0, -bob_metres * posture.stride * posture.stride});
  const glm::vec3 axis{posture.stride_heading.y, -posture.stride_heading.x, 0};
  return glm::rotate(placed(to_glm(stride.pivot)), glm::radians(stride.degrees) * posture.stride,
                     axis) *
         placed(-to_glm(stride.pivot));
}

// The tint's hue, a little lighter where the solid was light, so that the model keeps its detail.
Color tinted(Color own, Color tint) {
  const int lightness = (own.r + own.g + own.b) / 3;
  const auto shade = [&](std::uint8_t channel) {
    return static_cast<std::uint8_t>(std::min(channel * (850 + lightness * 3 / 2) / 1000, 255));
  };
  return {shade(tint.r), shade(tint.g), shade(tint.b)};
}

}  // namespace

RenderModel::RenderModel(const View& view, const Catalog& catalog,
                         const ModelLoader* model_loader) {
  for (const Piece& piece : view) {
    const glm::mat4 piece_pose = posed_and_sized(piece.offset, piece.turn, glm::vec3(piece.scale));
    gated_ = gated_ || piece.when;
    const Model& model = catalog.model(piece.model);
    for (const Solid& solid : model.solids) add_solid(solid, piece_pose, piece.when);
    if (const ImportedModel* imported =
            model_loader != nullptr ? model_loader->find(piece.model) : nullptr) {
      add_imported(model, *imported, piece_pose, piece.when);
    } else if (model.asset) {
      add_solid(stand_in, piece_pose, piece.when);
    }
    if (!model.light) continue;
    lights_.push_back({*model.light, piece_pose, piece.when});
    light_reach_ = std::max(light_reach_, model.light->radius);
  }
}

void RenderModel::add_solid(const Solid& solid, const glm::mat4& piece_pose,
                            const std::optional<Gate>& when) {
  const glm::mat4 pose = piece_pose * posed_and_sized(solid.offset, solid.turn, to_glm(solid.size));
  const glm::vec3 pivot = piece_pose * glm::vec4(to_glm(solid.stride.pivot), 1);
  include(pose);
  parts_.push_back({solid.shape,
                    {pose, solid.color, solid.glows},
                    when,
                    nullptr,
                    {{pivot.x, pivot.y, pivot.z}, solid.stride.degrees}});
  strides_ = strides_ || solid.stride.degrees != 0;
}

void RenderModel::add_imported(const Model& model, const ImportedModel& imported,
                               const glm::mat4& piece_pose, const std::optional<Gate>& when) {
  include(piece_pose *
          stretched((imported.low + imported.high) / 2.F, imported.high - imported.low));
  const std::size_t first = parts_.size();
  for (const auto& surface : imported.surfaces) {
    const glm::u8vec3 color = surface->material.color;
    parts_.push_back({{}, {piece_pose, {color.r, color.g, color.b}}, when, surface});
  }
  if (!model.clips.empty() || !model.joints.empty())
    rigs_.push_back({{Rig(model, imported), piece_pose, when}, first});
}

void RenderModel::include(const glm::mat4& unit_cube) {
  const glm::vec3 middle = unit_cube[3];
  const glm::vec3 half =
      (glm::abs(unit_cube[0]) + glm::abs(unit_cube[1]) + glm::abs(unit_cube[2])) / 2.F;
  low_ = bounded_ ? glm::min(low_, middle - half) : middle - half;
  high_ = bounded_ ? glm::max(high_, middle + half) : middle + half;
  bounded_ = true;
}

void RenderModel::draw(const glm::mat4& place, const Bundle& state, const Tint* tint,
                       Solids& solids, std::optional<Recolor> recolor, Posture* posture) const {
  const bool walks = strides_ && posture != nullptr && posture->stride != 0;
  auto rigged = rigs_.begin();
  float first_joint = 0;
  for (std::size_t number = 0; number < parts_.size(); ++number) {
    const auto& [shape, instance, when, surface, stride] = parts_[number];
    const bool shows = !when || when->open(state);
    if (rigged != rigs_.end() && rigged->first_part == number) {
      if (shows) {
        first_joint = posture != nullptr
                          ? rigged->thing.pose(place * rigged->pose, *posture, solids)
                          : rigged->thing.shared_pose(solids);
      }
      ++rigged;
    }
    if (!shows) continue;
    const Color own = recolor && instance.color == recolor->from ? recolor->to : instance.color;
    const Color color = tint != nullptr ? tinted(instance.color, tint->color) : own;
    (surface ? solids.by_surface[surface] : solids.by_shape[raw(shape)])
        .push_back({(walks ? place * in_stride(stride, *posture) : place) * instance.transform,
                    color, instance.glows, first_joint});
  }
  for (const auto& light : lights_) {
    if (light.shows(state)) solids.add(light.thing, place * light.pose);
  }
}

const Rig* RenderModel::leading_rig(const Bundle& state) const {
  const auto found = std::ranges::find_if(rigs_, [&](const Rigged& rigged) {
    return rigged.shows(state) && !rigged.thing.clips().empty();
  });
  return found != rigs_.end() ? &found->thing : nullptr;
}

std::optional<std::uint64_t> RenderModel::open_gates(const Bundle& state) const {
  if (parts_.size() > std::numeric_limits<std::uint64_t>::digits || !lights_.empty())
    return std::nullopt;
  std::uint64_t open = 0;
  if (!gated_) return open;
  for (const Part& part : parts_)
    open = open << 1U | std::uint64_t{part.when && part.when->open(state)};
  return open;
}

float RenderModel::reach() const { return std::max({-low_.x, -low_.y, high_.x, high_.y}); }

glm::mat4 fitted(const RenderModel& render_model, Rect rect) {
  glm::vec3 extent = glm::max(render_model.high() - render_model.low(), 1e-3F);
  const glm::vec2 room = rect.size();
  // It stays upright unless it would be much larger on its side.
  const bool turns = std::min(room.x / extent.y, room.y / extent.x) >
                     1.3F * std::min(room.x / extent.x, room.y / extent.y);
  if (turns) std::swap(extent.x, extent.y);
  const float scale = std::min({room.x / extent.x, room.y / extent.y, room.x * 4 / extent.z});
  return stretched({rect.centre().x, -rect.centre().y, 0}, glm::vec3(scale)) *
         placed({}, turns ? glm::radians(room.y > room.x ? 90.F : -90.F) : 0) *
         placed(-(render_model.low() + render_model.high()) / 2.F);
}

glm::mat4 portrait(const RenderModel& render_model, Rect rect) {
  const glm::mat4 turn = glm::rotate(glm::rotate(glm::mat4(1), glm::radians(-72.F), {1, 0, 0}),
                                     glm::radians(-115.F), {0, 0, 1});
  const glm::vec3 size = render_model.high() - render_model.low();
  const glm::vec2 seen =
      glm::abs(turn[0]) * size.x + glm::abs(turn[1]) * size.y + glm::abs(turn[2]) * size.z;
  const glm::vec2 zoom = rect.size() / glm::max(seen, 0.001F);
  return stretched({rect.centre().x, -rect.centre().y, 0}, glm::vec3(std::min(zoom.x, zoom.y))) *
         turn * placed(-(render_model.low() + size / 2.F));
}

const RenderModel* RenderModels::of(ModelId model) const {
  if (raw(model) >= catalog_->models.size()) return nullptr;
  return &single_.try_emplace(model, View{Piece{model}}, *catalog_, model_loader_).first->second;
}

RenderModels::RenderModels(const Catalog& catalog, const ModelLoader* model_loader)
    : catalog_(&catalog), model_loader_(model_loader) {
  for (const TypeLook& look : catalog.types) {
    const auto render_model = [&](const View& view) {
      return RenderModel(view.empty() && look.item ? look.ground : view, catalog, model_loader);
    };
    types_.push_back({render_model(look.ground), render_model(look.hand),
                      render_model(look.inventory), render_model(look.worn)});
    if (!look.item) continue;
    item_light_reach_ = std::max(
        {item_light_reach_, types_.back().hand.light_reach(), types_.back().worn.light_reach()});
  }
}

}  // namespace patina
