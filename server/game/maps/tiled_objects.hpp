// Turns the objects of a map from Tiled into spawns, starts, zones and decoration.
#pragma once

#include <optional>
#include <string>

#include "server/content/content.hpp"
#include "server/content/tiled/tiled_map.hpp"
#include "server/game/maps/layout.hpp"

namespace patina {

class TiledObjects {
 public:
  // The layout has its tiles, and names are looked up from `pack`. All outlive this.
  TiledObjects(const Content& content, const std::string& pack, Layout& layout)
      : content_(content), pack_(pack), layout_(layout) {}

  // Its `floor` property is already taken out. One without a class is the `picture`, if it has one.
  Result<> add(tiled::Object object, int floor, std::optional<TileLayer> picture);

 private:
  Result<> add_areas(tiled::Object& object, int floor, bool is_zone);
  Result<> add_spawn(tiled::Object& object, int floor, TypeId type);
  Result<> add_decoration(tiled::Object& object, int floor, Decoration decoration);
  Result<> add_by_class(tiled::Object& object, int floor, std::optional<TileLayer> picture);

  const Content& content_;
  const std::string& pack_;
  Layout& layout_;
  std::size_t area_objects_ = 0;
};

// These take the property out, and give nothing if it is not there. A number may be written as
// text.
Result<std::optional<double>> take_number(tiled::Properties& properties, const char* name,
                                          Range range);
Result<std::optional<std::string>> take_text(tiled::Properties& properties, const char* name);
Result<std::optional<MoodId>> take_mood(tiled::Properties& properties, const Content& content,
                                        const std::string& pack);

}  // namespace patina
