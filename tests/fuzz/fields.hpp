// The fields of a protobuf message, read without its schema. A binary input is such a message, with
// a field for each thing that happens, so that one mutator reaches into every layer of it.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace patina::fuzz {

struct WireField {
  enum class Kind : std::uint8_t { varint = 0, fixed64 = 1, bytes = 2, fixed32 = 5 };

  std::uint64_t number = 0;
  Kind kind = Kind::bytes;
  std::string bytes{};      // Of all but a varint.
  std::uint64_t value = 0;  // Of a varint.
};

inline std::optional<std::uint64_t> take_varint(std::string_view& bytes) {
  std::uint64_t value = 0;
  for (unsigned shift = 0; shift < 64 && !bytes.empty(); shift += 7) {
    const auto byte = static_cast<std::uint8_t>(bytes.front());
    bytes.remove_prefix(1);
    value |= std::uint64_t{byte & 0x7FU} << shift;
    if (byte < 0x80) return value;
  }
  return std::nullopt;
}

inline std::string varint(std::uint64_t value) {
  std::string bytes;
  for (; value >= 0x80; value >>= 7U) bytes += static_cast<char>(value | 0x80U);
  return bytes + static_cast<char>(value);
}

// As many as are whole. What follows them stays in `bytes`.
inline std::vector<WireField> take_fields(std::string_view& bytes) {
  using Kind = WireField::Kind;
  std::vector<WireField> fields;
  for (std::string_view rest = bytes;; bytes = rest) {
    const std::uint64_t tag = take_varint(rest).value_or(0);
    WireField field{tag / 8, static_cast<WireField::Kind>(tag % 8)};
    std::optional<std::uint64_t> word;
    if (field.kind == Kind::varint || field.kind == Kind::bytes) word = take_varint(rest);
    if (field.kind == Kind::fixed32 || field.kind == Kind::fixed64)
      word = field.kind == Kind::fixed32 ? 4 : 8;
    if (field.number == 0 || !word || (field.kind != Kind::varint && *word > rest.size()))
      return fields;
    if (field.kind == Kind::varint) {
      field.value = *word;
    } else {
      field.bytes = rest.substr(0, *word);
      rest.remove_prefix(*word);
    }
    fields.push_back(std::move(field));
  }
}

inline std::string written(const WireField& field) {
  const std::string tag = varint(field.number * 8 + static_cast<std::uint64_t>(field.kind));
  if (field.kind == WireField::Kind::varint) return tag + varint(field.value);
  return tag + (field.kind == WireField::Kind::bytes ? varint(field.bytes.size()) : "") +
         field.bytes;
}

// For seeds. `Step` is a target's enum of what may happen.
template <class Step>
std::string step(Step what, std::string_view bytes) {
  return written({static_cast<std::uint64_t>(what), WireField::Kind::bytes, std::string(bytes)});
}

template <class Step>
std::string step(Step what, std::uint64_t value) {
  return written({static_cast<std::uint64_t>(what), WireField::Kind::varint, {}, value});
}

}  // namespace patina::fuzz
