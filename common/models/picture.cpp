#include "common/models/picture.hpp"

#include <algorithm>
#include <memory>

#include <stb_image.h>

namespace patina {

bool is_picture(std::string_view bytes) {
  return bytes.starts_with("\x89PNG\r\n\x1A\n") || bytes.starts_with("\xFF\xD8\xFF");
}

Result<Picture> decode_picture(std::string_view bytes) {
  if (!is_picture(bytes)) return fail("is not a PNG or JPEG picture");
  const auto* data = reinterpret_cast<const stbi_uc*>(bytes.data());
  const auto size = static_cast<int>(bytes.size());
  Picture picture;
  // The size comes first, as a small file may claim a huge one.
  if (stbi_info_from_memory(data, size, &picture.width, &picture.height, nullptr) == 0)
    return fail("is a damaged picture");
  if (std::max(picture.width, picture.height) > Picture::max_side) {
    return fail("is {} x {} pixels, and the limit is {} a side", picture.width, picture.height,
                Picture::max_side);
  }
  const std::unique_ptr<stbi_uc, decltype(&stbi_image_free)> pixels(
      stbi_load_from_memory(data, size, &picture.width, &picture.height, nullptr, STBI_rgb_alpha),
      stbi_image_free);
  if (!pixels || picture.bytes() == 0) return fail("is a damaged picture");
  picture.rgba.assign(pixels.get(), pixels.get() + picture.bytes());
  return picture;
}

}  // namespace patina
