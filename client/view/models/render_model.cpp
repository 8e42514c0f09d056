#include "client/view/models/render_model.hpp"

#include <algorithm>
#include <limits>

#include <glm/ext/matrix_transform.hpp>

namespace patina {
namespace {

constexpr Solid stand_in{
    .size = {0.3F, 0.3F, 0.3F}, .offset = {0, 0, 0.15F}, .color = {170, 175, 185}};

glm::mat4 posed(Vec3 offset, Vec3 turn, glm::vec3 size) {
  return glm::scale(patina::posed(to_glm(offset), to_glm(turn)), size);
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

glm::mat4 placed(glm::vec3 at, float radians) {
  const float cosine = std::cos(radians);
  const float sine = std::sin(radians);
  return {{cosine, sine, 0, 0}, {-sine, cosine, 0, 0}, {0, 0, 1, 0}, {at, 1}};
}

glm::mat4 posed(glm::vec3 offset, glm::vec3 turn) {
  const glm::mat4 pose =
      glm::rotate(placed(offset, glm::radians(turn.z)), glm::radians(turn.y), {0, 1, 0});
  return glm::rotate(pose, glm::radians(turn.x), {1, 0, 0});
}

glm::mat4 stretched(glm::vec3 centre, glm::vec3 size) {
  return {{size.x, 0, 0, 0}, {0, size.y, 0, 0}, {0, 0, size.z, 0}, {centre, 1}};
}

RenderModel::RenderModel(const View& view, const Catalog& catalog, ModelLoader* model_loader) {
  for (const Piece& piece : view) {
    const glm::mat4 piece_pose = posed(piece.offset, piece.turn, glm::vec3(piece.scale));
    gated_ = gated_ || piece.when;
    const Model& model = catalog.model(piece.model);
    const LoadedModel* loaded_model =
        model.asset && model_loader != nullptr ? model_loader->find(*model.asset) : nullptr;
    std::vector<Solid> solids = model.solids;
    if (model.asset && loaded_model == nullptr) solids.push_back(stand_in);
    for (const Solid& solid : solids) {
      const glm::mat4 pose = piece_pose * posed(solid.offset, solid.turn, to_glm(solid.size));
      const glm::vec3 half = (glm::abs(pose[0]) + glm::abs(pose[1]) + glm::abs(pose[2])) / 2.F;
      include(glm::vec3(pose[3]) - half);
      include(glm::vec3(pose[3]) + half);
      parts_.push_back({solid.shape, {pose, solid.color}, piece.when});
    }
    if (loaded_model == nullptr) continue;
    for (const auto& surface : *loaded_model) {
      for (const Vertex& vertex : surface->mesh.vertices)
        include(piece_pose * glm::vec4(vertex.position, 1));
      parts_.push_back({{}, {piece_pose, surface->color}, piece.when, surface});
    }
  }
}

void RenderModel::include(glm::vec3 point) {
  low_ = bounded_ ? glm::min(low_, point) : point;
  high_ = bounded_ ? glm::max(high_, point) : point;
  bounded_ = true;
}

void RenderModel::draw(const glm::mat4& place, const Bundle& state, const Tint* tint,
                       Solids& solids, std::optional<Recolor> recolor) const {
  for (const auto& [shape, instance, when, surface] : parts_) {
    if (when && !when->open(state)) continue;
    const Color own = recolor && instance.color == recolor->from ? recolor->to : instance.color;
    const Color color = tint != nullptr ? tinted(instance.color, tint->color) : own;
    (surface ? solids.by_surface[surface] : solids.by_shape[raw(shape)])
        .push_back({place * instance.transform, color});
  }
}

std::optional<std::uint64_t> RenderModel::open_gates(const Bundle& state) const {
  if (parts_.size() > std::numeric_limits<std::uint64_t>::digits) return std::nullopt;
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

RenderModels::RenderModels(const Catalog& catalog, ModelLoader* model_loader)
    : catalog_(&catalog), model_loader_(model_loader) {
  for (const TypeLook& look : catalog.types) {
    const auto render_model = [&](const View& view) {
      return RenderModel(view.empty() && look.item ? look.ground : view, catalog, model_loader);
    };
    types_.push_back({render_model(look.ground), render_model(look.hand),
                      render_model(look.inventory), render_model(look.worn)});
  }
}

}  // namespace patina
