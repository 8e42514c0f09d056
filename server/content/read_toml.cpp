#include <algorithm>

#include <toml++/toml.h>

#include "common/text.hpp"
#include "server/content/character_names.hpp"
#include "server/content/deep_keys.hpp"
#include "server/content/files.hpp"
#include "server/content/node.hpp"

namespace patina {
namespace {

Result<Node> convert(const toml::node& from, const std::shared_ptr<const Source>& source,
                     int depth) {
  Node node{.value = Node::Table{},
            .origin = {source, std::max<std::size_t>(from.source().begin.line, 1)}};
  if (depth > max_content_depth) {
    return fail("{}:{}: values are nested over {} deep", source->file, node.origin.line,
                max_content_depth);
  }
  if (const auto* table = from.as_table()) {
    for (const auto& [key, value] : *table) {
      auto member = convert(value, source, depth + 1);
      PATINA_TRY(member);
      std::get<Node::Table>(node.value).push_back({std::string(key.str()), std::move(*member)});
    }
  } else if (const auto* array = from.as_array()) {
    auto& list = node.value.emplace<Node::List>();
    for (const toml::node& value : *array) {
      auto element = convert(value, source, depth + 1);
      PATINA_TRY(element);
      list.push_back(std::move(*element));
    }
  } else if (const auto* flag = from.as_boolean()) {
    node.value = flag->get();
  } else if (const auto* whole = from.as_integer()) {
    node.value = whole->get();
  } else if (const auto* real = from.as_floating_point()) {
    node.value = real->get();
  } else if (const auto* text = from.as_string()) {
    node.value = text->get();
  } else {
    return fail("{}:{}: content has no dates or times", source->file, node.origin.line);
  }
  return node;
}

}  // namespace

Result<Node> read_toml(const std::filesystem::path& file, const std::string& pack) {
  const auto source = std::make_shared<const Source>(Source{printable(file.string()), pack});
  const auto text = read_text(file);
  if (!text) return fail("{}:1: the file {}", source->file, text.error());
  if (const auto line = line_of_deep_key(*text, max_content_depth))
    return fail("{}:{}: values are nested over {} deep", source->file, *line, max_content_depth);
  try {
    return convert(toml::parse(*text), source, 0);
  } catch (const toml::parse_error& error) {
    const auto [line, column] = error.source().begin;
    return fail("{}:{}: {}", source->file, line,
                printable(explain_source_line(error.description(), *text, line, column)));
  }
}

}  // namespace patina
