#include "proto/catalog/parts.hpp"

namespace patina {

// Each model may also be shown alone, as decoration or in a window.
PartCount::PartCount(const Catalog& catalog) : uses_(catalog.models.size(), 1) {
  const auto use = [this](const View& view) {
    for (const Piece& piece : view) ++uses_[raw(piece.model)];
  };
  for (const TypeLook& look : catalog.types) {
    for (const View* view : {&look.ground, &look.hand, &look.inventory, &look.worn})
      use(view->empty() && look.item ? look.ground : *view);
  }
  for (const TileLook& look : catalog.scenery.tile_looks) use(look.view);
  for (std::size_t number = 0; number < uses_.size(); ++number) {
    const Model& model = catalog.models[number];
    total_ += uses_[number] * (model.solids.size() + model.clips.size() + model.joints.size());
  }
}

}  // namespace patina
