#include <gtest/gtest.h>

#include "client/view/camera.hpp"
#include "client/view/hud/slots.hpp"
#include "client/view/models/mesh.hpp"
#include "client/view/models/render_model.hpp"

namespace patina {
namespace {

constexpr std::array<glm::ivec2, 5> windows{
    {{1280, 720}, {800, 600}, {480, 360}, {480, 2000}, {5000, 360}}};
constexpr glm::vec3 focus{40, 70, 1};

void expect_near(glm::vec3 actual, glm::vec3 expected) {
  for (int axis = 0; axis < 3; ++axis) EXPECT_NEAR(actual[axis], expected[axis], 1e-4) << axis;
}

TEST(Camera, TheFocusIsInTheMiddleWithXRightAndYUp) {
  const Camera camera(focus, {1280, 720});
  EXPECT_LT(glm::distance(camera.pixel_of(focus), {640, 360}), 0.01);
  EXPECT_GT(camera.pixel_of(focus + glm::vec3(1, 0, 0)).x, 690);
  EXPECT_LT(camera.pixel_of(focus + glm::vec3(0, 1, 0)).y, 320);
}

TEST(Camera, TheAimPointsAtWhatIsUnderTheCursor) {
  for (const glm::ivec2 window : windows) {
    const Camera camera(focus, window);
    for (int degrees = 5; degrees < 360; degrees += 35) {
      const Vec2 toward = Angle::from_degrees(degrees).direction();
      const auto aim = camera.aim_at(camera.pixel_of(focus + glm::vec3(toward.x, toward.y, 0)));
      EXPECT_NEAR(aim.value().degrees(), degrees, 0.05);
    }
  }
}

TEST(Camera, ACursorOnThePlayerAimsNowhereAndOneFarAboveTheWindowAimsUp) {
  const Camera camera(focus, {1280, 720});
  EXPECT_EQ(camera.aim_at({640, 360}), std::nullopt);
  EXPECT_EQ(camera.aim_at({640, -30000}), Angle::from_degrees(90));
}

TEST(Camera, TheFloorInViewCoversTheWindowAndStaysNearThePlayer) {
  for (const glm::ivec2 window : windows) {
    const Camera camera(focus, window);
    const Rect area = camera.floor_in_view();
    EXPECT_LT(glm::distance(camera.pixel_of({area.high, 0}), {window.x, 0}), 0.5);
    EXPECT_NEAR(camera.pixel_of({area.low, 0}).y, window.y, 0.5);
    EXPECT_LE(camera.pixel_of({area.low, 0}).x, 0);
    EXPECT_LT(glm::distance(area.high, glm::vec2(focus)), 32);
  }
}

TEST(Slots, CardsFitTheWindowAndDoNotOverlap) {
  for (const glm::ivec2 window : windows) {
    for (const int slots : {1, 3, 9}) {
      float edge = 0;
      for (int slot = 0; slot < slots; ++slot) {
        const Rect card = slot_card(slot, slots, window);
        EXPECT_GT(card.low.x, edge);
        EXPECT_TRUE((Rect{{}, window}.contains(card.high)));
        edge = card.high.x;
      }
    }
  }
}

TEST(Mesh, EveryShapeFillsTheUnitCubeAndFacesOutwards) {
  for (const Shape shape : shapes) {
    const Mesh mesh = mesh_of(shape);
    glm::vec3 low{};
    glm::vec3 high{};
    for (const Vertex& vertex : mesh.vertices) {
      low = glm::min(low, vertex.position);
      high = glm::max(high, vertex.position);
    }
    expect_near(low, glm::vec3(-0.5));
    expect_near(high, glm::vec3(0.5));

    glm::vec3 area{};
    for (std::size_t first = 0; first < mesh.corners.size(); first += 3) {
      const auto corner = [&](std::size_t n) { return mesh.vertices.at(mesh.corners[first + n]); };
      const glm::vec3 facing = glm::cross(corner(1).position - corner(0).position,
                                          corner(2).position - corner(0).position);
      EXPECT_GT(glm::dot(facing, corner(0).position), 0);
      EXPECT_GT(glm::dot(facing, corner(0).normal), 0);
      area += facing;
    }
    expect_near(area, {});  // A closed surface's faces cancel out.
  }
}

TEST(RenderModel, ASolidTurnsAboutXThenYThenZ) {
  const Catalog catalog{{}, {{"rod", {{.size = {1, 2, 4}, .turn = {90, 90, 0}}}}}, {}, {}};
  const RenderModel render_model({Piece{}}, catalog);
  expect_near(render_model.high() - render_model.low(), {2, 4, 1});
}

TEST(RenderModel, APieceIsScaledThenTurnedThenOffset) {
  const Catalog catalog{{}, {{"cube", {{.offset = {1, 0, 0}}}}}, {}, {}};
  const RenderModel render_model({{.offset = {0, 0, 5}, .turn = {0, 0, 90}, .scale = 2}}, catalog);
  expect_near(render_model.low(), {-1, 1, 4});
  expect_near(render_model.high(), {1, 3, 6});
  EXPECT_NEAR(render_model.reach(), 3, 1e-4);
}

}  // namespace
}  // namespace patina
