#include "client/view/scene/backdrop.hpp"

#include "client/view/camera.hpp"
#include "client/view/models/render_model.hpp"
#include "client/view/palette.hpp"
#include "common/random.hpp"
#include "common/space/tile_map.hpp"

namespace patina {

void draw_backdrop(Frame& frame) {
  constexpr Color rusty{150, 76, 30};
  const Camera camera({}, frame.window);
  const Rect area = camera.floor_in_view().grown(1);
  frame.world_to_clip = camera.world_to_clip();
  for (int y = tile_of(area.low.y); y <= tile_of(area.high.y); ++y) {
    for (int x = tile_of(area.low.x); x <= tile_of(area.high.x); ++x) {
      frame.tiles.emplace_back(x, y);
      Random random(mix(static_cast<std::uint64_t>(x), static_cast<std::uint64_t>(y)));
      if (!random.chance(0.16)) continue;
      const auto size = static_cast<float>(random.between(0.4, 0.9));
      const glm::mat4 pose =
          placed({glm::vec2(x, y) + 0.5F, size / 2}, static_cast<float>(random.between(0, 2)));
      const Color color = random.between(-7, 7) < x ? rusty : palette::wall_tops[0];
      frame.solids.add(shapes[random.below(shapes.size())],
                       {pose * stretched({}, glm::vec3(size)), color});
    }
  }
}

}  // namespace patina
