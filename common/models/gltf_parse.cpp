#include <algorithm>
#include <array>
#include <cstring>

#include "common/bounded_json.hpp"
#include "common/models/gltf.hpp"

namespace patina::gltf {
namespace {

using Json = nlohmann::json;

constexpr std::size_t max_json_values = 2'000'000;
constexpr std::size_t max_buffer_bytes = std::size_t{128} * 1024 * 1024;
constexpr std::size_t max_neighbour_bytes = std::size_t{256} * 1024 * 1024;
constexpr std::size_t chunk_header_bytes = 8;
constexpr std::size_t file_header_bytes = 12;

// A model's own lights are left out, so a file may require them.
constexpr std::array<std::string_view, 5> known_extensions{
    "KHR_lights_punctual", "KHR_materials_emissive_strength", "KHR_materials_unlit",
    "KHR_mesh_quantization", "KHR_texture_transform"};

tl::unexpected<std::string> wrong_version(std::string_view version) {
  return fail("is glTF {}: export it again as glTF 2.0", printable(truncated(version, 16)));
}

std::size_t word_at(std::string_view bytes, std::size_t offset) {
  std::uint32_t word = 0;
  std::memcpy(&word, &bytes[offset], sizeof word);
  return word;
}

Result<std::string_view> json_of_binary(std::string_view bytes) {
  constexpr std::size_t json_start = file_header_bytes + chunk_header_bytes;
  if (bytes.size() < json_start) return fail("is cut short");
  if (word_at(bytes, 4) != 2) return wrong_version(fmt::format("{}.0", word_at(bytes, 4)));
  const std::size_t end = word_at(bytes, 8);
  const std::size_t json_end = json_start + word_at(bytes, file_header_bytes);
  if (end > bytes.size() || json_end > end ||
      (json_end < end && (json_end + chunk_header_bytes > end ||
                          json_end + chunk_header_bytes + word_at(bytes, json_end) > end))) {
    return fail("is cut short");
  }
  return bytes.substr(json_start, json_end - json_start);
}

// Null if there is none.
const Json& member(const Json& table, const char* key) {
  static const Json none;
  return table.contains(key) ? table[key] : none;
}

// What the library would misread, or spend too much on.
Result<> check_outline(std::string_view text) {
  if (trimmed(text).substr(0, 4).find('{') == std::string_view::npos)
    return fail("is not a glTF model, nor a PNG or JPEG picture");
  const auto json = parse_bounded_json(text, max_json_values);
  PATINA_TRY(json);
  const Json& version = member(member(*json, "asset"), "version");
  if (member(*json, "meshes").is_object()) return wrong_version("1.0");
  if (!version.is_string()) return fail("is not a glTF model, nor a PNG or JPEG picture");
  if (!version.get<std::string>().starts_with("2"))
    return wrong_version(version.get<std::string>());
  for (const Json& name : member(*json, "extensionsRequired")) {
    if (name.is_string() && std::ranges::count(known_extensions, name.get<std::string>()) == 0) {
      return fail("needs the glTF extension {}: export it without that",
                  printable(truncated(name.get<std::string>(), 64)));
    }
  }
  double buffer_bytes = 0;
  for (const Json& buffer : member(*json, "buffers")) {
    const Json& length = member(buffer, "byteLength");
    if (!length.is_number() || length.get<double>() < 1) return fail("has an empty buffer");
    buffer_bytes += length.get<double>();
  }
  if (buffer_bytes > max_buffer_bytes)
    return fail("has over {} bytes of buffers", max_buffer_bytes);
  return {};
}

struct Neighbours {
  const FindNeighbour& find;
  std::size_t bytes_read = 0;

  static Neighbours& of(void* pointer) { return *static_cast<Neighbours*>(pointer); }
};

// Later releases of the library also ask for sizes, and refuse a set that lacks any callback.
template <class Callbacks = tinygltf::FsCallbacks>
Callbacks callbacks_for(Neighbours& neighbours) {
  Callbacks callbacks{};
  callbacks.user_data = &neighbours;
  callbacks.FileExists = [](const std::string& path, void* files) {
    return Neighbours::of(files).find(path) != nullptr;
  };
  callbacks.ExpandFilePath = [](const std::string& path, void*) { return path; };
  callbacks.ReadWholeFile = [](std::vector<unsigned char>* contents, std::string*,
                               const std::string& path, void* files) {
    const std::string* file = Neighbours::of(files).find(path);
    if (file == nullptr) return false;
    Neighbours::of(files).bytes_read += file->size();
    if (Neighbours::of(files).bytes_read > max_neighbour_bytes) return false;
    contents->assign(file->begin(), file->end());
    return true;
  };
  callbacks.WriteWholeFile = [](std::string*, const std::string&, const std::vector<unsigned char>&,
                                void*) { return false; };
  if constexpr (requires { callbacks.GetFileSizeInBytes; }) {
    callbacks.GetFileSizeInBytes = [](std::size_t* size, std::string*, const std::string& path,
                                      void* files) {
      const std::string* file = Neighbours::of(files).find(path);
      if (file != nullptr) *size = file->size();
      return file != nullptr;
    };
  }
  return callbacks;
}

// The library does not check a view's bounds, so an image in one is read later.
bool keep_encoded(tinygltf::Image* image, int /*index*/, std::string* /*error*/,
                  std::string* /*warning*/, int /*width*/, int /*height*/,
                  const unsigned char* bytes, int size, void* /*user*/) {
  if (image->bufferView == -1) image->image.assign(bytes, bytes + size);
  return true;
}

}  // namespace

Result<std::shared_ptr<const File>> parse(std::string_view bytes, const FindNeighbour& find) {
  const bool is_binary = bytes.starts_with("glTF");
  PATINA_TRY(is_binary ? json_of_binary(bytes).and_then(check_outline) : check_outline(bytes));
  Neighbours neighbours{find};
  tinygltf::TinyGLTF loader;
  loader.SetFsCallbacks(callbacks_for(neighbours));
  loader.SetImageLoader(keep_encoded, nullptr);
  auto file = std::make_shared<File>();
  std::string error;
  std::string warning;
  const auto size = static_cast<unsigned>(bytes.size());
  const char* text = bytes.data();
  const bool loaded =
      is_binary ? loader.LoadBinaryFromMemory(file.get(), &error, &warning,
                                              reinterpret_cast<const unsigned char*>(text), size)
                : loader.LoadASCIIFromString(file.get(), &error, &warning, text, size, "");
  if (neighbours.bytes_read > max_neighbour_bytes)
    return fail("names over {} bytes of other files", max_neighbour_bytes);
  if (!loaded)
    return fail("is damaged: {}", truncated(printable(error.substr(0, error.find('\n'))), 200));
  return file;
}

}  // namespace patina::gltf
