#include "client/view/scene/tile_meshes.hpp"

#include <algorithm>
#include <span>

namespace patina {
namespace {

// Up to this size, a picture is taken for pixel art.
constexpr int largest_unsmoothed = 64;
constexpr glm::u8vec3 color_while_loading{110};

Picture cut_out(const Picture& whole, const TileTexture& part) {
  Picture picture{part.width, part.height};
  picture.rgba.reserve(picture.bytes());
  for (int y = part.y; y < part.y + part.height; ++y) {
    const auto row = whole.rgba.begin() + std::ptrdiff_t{4} * (y * whole.width + part.x);
    picture.rgba.insert(picture.rgba.end(), row, row + std::ptrdiff_t{4} * part.width);
  }
  for (std::size_t at = 0; part.transparent && at < picture.rgba.size(); at += 4) {
    if (Color{picture.rgba[at], picture.rgba[at + 1], picture.rgba[at + 2]} == *part.transparent)
      std::ranges::fill(std::span(picture.rgba).subspan(at, 4), 0);
  }
  return picture;
}

Material::Alpha alpha_of(const Picture& picture) {
  auto alpha = Material::Alpha::opaque;
  for (std::size_t at = 3; at < picture.rgba.size(); at += 4) {
    if (picture.rgba[at] == 0) alpha = Material::Alpha::mask;
    if (picture.rgba[at] != 0 && picture.rgba[at] != 255) return Material::Alpha::blend;
  }
  return alpha;
}

// The corners go anticlockwise.
void add_square(Mesh& mesh, const std::array<Vertex, 4>& corners) {
  const auto first = static_cast<std::uint32_t>(mesh.vertices.size());
  mesh.vertices.insert(mesh.vertices.end(), corners.begin(), corners.end());
  for (const std::uint32_t corner : {0U, 1U, 2U, 0U, 2U, 3U})
    mesh.corners.push_back(first + corner);
}

}  // namespace

TileMeshes::TileMeshes(const Catalog& catalog, const ModelLoader* model_loader)
    : catalog_(&catalog), model_loader_(model_loader) {
  for (const TileLook& look : catalog.scenery.tile_looks) {
    entries_.push_back({RenderModel(look.view, catalog, model_loader)});
    light_reach_ = std::max(light_reach_, entries_.back().model.light_reach());
  }
}

Material TileMeshes::material_of(const std::optional<TileTexture>& texture) {
  if (!texture) return {};
  auto picture = model_loader_ != nullptr ? model_loader_->picture(texture->asset) : nullptr;
  if (!picture || texture->x + texture->width > picture->width ||
      texture->y + texture->height > picture->height)
    return {.color = color_while_loading};
  const std::size_t bytes = Picture{texture->width, texture->height}.bytes();
  const bool is_cut = texture->transparent || bytes < picture->bytes();
  if (is_cut) copied_bytes_ += bytes;
  if (is_cut && copied_bytes_ > ImportedModel::max_total_bytes)
    return {.color = color_while_loading};
  if (is_cut) picture = std::make_shared<const Picture>(cut_out(*picture, *texture));
  const Material::Alpha alpha = alpha_of(*picture);
  return {.texture = {.picture = picture,
                      .is_smooth = std::max(picture->width, picture->height) > largest_unsmoothed},
          .alpha = alpha,
          .is_double_sided = alpha != Material::Alpha::opaque};
}

const Material& TileMeshes::top_material(TileLookId look) {
  std::optional<Material>& material = entries_[raw(look)].top_material;
  if (!material) material = material_of(catalog_->scenery.tile_looks[raw(look)].top);
  return *material;
}

const std::shared_ptr<const Surface>& TileMeshes::top(TileLayer layer) {
  std::shared_ptr<const Surface>& made = entries_[raw(layer.look)].tops[layer.flips];
  if (made) return made;
  const auto corner = [&](float x, float y) {
    glm::vec2 texel{x, 1 - y};
    if ((layer.flips & tile_flips::horizontal) != 0) texel.x = 1 - texel.x;
    if ((layer.flips & tile_flips::vertical) != 0) texel.y = 1 - texel.y;
    if ((layer.flips & tile_flips::diagonal) != 0) std::swap(texel.x, texel.y);
    return Vertex{{x - 0.5F, y - 0.5F, 0}, {0, 0, 1}, texel};
  };
  Surface surface{.material = top_material(layer.look)};
  surface.material.texture.across = surface.material.texture.down = Texture::Wrap::clamp;
  add_square(surface.mesh, {corner(0, 0), corner(1, 0), corner(1, 1), corner(0, 1)});
  return made = std::make_shared<const Surface>(std::move(surface));
}

const std::shared_ptr<const Surface>& TileMeshes::sides(TileLookId look, float height) {
  Entry& entry = entries_[raw(look)];
  std::shared_ptr<const Surface>& made = entry.sides[height];
  if (made) return made;
  const auto& own = catalog_->scenery.tile_looks[raw(look)].side;
  if (!entry.side_material) entry.side_material = own ? material_of(own) : top_material(look);
  Surface surface{.material = *entry.side_material};
  for (const glm::vec3 out : {glm::vec3{1, 0, 0}, {0, 1, 0}, {-1, 0, 0}, {0, -1, 0}}) {
    const auto corner = [&](float along, float up) {
      return Vertex{
          out / 2.F + glm::vec3(-out.y, out.x, 0) * (along - 0.5F) + glm::vec3(0, 0, up - 1),
          out,
          {along, 1 - up * height}};
    };
    add_square(surface.mesh, {corner(0, 0), corner(1, 0), corner(1, 1), corner(0, 1)});
  }
  return made = std::make_shared<const Surface>(std::move(surface));
}

}  // namespace patina
