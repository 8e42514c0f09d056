#include <charconv>
#include <cstring>
#include <limits>

#include <sodium.h>
#define ZLIB_CONST
#include <zlib.h>
#include <zstd.h>

#include "common/text.hpp"
#include "server/content/tiled/document.hpp"

namespace patina::tiled {
namespace {

using Cells = std::vector<std::uint32_t>;

Cells from_list(const Element& layer, const Json& list) {
  Cells cells;
  for (const Json& cell : list) {
    if (!cell.is_number_unsigned() || cell > std::numeric_limits<std::uint32_t>::max())
      layer.reject("a tile's number is damaged");
    cells.push_back(cell.get<std::uint32_t>());
  }
  return cells;
}

Cells from_csv(const Element& layer, std::string_view text) {
  Cells cells;
  while (!(text = trimmed(text)).empty()) {
    const auto [end, error] = std::from_chars(text.begin(), text.end(), cells.emplace_back());
    if (error != std::errc{}) layer.reject("a tile's number is damaged");
    text = trimmed({end, text.end()});
    if (text.starts_with(',')) text.remove_prefix(1);
  }
  return cells;
}

std::string from_base64(const Element& layer, std::string_view text) {
  std::string bytes(text.size(), 0);
  std::size_t size = 0;
  if (sodium_base642bin(reinterpret_cast<unsigned char*>(bytes.data()), bytes.size(), text.data(),
                        text.size(), " \t\r\n", &size, nullptr,
                        sodium_base64_VARIANT_ORIGINAL) != 0) {
    layer.reject("its Base64 is damaged");
  }
  bytes.resize(size);
  return bytes;
}

// Whether they are zlib's or gzip's, and fill `cells` exactly.
bool inflate_into(std::string_view bytes, Cells& cells) {
  constexpr int either_header = MAX_WBITS + 32;
  z_stream stream{};
  stream.next_in = reinterpret_cast<const Bytef*>(bytes.data());
  stream.avail_in = static_cast<uInt>(bytes.size());
  stream.next_out = reinterpret_cast<Bytef*>(cells.data());
  stream.avail_out = static_cast<uInt>(cells.size() * sizeof cells[0]);
  const bool ended =
      inflateInit2(&stream, either_header) == Z_OK && inflate(&stream, Z_FINISH) == Z_STREAM_END;
  inflateEnd(&stream);
  return ended && stream.avail_out == 0;
}

Cells from_bytes(const Element& layer, std::string_view bytes, std::size_t count) {
  const std::string compression = layer.text("compression");
  Cells cells(count);
  const std::size_t size = count * sizeof cells[0];
  bool is_whole = false;
  if (compression.empty()) {
    is_whole = bytes.size() == size;
    if (is_whole) std::memcpy(cells.data(), bytes.data(), size);
  } else if (compression == "zlib" || compression == "gzip") {
    is_whole = inflate_into(bytes, cells);
  } else if (compression == "zstd") {
    is_whole = ZSTD_decompress(cells.data(), size, bytes.data(), bytes.size()) == size;
  } else {
    layer.reject(fmt::format("the compression '{}' is unknown", compression));
  }
  if (!is_whole) layer.reject(fmt::format("its data is damaged, or is not of {} tiles", count));
  return cells;
}

}  // namespace

Cells decode_cells(const Element& layer, const Element& chunk, std::size_t count) {
  const auto* text = chunk["data"].get_ptr<const std::string*>();
  if (text != nullptr && layer.text("encoding") == "base64")
    return from_bytes(layer, from_base64(layer, *text), count);
  Cells cells = text != nullptr ? from_csv(layer, *text) : from_list(layer, chunk.list("data"));
  if (cells.size() != count)
    layer.reject(fmt::format("has {} tiles, and its size needs {}", cells.size(), count));
  return cells;
}

}  // namespace patina::tiled
