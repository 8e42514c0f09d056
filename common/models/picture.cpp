#include "common/models/picture.hpp"

#include <algorithm>
#include <memory>

#include <stb_image.h>

namespace patina {
namespace {

constexpr std::string_view png_signature = "\x89PNG\r\n\x1A\n";

std::string compressed_pixels(std::string_view png) {
  // A chunk has a length, a type, its data and a checksum.
  constexpr std::size_t frame_bytes = 12;
  std::string data;
  for (png.remove_prefix(png_signature.size()); png.size() >= frame_bytes;) {
    std::size_t length = 0;
    for (const char byte : png.substr(0, 4)) length = length << 8U | static_cast<stbi_uc>(byte);
    length = std::min(length, png.size() - frame_bytes);
    if (png.substr(4, 4) == "IDAT") data += png.substr(8, length);
    png.remove_prefix(frame_bytes + length);
  }
  return data;
}

// stb_image inflates all that a PNG holds, whatever size it claims.
bool inflates_to_its_size(std::string_view png, const Picture& picture) {
  // With 16 bits to a channel, the rows' filters, and padding.
  const std::size_t most = 2 * picture.bytes() + std::size_t{64} * 1024;
  // NOLINTNEXTLINE(modernize-avoid-c-arrays): a vector would touch every page.
  const auto room = std::make_unique_for_overwrite<char[]>(most);
  const std::string data = compressed_pixels(png);
  return stbi_zlib_decode_buffer(room.get(), static_cast<int>(most), data.data(),
                                 static_cast<int>(data.size())) >= 0;
}

}  // namespace

bool is_picture(std::string_view bytes) {
  return bytes.starts_with(png_signature) || bytes.starts_with("\xFF\xD8\xFF");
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
  if (bytes.starts_with(png_signature) && !inflates_to_its_size(bytes, picture))
    return fail("is a damaged picture");
  const std::unique_ptr<stbi_uc, decltype(&stbi_image_free)> pixels(
      stbi_load_from_memory(data, size, &picture.width, &picture.height, nullptr, STBI_rgb_alpha),
      stbi_image_free);
  if (!pixels || picture.bytes() == 0) return fail("is a damaged picture");
  picture.rgba.assign(pixels.get(), pixels.get() + picture.bytes());
  return picture;
}

}  // namespace patina
