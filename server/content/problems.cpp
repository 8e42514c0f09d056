#include "server/content/problems.hpp"

#include <algorithm>

#include <fmt/ranges.h>

#include "common/text.hpp"
#include "server/content/character_names.hpp"

namespace patina {

void Problems::add(std::string line) { lines_.push_back(std::move(line)); }

void Problems::add(const Origin& origin, std::string_view path, std::string_view what,
                   std::string_view aside) {
  const std::string place = fmt::format("{}:{}", origin.source->file, origin.line);
  // Every type that extends a faulty one meets the same fault, under a path of its own.
  const std::string_view key = path.substr(path.rfind('.') + 1);
  if (!seen_.insert(fmt::format("{} {} {}", place, key, what)).second) return;
  const std::string fault = fmt::format("{}{}{}", path, path.empty() ? "" : ": ", what);
  add(printable(fmt::format("{}: {}{}", place, explain_confusables(fault), aside)));
}

void Problems::warn(const Origin& origin, std::string_view path, std::string_view what) {
  const std::string place = fmt::format("{}:{}", origin.source->file, origin.line);
  if (warnings_.size() == max_shown || !seen_.insert(fmt::format("{} {}", place, what)).second)
    return;
  const std::string fault = fmt::format("{}: {}", path, what);
  warnings_.push_back(printable(fmt::format("{}: {}", place, explain_confusables(fault))));
}

Result<> Problems::verdict() const {
  if (lines_.empty()) return {};
  const std::size_t shown = std::min(lines_.size(), max_shown);
  std::string text = fmt::format("{}", fmt::join(lines_.data(), lines_.data() + shown, "\n"));
  if (shown < lines_.size()) text += fmt::format("\nand {} more", lines_.size() - shown);
  return tl::unexpected(text);
}

}  // namespace patina
