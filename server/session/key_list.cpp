#include "server/session/key_list.hpp"

#include <algorithm>

#include "common/os/whole_file.hpp"
#include "common/text.hpp"

namespace patina {
namespace {

constexpr std::size_t max_shown_bytes = 80;

struct Line {
  std::string_view whole;
  std::string_view key;
  std::string_view comment;
};

// A line ends with LF, CR LF or CR.
Line take_line(std::string_view& text) {
  const std::string_view whole = text.substr(0, text.find_first_of("\r\n"));
  text.remove_prefix(whole.size());
  if (text.starts_with('\r')) text.remove_prefix(1);
  if (text.starts_with('\n')) text.remove_prefix(1);
  const std::size_t mark = whole.find('#');
  return {whole, trimmed(whole.substr(0, mark)),
          mark == std::string_view::npos ? "" : trimmed(whole.substr(mark + 1))};
}

}  // namespace

Result<KeyList> KeyList::open(std::filesystem::path file, IfMissing if_missing) {
  KeyList list;
  list.file_ = std::move(file);
  list.if_missing_ = if_missing;
  PATINA_TRY(list.read());
  return list;
}

Result<bool> KeyList::refresh() {
  if (file_.empty() || stamp() == stamp_) return false;
  return read().map([] { return true; });
}

Result<> KeyList::set(const Changes& changes) {
  // What the operator has typed meanwhile must not be overwritten, even if it has a fault.
  if (!file_.empty()) PATINA_TRY(read());
  std::string text;
  for (std::string_view rest = text_; !rest.empty();) {
    const Line line = take_line(rest);
    const auto key = PublicKey::from_hex(line.key);
    if (!key || !changes.contains(*key)) text.append(line.whole) += '\n';
  }
  for (const auto& [key, comment] : changes) {
    if (comment) text += key.hex() + (comment->empty() ? "" : " # ") + printable(*comment) + '\n';
  }
  if (text.size() > max_file_bytes) return fail("the list would be over {} bytes", max_file_bytes);
  if (!file_.empty()) PATINA_TRY(replace_file(file_, text));
  entries_ = parse(text).value();
  text_ = std::move(text);
  ++revision_;
  return {};
}

KeyList::Stamp KeyList::stamp() const {
  std::error_code ignored;
  return {std::filesystem::last_write_time(file_, ignored),
          std::filesystem::file_size(file_, ignored)};
}

Result<> KeyList::read() {
  stamp_ = stamp();
  auto text = if_missing_ == IfMissing::empty && !may_exist(file_)
                  ? std::string()
                  : read_whole_text(file_, max_file_bytes);
  PATINA_TRY(text);
  auto entries = parse(*text);
  PATINA_TRY(entries);
  text_ = std::move(*text);
  entries_ = std::move(*entries);
  ++revision_;
  return {};
}

Result<KeyList::Entries> KeyList::parse(std::string_view text) const {
  Entries entries;
  for (int number = 1; !text.empty(); ++number) {
    const Line line = take_line(text);
    if (line.key.empty()) continue;
    const auto key = PublicKey::from_hex(line.key);
    if (!key) {
      return fail("{}:{}: '{}' is not a key: a line holds 64 hex digits, and a comment after '#'",
                  printable(file_.string()), number,
                  truncated(printable(line.key), max_shown_bytes));
    }
    entries[*key] = printable(line.comment);
  }
  return entries;
}

}  // namespace patina
