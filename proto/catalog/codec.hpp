// What the files that encode and decode the catalog share.
#pragma once

#include <cmath>
#include <string>
#include <string_view>

#include "catalog.pb.h"
#include "proto/catalog.hpp"

namespace patina {

template <class T>
using Repeated = google::protobuf::RepeatedPtrField<T>;

// Reads on past a bad value and remembers the first, which keeps each field to one line.
class CatalogChecks {
 public:
  explicit CatalogChecks(const pb::Catalog& whole) : whole_(whole) {}

  [[nodiscard]] const pb::Catalog& whole() const { return whole_; }
  [[nodiscard]] const std::string& problem() const { return problem_; }

  void require(bool holds, std::string_view problem) {
    if (!holds && problem_.empty()) problem_ = problem;
  }

  std::uint32_t below(std::uint32_t value, int limit, std::string_view problem) {
    require(value < static_cast<std::uint32_t>(limit), problem);
    return value;
  }

  template <class Enum>
  Enum choice(int value, Enum last) {
    require(value >= 0 && value <= raw(last), "an unknown choice");
    return static_cast<Enum>(value);
  }

  int count(std::uint32_t value, std::uint32_t least) {
    require(value >= least, "a size out of range");
    return static_cast<int>(below(value, 1 << 16, "a size out of range"));
  }

  float number(float value) {
    require(std::abs(value) <= 1e6F, "a number out of range");
    return value;
  }

  template <class Number>
  Number up_to(Number value, double limit) {
    require(value >= 0 && value <= limit, "a number out of range");
    return value;
  }

  double finite(double value) {
    require(std::isfinite(value), "a number out of range");
    return value;
  }

  Key key(std::uint32_t value) { return static_cast<Key>(below(value, 1 << 16, "a bad key")); }
  AssetId asset(std::uint32_t value) {
    return AssetId{below(value, whole_.assets_size(), "a bad asset")};
  }
  SoundId sound_id(std::uint32_t value) {
    return SoundId{below(value, whole_.sounds_size(), "a bad sound")};
  }
  ModelId model_id(std::uint32_t value) {
    return ModelId{below(value, whole_.models_size(), "a bad model")};
  }
  Vec3 vector(const pb::Vec3& v) { return {number(v.x()), number(v.y()), number(v.z())}; }
  Gate gate(const pb::Gate& range) {
    return {key(range.key()), finite(range.min()), finite(range.max())};
  }
  View view(const Repeated<pb::Piece>& pieces);

 private:
  const pb::Catalog& whole_;
  std::string problem_;
};

void pack(Vec3 vector, pb::Vec3& message);
void pack(const Gate& gate, pb::Gate& message);
void pack(const View& view, Repeated<pb::Piece>& messages);
void pack(const PointLight& light, pb::PointLight& message);
void pack(const Model& model, pb::Model& message);
void pack(const Mood& mood, pb::Mood& message);
void pack(const Scenery& scenery, pb::Scenery& message);

PointLight unpack(CatalogChecks& checks, const pb::PointLight& message);
Model unpack(CatalogChecks& checks, const pb::Model& message);
Mood unpack(CatalogChecks& checks, const pb::Mood& message);
Scenery unpack(CatalogChecks& checks, const pb::Scenery& message);

}  // namespace patina
