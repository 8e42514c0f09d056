#include <algorithm>
#include <array>
#include <sstream>

#include <pugixml.hpp>

#include "server/content/tiled/document.hpp"

namespace patina::tiled {
namespace {

constexpr int max_depth = 64;
constexpr std::size_t max_elements = 500'000;

// Every other attribute is a number, or is not read.
constexpr std::array<std::string_view, 10> text_attributes{
    "class",       "compression", "encoding", "name",  "objectalignment",
    "orientation", "source",      "template", "trans", "type"};

Json number_or_text(std::string_view text) {
  const bool may_be_number =
      !text.empty() && text.find_first_not_of("0123456789+-.eE") == std::string_view::npos;
  Json number = may_be_number ? Json::parse(text, nullptr, false) : Json();
  return number.is_number() ? number : Json(text);
}

class Converter {
 public:
  explicit Converter(std::string_view text) {
    for (std::size_t at = 0; (at = text.find('\n', at)) != std::string_view::npos; ++at)
      line_ends_.push_back(static_cast<std::ptrdiff_t>(at));
  }

  [[nodiscard]] std::ptrdiff_t line_at(std::ptrdiff_t offset) const {
    return std::ranges::lower_bound(line_ends_, offset) - line_ends_.begin() + 1;
  }

  Json convert(pugi::xml_node node, int depth) {
    count(node, depth);
    Json table = attributes_of(node);
    const bool is_template = std::string_view(node.name()) == "template";
    for (const pugi::xml_node child : node.children()) {
      const std::string name = child.name();
      if (name == "properties") {
        table["properties"] = properties_of(child, depth + 1);
      } else if (name == "image") {
        add_image(child, table);
      } else if (name == "tileoffset") {
        table[name] = attributes_of(child);
      } else if (name == "data") {
        add_data(child, table);
      } else if (name == "polygon" || name == "polyline") {
        table[name] = points_of(child);
      } else if (name == "point" || name == "ellipse" || name == "text") {
        table[name] = true;
      } else if (name == "tileset" || name == "object" || name == "tile") {
        is_template ? void(table[name] = convert(child, depth + 1))
                    : append(table[name + "s"], convert(child, depth + 1));
      } else if (name == "layer" || name == "objectgroup" || name == "group" ||
                 name == "imagelayer") {
        Json layer = convert(child, depth + 1);
        layer["type"] = name == "layer" ? "tilelayer" : name;
        append(table["layers"], std::move(layer));
      }
    }
    return table;
  }

 private:
  void count(pugi::xml_node node, int depth) {
    if (++elements_ <= max_elements && depth <= max_depth) return;
    throw Fault(fmt::format("{}: the file has over {} elements, or is nested over {} deep",
                            line_at(node.offset_debug()), max_elements, max_depth));
  }

  static void append(Json& list, Json entry) {
    if (!list.is_array()) list = Json::array();
    list.push_back(std::move(entry));
  }

  [[nodiscard]] Json attributes_of(pugi::xml_node node) const {
    Json table = Json::object();
    for (const pugi::xml_attribute attribute : node.attributes()) {
      const bool is_text = std::ranges::count(text_attributes, attribute.name()) > 0;
      table[attribute.name()] =
          is_text ? Json(attribute.value()) : number_or_text(attribute.value());
    }
    table["line"] = line_at(node.offset_debug());
    return table;
  }

  Json value_of(pugi::xml_node property, int depth) {
    count(property, depth);
    const std::string_view type = property.attribute("type").value();
    const pugi::xml_attribute given = property.attribute("value");
    const std::string_view text = !given.empty() ? given.value() : property.child_value();
    if (type == "bool") return text == "true";
    if (type == "int" || type == "float" || type == "object") return number_or_text(text);
    if (type != "class") return text;
    Json members = Json::object();
    for (const pugi::xml_node member : property.child("properties").children("property"))
      members[member.attribute("name").value()] = value_of(member, depth + 1);
    return members;
  }

  Json properties_of(pugi::xml_node node, int depth) {
    Json list = Json::array();
    for (const pugi::xml_node property : node.children("property")) {
      list.push_back({{"name", property.attribute("name").value()},
                      {"type", property.attribute("type").value()},
                      {"value", value_of(property, depth)}});
    }
    return list;
  }

  void add_image(pugi::xml_node node, Json& table) const {
    const Json image = attributes_of(node);
    for (const auto& [from, to] :
         {std::pair{"source", "image"}, {"width", "imagewidth"}, {"height", "imageheight"}}) {
      if (image.contains(from)) table[to] = image[from];
    }
    const std::string color = node.attribute("trans").value();
    if (!color.empty()) table["transparentcolor"] = color.starts_with('#') ? color : "#" + color;
  }

  // Without an encoding, each tile is an element.
  static Json cells_of(pugi::xml_node node) {
    if (node.child("tile").empty()) return node.child_value();
    Json cells = Json::array();
    for (const pugi::xml_node tile : node.children("tile"))
      cells.push_back(tile.attribute("gid").as_uint());
    return cells;
  }

  void add_data(pugi::xml_node node, Json& layer) {
    for (const char* key : {"encoding", "compression"}) layer[key] = node.attribute(key).value();
    layer["data"] = cells_of(node);
    for (const pugi::xml_node child : node.children("chunk")) {
      count(child, 0);
      Json chunk = attributes_of(child);
      chunk["data"] = cells_of(child);
      append(layer["chunks"], std::move(chunk));
    }
  }

  Json points_of(pugi::xml_node node) {
    Json points = Json::array();
    std::istringstream pairs(node.attribute("points").value());
    for (std::string pair; pairs >> pair;) {
      count(node, 0);
      const std::size_t comma = pair.find(',');
      points.push_back({{"x", number_or_text(pair.substr(0, comma))},
                        {"y", number_or_text(pair.substr(comma + 1))}});
    }
    return points;
  }

  std::vector<std::ptrdiff_t> line_ends_;
  std::size_t elements_ = 0;
};

}  // namespace

Result<Json> json_from_xml(std::string_view text) {
  Converter converter(text);
  pugi::xml_document document;
  const pugi::xml_parse_result parsed =
      document.load_buffer(text.data(), text.size(), pugi::parse_default, pugi::encoding_utf8);
  if (parsed.status != pugi::status_ok)
    return fail("{}: the file is not XML: {}", converter.line_at(parsed.offset),
                parsed.description());
  try {
    return converter.convert(document.document_element(), 0);
  } catch (const Fault& fault) {
    return tl::unexpected(fault.what());
  }
}

}  // namespace patina::tiled
