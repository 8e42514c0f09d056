// The words of one console command, taken in order.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "common/location.hpp"
#include "common/result.hpp"

namespace patina {

class World;

struct Word {
  std::string text{};
  bool quoted = false;
};

// `what` names the word in errors, as the command's usage does.
class Words {
 public:
  // At blanks. In double quotes, a backslash keeps the character after it.
  static Result<Words> split(std::string_view line);

  [[nodiscard]] bool empty() const { return next_ == words_.size(); }
  [[nodiscard]] bool next_is(std::string_view keyword) const;
  // Fails if any word is left. Call it before changing anything.
  [[nodiscard]] Result<> finish() const;

  Result<Word> word(std::string_view what);
  // All that are left, with a space between each two.
  std::string rest();
  // In lower case.
  Result<std::string> keyword(std::string_view what);
  Result<double> number(std::string_view what);
  Result<std::int64_t> whole(std::string_view what, std::int64_t min, std::int64_t max);
  // true, false, on or off.
  Result<bool> flag(std::string_view what);
  // An id or a name. Digits in quotes are a name.
  Result<EntityId> entity(const World& world, std::string_view what = "WHO");
  // X Y [FLOOR]
  Result<Ground> ground();

 private:
  std::vector<Word> words_;
  std::size_t next_ = 0;
};

// For the error of a line that has failed: names a character in its words that is invisible or
// passes for another, if there is one.
std::string explain_line(const std::string& error, std::string_view line);

bool is_digits(std::string_view text);

}  // namespace patina
