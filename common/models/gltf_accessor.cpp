#include <algorithm>
#include <cstring>
#include <ranges>

#include "common/models/gltf.hpp"

namespace patina::gltf {
namespace {

// 0 for a type that glTF does not have.
std::size_t size_of(int type) {
  const int bytes = tinygltf::GetComponentSizeInBytes(static_cast<std::uint32_t>(type));
  return bytes > 0 && bytes <= 4 ? static_cast<std::size_t>(bytes) : 0;
}

double largest_of(int type) {
  const bool is_signed =
      type == TINYGLTF_COMPONENT_TYPE_BYTE || type == TINYGLTF_COMPONENT_TYPE_SHORT;
  return std::ldexp(1.0, static_cast<int>(8 * size_of(type)) - (is_signed ? 1 : 0)) - 1;
}

template <class Number>
double load(const char* bytes) {
  Number number{};
  std::memcpy(&number, bytes, sizeof number);
  return static_cast<double>(number);
}

}  // namespace

Result<std::string_view> bytes_of_view(const File& file, int view) {
  const auto* range = element(file.bufferViews, view);
  const auto* buffer = range != nullptr ? element(file.buffers, range->buffer) : nullptr;
  if (buffer == nullptr || range->byteOffset > buffer->data.size() ||
      range->byteLength > buffer->data.size() - range->byteOffset) {
    return fail("has a buffer view, number {}, that is missing or goes beyond its buffer", view);
  }
  return std::string_view(reinterpret_cast<const char*>(buffer->data.data()) + range->byteOffset,
                          range->byteLength);
}

double Accessor::Run::read(std::size_t element, std::size_t component) const {
  if (bytes.empty()) return 0;
  const char* at = &bytes[element * stride + component * size_of(type)];
  switch (type) {
    case TINYGLTF_COMPONENT_TYPE_BYTE:
      return load<std::int8_t>(at);
    case TINYGLTF_COMPONENT_TYPE_UNSIGNED_BYTE:
      return load<std::uint8_t>(at);
    case TINYGLTF_COMPONENT_TYPE_SHORT:
      return load<std::int16_t>(at);
    case TINYGLTF_COMPONENT_TYPE_UNSIGNED_SHORT:
      return load<std::uint16_t>(at);
    case TINYGLTF_COMPONENT_TYPE_FLOAT:
      return usable(load<float>(at));
    default:
      return load<std::uint32_t>(at);
  }
}

Result<Accessor::Run> Accessor::run_of(const File& file, int view, std::size_t offset, int type,
                                       std::size_t components, std::size_t count) {
  const auto bytes = bytes_of_view(file, view);
  PATINA_TRY(bytes);
  const std::size_t width = components * size_of(type);
  const std::size_t stride = std::max(element(file.bufferViews, view)->byteStride, width);
  if (width == 0 || count == 0 || offset > bytes->size() || width > bytes->size() - offset ||
      count - 1 > (bytes->size() - offset - width) / stride) {
    return fail("has an accessor that goes beyond its buffer view, number {}", view);
  }
  return Run{bytes->substr(offset), stride, type};
}

Result<Accessor> Accessor::open(const File& file, int index, std::size_t least, std::size_t most) {
  const auto* from = element(file.accessors, index);
  Accessor accessor;
  if (from != nullptr) {
    accessor.components_ = static_cast<std::size_t>(
        tinygltf::GetNumComponentsInType(static_cast<std::uint32_t>(from->type)));
  }
  if (from == nullptr || accessor.components_ < least || accessor.components_ > most ||
      size_of(from->componentType) == 0 || from->count == 0) {
    return fail("has an accessor, number {}, that is missing, empty or of the wrong kind", index);
  }
  accessor.count_ = from->count;
  if (from->normalized && from->componentType != TINYGLTF_COMPONENT_TYPE_FLOAT)
    accessor.divisor_ = largest_of(from->componentType);
  if (from->bufferView >= 0) {
    const auto dense = run_of(file, from->bufferView, from->byteOffset, from->componentType,
                              accessor.components_, from->count);
    PATINA_TRY(dense);
    accessor.dense_ = *dense;
  }
  if (!from->sparse.isSparse) return accessor;

  const auto& [indices, values] = std::pair{from->sparse.indices, from->sparse.values};
  accessor.sparse_count_ = static_cast<std::size_t>(from->sparse.count);
  const auto which = run_of(file, indices.bufferView, static_cast<std::size_t>(indices.byteOffset),
                            indices.componentType, 1, accessor.sparse_count_);
  PATINA_TRY(which);
  const auto what = run_of(file, values.bufferView, static_cast<std::size_t>(values.byteOffset),
                           from->componentType, accessor.components_, accessor.sparse_count_);
  PATINA_TRY(what);
  accessor.sparse_indices_ = *which;
  accessor.sparse_values_ = *what;
  return accessor;
}

double Accessor::component(std::size_t element, std::size_t component) const {
  const auto wanted = static_cast<double>(element);
  const auto entries =
      std::views::iota(std::uint32_t{0}, static_cast<std::uint32_t>(sparse_count_));
  const auto entry = std::ranges::partition_point(
      entries, [&](std::uint32_t other) { return sparse_indices_.read(other, 0) < wanted; });
  const double number = entry != entries.end() && sparse_indices_.read(*entry, 0) == wanted
                            ? sparse_values_.read(*entry, component)
                            : dense_.read(element, component);
  return divisor_ > 0 ? std::max(number / divisor_, -1.0) : number;
}

glm::vec4 Accessor::at(std::size_t element, glm::vec4 fallback) const {
  for (int part = 0; part < std::min(static_cast<int>(components_), 4); ++part)
    fallback[part] = static_cast<float>(component(element, static_cast<std::size_t>(part)));
  return fallback;
}

}  // namespace patina::gltf
