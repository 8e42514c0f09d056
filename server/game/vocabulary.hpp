// The words that content may use in one place, such as the effects or the tasks, each with its
// meaning.
#pragma once

#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "common/text.hpp"

namespace patina {

template <class Meaning>
class Vocabulary {
 public:
  // A later meaning replaces an earlier one.
  void add(std::string word, Meaning meaning) {
    meanings_.insert_or_assign(std::move(word), std::move(meaning));
  }

  // Null if it is unknown.
  [[nodiscard]] const Meaning* find(std::string_view word) const {
    const auto found = meanings_.find(word);
    return found != meanings_.end() ? &found->second : nullptr;
  }

  // Suggests the nearest of these words, and of `others`.
  [[nodiscard]] std::string hint(std::string_view word,
                                 std::vector<std::string> others = {}) const {
    for (const auto& [known, meaning] : meanings_) others.push_back(known);
    return did_you_mean(word, others);
  }

 private:
  std::map<std::string, Meaning, std::less<>> meanings_;
};

}  // namespace patina
