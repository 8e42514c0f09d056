// What the parts of the Tiled reader share. A file in XML is first put in the form of one in JSON.
#pragma once

#include <cstdint>
#include <stdexcept>
#include <string>
#include <vector>

#include <nlohmann/json.hpp>

#include "server/content/tiled/tiled_map.hpp"

namespace patina::tiled {

using Json = nlohmann::json;

// Ends the reading. It never leaves `read_map`.
class Fault : public std::runtime_error {
 public:
  using runtime_error::runtime_error;
};

// A table in a file, with where it is for errors.
class Element {
 public:
  // `path` is the file's, from the pack's folder.
  Element(const Json& json, std::string file, std::string path, std::string context = "");

  // A table inside it, which errors call `context`.
  [[nodiscard]] Element inner(const Json& json, const std::string& context) const;
  [[nodiscard]] std::string where() const;
  [[noreturn]] void reject(std::string_view why) const;

  [[nodiscard]] bool has(const char* key) const { return json_->contains(key); }
  // Null if there is none.
  [[nodiscard]] const Json& operator[](const char* key) const;
  [[nodiscard]] const Json& list(const char* key) const;
  [[nodiscard]] std::string text(const char* key, const std::string& fallback = "") const;
  [[nodiscard]] double number(const char* key, double fallback = 0) const;
  [[nodiscard]] int whole(const char* key, int min, int max, int fallback = 0) const;
  [[nodiscard]] bool flag(const char* key) const;
  // The file that the text names, from the pack's folder.
  [[nodiscard]] std::string path(const char* key) const;
  // Tiled has called it both "class" and "type". In a layer, the latter means something else.
  [[nodiscard]] std::string class_name() const { return text("class", text("type")); }
  // Gives how many it has read, which counts those that repeat a name.
  std::size_t add_properties_to(Properties& properties) const;

 private:
  const Json* json_;
  std::string file_;
  std::string path_;
  std::string context_;
};

// Reads and parses each file once.
class Documents {
 public:
  explicit Documents(const ReadFile& read_file) : read_file_(read_file) {}

  Element add(const File& file, const std::string& path);
  // The one that `from` names under that key.
  Element named_by(const Element& from, const char* key);

 private:
  struct Document {
    std::string name;
    Json json;
  };

  const ReadFile& read_file_;
  std::map<std::string, Document> by_path_;
};

// Each table gets its line under "line". The error starts with that, and a colon.
Result<Json> json_from_xml(std::string_view text);

// The tile numbers of a layer or a chunk, in the layer's encoding.
std::vector<std::uint32_t> decode_cells(const Element& layer, const Element& chunk,
                                        std::size_t count);

}  // namespace patina::tiled
