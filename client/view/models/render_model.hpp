// The catalog's views, flattened once into solids that are ready to be placed.
#pragma once

#include <map>
#include <optional>
#include <vector>

#include "client/view/frame.hpp"
#include "client/view/models/model_loader.hpp"
#include "client/view/models/placing.hpp"
#include "client/view/models/recolor.hpp"
#include "client/view/models/rig.hpp"

namespace patina {

class RenderModel {
 public:
  // A model whose file is not among the models is a small box.
  RenderModel(const View& view, const Catalog& catalog, const ModelLoader* model_loader = nullptr);

  // Adds the solids whose gates `state` opens. A tint hides a recolouring.
  void draw(const glm::mat4& place, const Bundle& state, const Tint* tint, Solids& solids,
            std::optional<Recolor> recolor = {}, Posture* posture = nullptr) const;

  // A bit for each solid that `state` hides or shows by a gate. None for over 64 solids, or a
  // light.
  [[nodiscard]] std::optional<std::uint64_t> open_gates(const Bundle& state) const;

  [[nodiscard]] bool empty() const { return parts_.empty(); }
  // Whether a posture makes any difference to it.
  [[nodiscard]] bool has_posture() const { return strides_ || !rigs_.empty(); }
  // The first with clips whose gate `state` opens, or null. Others follow its timing.
  [[nodiscard]] const Rig* leading_rig(const Bundle& state) const;
  // How far from its origin its lights reach.
  [[nodiscard]] float light_reach() const { return light_reach_; }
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
    Stride stride{};
  };

  template <class Thing>
  struct Gated {
    Thing thing;
    glm::mat4 pose{1};
    std::optional<Gate> when{};

    [[nodiscard]] bool shows(const Bundle& state) const { return !when || when->open(state); }
  };

  struct Rigged : Gated<Rig> {
    std::size_t first_part = 0;
  };

  void add_solid(const Solid& solid, const glm::mat4& piece_pose, const std::optional<Gate>& when);
  void add_imported(const Model& model, const ImportedModel& imported, const glm::mat4& piece_pose,
                    const std::optional<Gate>& when);
  void include(const glm::mat4& unit_cube);

  std::vector<Part> parts_;
  std::vector<Rigged> rigs_;
  std::vector<Gated<PointLight>> lights_;
  float light_reach_ = 0;
  bool strides_ = false;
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
  explicit RenderModels(const Catalog& catalog, const ModelLoader* model_loader = nullptr);

  [[nodiscard]] const TypeModels& of(TypeId type) const { return types_[raw(type)]; }
  // It is made when it is first asked for. Null if the catalog has no such model.
  [[nodiscard]] const RenderModel* of(ModelId model) const;
  // The farthest that the light of an item reaches.
  [[nodiscard]] float item_light_reach() const { return item_light_reach_; }

 private:
  const Catalog* catalog_;
  const ModelLoader* model_loader_;
  mutable std::map<ModelId, RenderModel> single_;
  std::vector<TypeModels> types_;
  float item_light_reach_ = 0;
};

}  // namespace patina
