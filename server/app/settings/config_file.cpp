#include "server/app/settings/config_file.hpp"

#include <cerrno>
#include <fstream>
#include <map>
#include <set>
#include <sstream>
#include <system_error>

#include <toml++/toml.h>

#include "common/os/whole_file.hpp"
#include "common/text.hpp"
#include "server/content/character_names.hpp"
#include "server/content/deep_keys.hpp"

namespace patina {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t max_config_bytes = std::size_t{1024} * 1024;
constexpr int max_key_dots = 8;

Result<toml::table> parse(const fs::path& file, const std::string& shown) {
  std::string text(max_config_bytes + 1, '\0');
  std::ifstream stream(file, std::ios::binary);
  stream.read(text.data(), std::ssize(text));
  if (!stream.is_open() || stream.bad()) {
    return fail("cannot read the config file {}: {}", shown,
                std::generic_category().message(errno));
  }
  text.resize(static_cast<std::size_t>(stream.gcount()));
  if (text.size() > max_config_bytes) return fail("{} is over {} bytes", shown, max_config_bytes);
  const auto utf8 = as_utf8(std::move(text));
  if (!utf8) return fail("{}:1: the file {}", shown, utf8.error());
  if (const auto line = line_of_deep_key(*utf8, max_key_dots))
    return fail("{}:{}: a key has over {} dots", shown, *line, max_key_dots);
  try {
    return toml::parse(*utf8);
  } catch (const toml::parse_error& error) {
    const auto [line, column] = error.source().begin;
    return fail("{}:{}: {}", shown, line,
                printable(explain_source_line(error.description(), *utf8, line, column)));
  }
}

// As it would be typed after a flag, so that one check serves every source.
std::string as_typed(const toml::node& node) {
  if (const auto* text = node.as_string()) return text->get();
  if (const auto* number = node.as_integer()) return std::to_string(number->get());
  std::ostringstream printed;
  node.visit([&](const auto& value) { printed << value; });
  return printed.str();
}

// A pack's folder is relative to the file that names it, wherever the server is started.
std::string beside(const fs::path& file, const std::string& pack) {
  const fs::path folder = file.parent_path() / pack;
  std::error_code ignored;
  const bool is_folder =
      pack.find('/') != std::string::npos || fs::exists(folder / "pack.toml", ignored);
  return is_folder && !pack.empty() ? folder.string() : pack;
}

std::vector<std::string> values_of(const toml::node& node) {
  const toml::array* list = node.as_array();
  if (list == nullptr) return {as_typed(node)};
  std::vector<std::string> values;
  for (const toml::node& element : *list) values.push_back(as_typed(element));
  return values;
}

}  // namespace

Result<> apply_config_file(std::span<const Setting> table, const fs::path& file) {
  const std::string shown = printable(file.string());
  const auto keys = parse(file, shown);
  PATINA_TRY(keys);

  std::map<toml::source_index, std::string> faults;
  std::set<const Setting*> seen;
  for (const auto& [key, node] : *keys) {
    const toml::source_index line = key.source().begin.line;
    Assignment assignment{std::string(key.str()), values_of(node),
                          fmt::format("{}:{}: '{}'", shown, line, printable(key.str()))};
    const Setting* setting = find_setting(table, key.str());
    if (setting != nullptr && setting->field.kind == Setting::Kind::packs) {
      for (std::string& pack : assignment.values) pack = beside(file, pack);
    }
    if (setting != nullptr && setting->field.kind == Setting::Kind::path) {
      for (std::string& path : assignment.values) {
        if (!path.empty()) path = file.parent_path() / path;
      }
    }
    if (node.is_table()) {
      faults[line] = assignment.source + " is a table, but settings stand at the top of the file";
    } else if (setting != nullptr && !seen.insert(setting).second) {
      faults[line] = assignment.source + " is also set under another spelling";
    } else if (const Result<> assigned = assign(table, assignment); !assigned) {
      faults[line] = assigned.error();
    }
  }
  if (faults.empty()) return {};
  std::string report;
  for (const auto& [line, fault] : faults) report += (report.empty() ? "" : "\n") + fault;
  return tl::unexpected(report);
}

}  // namespace patina
