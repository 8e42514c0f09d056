#include "server/content/tiled/document.hpp"

#include <algorithm>
#include <cmath>
#include <filesystem>

#include "common/bounded_json.hpp"
#include "common/text.hpp"

namespace patina::tiled {
namespace {

constexpr std::size_t max_json_values = 8'000'000;
constexpr std::size_t max_text_bytes = 1024;
constexpr double max_number = 1e10;

// Gives how many values that was.
std::size_t add_property(const Element& owner, const std::string& name, const Json& value,
                         Properties& properties) {
  if (name.size() > max_text_bytes ||
      (value.is_string() && value.get_ref<const std::string&>().size() > max_text_bytes)) {
    owner.reject(fmt::format("a property is over {} bytes", max_text_bytes));
  }
  if (value.is_boolean()) properties[name] = value.get<bool>();
  if (value.is_number_integer()) properties[name] = value.get<std::int64_t>();
  if (value.is_number_float()) properties[name] = value.get<double>();
  if (value.is_string()) properties[name] = value.get<std::string>();
  if (properties.size() > Map::max_properties)
    owner.reject(fmt::format("has over {} properties", Map::max_properties));
  std::size_t count = 1;
  if (!value.is_object()) return count;
  for (const auto& [member, inner] : value.items())
    count += add_property(owner, fmt::format("{}.{}", name, member), inner, properties);
  return count;
}

}  // namespace

Element::Element(const Json& json, std::string file, std::string path, std::string context)
    : json_(&json), file_(std::move(file)), path_(std::move(path)), context_(std::move(context)) {
  if (!json.is_object()) reject("is not as Tiled writes it");
}

Element Element::inner(const Json& json, const std::string& context) const {
  return {json, file_, path_, context.empty() ? context_ : context};
}

std::string Element::where() const {
  const Json& line = (*this)["line"];
  return printable(fmt::format("{}:{}{}{}", file_, line.is_number_integer() ? line.get<int>() : 1,
                               context_.empty() ? "" : ": ", context_));
}

void Element::reject(std::string_view why) const {
  throw Fault(fmt::format("{}: {}", where(), printable(why)));
}

const Json& Element::operator[](const char* key) const {
  static const Json none;
  return has(key) ? (*json_)[key] : none;
}

const Json& Element::list(const char* key) const {
  if (has(key) && !(*this)[key].is_array()) reject(fmt::format("'{}' must be a list", key));
  return (*this)[key];
}

std::string Element::text(const char* key, const std::string& fallback) const {
  if (!has(key)) return fallback;
  const auto* value = (*this)[key].get_ptr<const std::string*>();
  if (value == nullptr || value->size() > max_text_bytes)
    reject(fmt::format("'{}' must be a text of up to {} bytes", key, max_text_bytes));
  return *value;
}

double Element::number(const char* key, double fallback) const {
  if (!has(key)) return fallback;
  const Json& value = (*this)[key];
  if (const bool fits = value.is_number() && std::abs(value.get<double>()) <= max_number; !fits)
    reject(fmt::format("'{}' must be a number", key));
  return value.get<double>();
}

int Element::whole(const char* key, int min, int max, int fallback) const {
  const double value = number(key, fallback);
  if (value < min || value > max || value != std::floor(value))
    reject(fmt::format("'{}' must be a whole number from {} to {}", key, min, max));
  return static_cast<int>(value);
}

bool Element::flag(const char* key) const { return (*this)[key] == true || (*this)[key] == 1; }

std::string Element::path(const char* key) const {
  std::string typed = text(key);
  std::ranges::replace(typed, '\\', '/');
  return (std::filesystem::path(path_).parent_path() / typed).lexically_normal().string();
}

std::size_t Element::add_properties_to(Properties& properties) const {
  std::size_t count = 0;
  for (const Json& entry : list("properties")) {
    const Element property = inner(entry, "");
    const std::string name(trimmed(property.text("name")));
    if (property.text("type") != "color") {
      count += add_property(*this, name, property["value"], properties);
    } else if (const std::string color = property.text("value"); color.size() >= 7) {
      count += add_property(*this, name, "#" + color.substr(color.size() - 6), properties);
    } else {
      ++count;
    }
  }
  return count;
}

Element Documents::add(const File& file, const std::string& path) {
  const bool is_xml = trimmed(file.text).starts_with('<');
  auto json = is_xml ? json_from_xml(file.text) : parse_bounded_json(file.text, max_json_values);
  if (!json)
    throw Fault(
        fmt::format(fmt::runtime(is_xml ? "{}:{}" : "{}:1: the file {}"), file.name, json.error()));
  const Document& added = by_path_[path] = {file.name, std::move(*json)};
  return {added.json, added.name, path};
}

Element Documents::named_by(const Element& from, const char* key) {
  const std::string path = from.path(key);
  if (const auto known = by_path_.find(path); known != by_path_.end())
    return {known->second.json, known->second.name, path};
  if (by_path_.size() == Map::max_files)
    from.reject(fmt::format("a map may name {} files", Map::max_files));
  const auto file = read_file_(path);
  if (!file) from.reject(file.error());
  return add(*file, path);
}

}  // namespace patina::tiled
