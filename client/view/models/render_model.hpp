// The catalog's views, flattened once into solids that are ready to be placed.
#pragma once

#include <map>
#include <optional>
#include <vector>

#include "client/view/frame.hpp"
#include "client/view/models/model_loader.hpp"
#include "client/view/models/recolor.hpp"

namespace patina {

inline glm::vec3 to_glm(Vec3 v) { return {v.x, v.y, v.z}; }

// Turns about z, then moves.
glm::mat4 placed(glm::vec3 at, float radians = 0);
// Turns by degrees about x, then y, then z, and then moves.
glm::mat4 posed(glm::vec3 offset, glm::vec3 turn);
// Gives a unit shape its size, then moves it.
glm::mat4 stretched(glm::vec3 centre, glm::vec3 size);

class RenderModel {
 public:
  // A model whose file is not among the models is a small box.
  RenderModel(const View& view, const Catalog& catalog, ModelLoader* model_loader = nullptr);

  // Adds the solids whose gates `state` opens. A tint hides a recolouring.
  void draw(const glm::mat4& place, const Bundle& state, const Tint* tint, Solids& solids,
            std::optional<Recolor> recolor = {}) const;

  // A bit for each solid that `state` hides or shows by a gate. None for over 64 solids.
  [[nodiscard]] std::optional<std::uint64_t> open_gates(const Bundle& state) const;

  [[nodiscard]] bool empty() const { return parts_.empty(); }
  // The box around all of it, whichever gates are open.
  [[nodiscard]] glm::vec3 low() const { return low_; }
  [[nodiscard]] glm::vec3 high() const { return high_; }
  // The furthest that the box goes from the origin along x or y.
  [[nodiscard]] float reach() const;

 private:
  struct Part {
    Shape shape{};
    Instance instance{};
    std::optional<Gate> when{};
    std::shared_ptr<const Surface> surface{};  // In place of the shape.
  };

  void include(glm::vec3 point);

  std::vector<Part> parts_;
  glm::vec3 low_{};
  glm::vec3 high_{};
  bool bounded_ = false;
  bool gated_ = false;
};

// Centres a model in `rect` of an overlay, as large as fits, with its long side along the rect's.
glm::mat4 fitted(const RenderModel& render_model, Rect rect);

// The same, but upright and seen from the front, a little from the side and from above.
glm::mat4 portrait(const RenderModel& render_model, Rect rect);

// An item without a view for the hand, the inventory or wearing looks there as it does on the
// ground.
struct TypeModels {
  RenderModel ground;
  RenderModel hand;
  RenderModel inventory;
  RenderModel worn;
};

class RenderModels {
 public:
  explicit RenderModels(const Catalog& catalog, ModelLoader* model_loader = nullptr);

  [[nodiscard]] const TypeModels& of(TypeId type) const { return types_[raw(type)]; }
  // It is made when it is first asked for. Null if the catalog has no such model.
  [[nodiscard]] const RenderModel* of(ModelId model) const;

 private:
  const Catalog* catalog_;
  ModelLoader* model_loader_;
  mutable std::map<ModelId, RenderModel> single_;
  std::vector<TypeModels> types_;
};

}  // namespace patina
