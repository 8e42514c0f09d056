#include "server/game/names/name_policy.hpp"

#include <algorithm>
#include <array>

#include "common/text.hpp"
#include "server/game/names/names.hpp"
#include "server/game/names/unicode.hpp"

namespace patina {
namespace {

// What the console reads in the place of a name.
constexpr std::array<std::string_view, 2> subjects{"world", "null"};
// The other words of the console and of Lua that stand for values, and the server's own voice.
constexpr std::array<std::string_view, 10> other_keywords{
    "as", "on", "off", "true", "false", "nil", "server", "console", "admin", "system"};
constexpr std::string_view punctuation = " !#$%&'()*+,-./;=?@[\\]^_`{|}~";

constexpr std::size_t key_digits = 64;
constexpr std::size_t min_key_prefix_digits = 8;

bool is_hex(std::string_view text) {
  return text.find_first_not_of("0123456789abcdef") == std::string_view::npos;
}

// A word that happens to have only those letters is no key.
bool seems_a_key(std::string_view name) {
  const std::string text = folded(name);
  const bool has_digit = text.find_first_of("0123456789") != std::string::npos;
  return is_hex(text) &&
         (text.size() == key_digits || (has_digit && text.size() >= min_key_prefix_digits));
}

bool seems_a_keyword(std::string_view name) {
  static const std::set<std::string> keywords = [] {
    std::set<std::string> shapes;
    for (const std::string_view word : subjects) shapes.insert(skeletons(word).front());
    for (const std::string_view word : other_keywords) shapes.insert(skeletons(word).front());
    return shapes;
  }();
  // "[server]" speaks with the same voice.
  name.remove_prefix(std::min(name.find_first_not_of(punctuation), name.size()));
  name = name.substr(0, name.find_last_not_of(punctuation) + 1);
  return std::ranges::any_of(skeletons(name),
                             [](const std::string& shape) { return keywords.contains(shape); });
}

Result<> check_not_reserved(std::string_view name) {
  if (seems_a_keyword(name)) return fail("the name '{}' would look like a keyword", name);
  if (seems_a_number(name)) return fail("the name '{}' would look like an id", name);
  if (seems_a_key(name)) return fail("the name '{}' would look like a key", name);
  return {};
}

Result<> check_visible(std::string_view name) {
  if (!has_base_character(name)) return fail("the name is blank");
  if (without_invisibles(name) == name) return {};
  return fail("the name has an invisible character, or a space that is not one between two words");
}

std::string in_quotes(std::string_view text) {
  std::string word = "\"";
  for (const char byte : text)
    word += std::string(byte == '"' || byte == '\\' ? 1 : 0, '\\') + byte;
  return word + '"';
}

}  // namespace

Result<> check_player_name(std::string_view name) {
  PATINA_TRY(check_name(name));
  if (!has_base_character(name)) return fail("the name is blank");
  if (seems_to_hold(name, "<>:"))
    return fail("the name holds '<', '>' or ':', or a sign like them, which mark speakers in chat");
  // On the console, it would mean the name between the quotes.
  if (folded(name).starts_with('"')) return fail("the name starts with a double quote");
  return {};
}

bool NameChooser::is_taken(std::string_view name) const {
  return find_look_alike(world_, name) != EntityId::none ||
         std::ranges::any_of(skeletons(name),
                             [this](const std::string& shape) { return chosen_.contains(shape); });
}

std::string choose_name(std::string_view wanted,
                        const std::function<bool(std::string_view)>& is_taken) {
  std::string stem = composed(without_invisibles(wanted));
  // Even with a number after it, it would start like the key.
  const bool is_cut = seems_a_key(stem);
  stem = trimmed(truncated(stem, is_cut ? min_key_prefix_digits - 1 : max_name_bytes));
  return first_free_name(
      stem, [&](std::string_view tried) { return !check_not_reserved(tried) || is_taken(tried); });
}

std::string NameChooser::choose(std::string_view wanted) {
  std::string name = choose_name(wanted, std::bind_front(&NameChooser::is_taken, this));
  for (std::string& shape : skeletons(name)) chosen_.insert(std::move(shape));
  return name;
}

Result<> check_unmistakable(const World& world, std::string_view name) {
  PATINA_TRY(check_player_name(name));
  PATINA_TRY(check_visible(name));
  PATINA_TRY(check_not_reserved(name));
  const EntityId other = find_look_alike(world, name);
  if (other == EntityId::none) return {};
  return fail("the name '{}' would look like '{}', which is taken by {}", name,
              shown_name(world.get<Name>(other).text), raw(other));
}

Result<> check_label(std::string_view name) {
  PATINA_TRY(check_name(name));
  PATINA_TRY(check_visible(name));
  const std::string lower = lower_case(name);
  if (std::ranges::count(subjects, lower) > 0 || (lower.size() == key_digits && is_hex(lower)))
    return check_not_reserved(name);
  return {};
}

std::string shown_name(std::string_view name) {
  if (name.find_first_not_of("0123456789") == std::string_view::npos) return in_quotes(name);
  if (check_player_name(name) && check_visible(name)) return std::string(name);
  std::string shown;
  for (const char byte : name) {
    const bool is_plain = byte > ' ' && byte <= '~' &&
                          std::string_view("<>:\"\\").find(byte) == std::string_view::npos;
    shown += is_plain ? std::string(1, byte)
                      : fmt::format("\\x{:02x}", static_cast<unsigned char>(byte));
  }
  return shown;
}

std::string logged_name(std::string_view name) {
  const std::string shown = shown_name(name);
  return shown.find(' ') == std::string::npos ? shown : in_quotes(shown);
}

}  // namespace patina
