// The components and resources that a system declares it will read and write.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <vector>

#include "server/ecs/class_number.hpp"

namespace patina {

class Access {
 public:
  enum class Mode : std::uint8_t { none, read, write };

  template <class... Classes>
  Access& reads() {
    (grant(class_number<Classes>(), Mode::read), ...);
    return *this;
  }
  template <class... Classes>
  Access& writes() {
    (grant(class_number<Classes>(), Mode::write), ...);
    return *this;
  }

  [[nodiscard]] Mode mode(std::size_t number) const {
    return number < modes_.size() ? modes_[number] : Mode::none;
  }
  // Whether one writes something that the other touches.
  [[nodiscard]] bool conflicts_with(const Access& other) const {
    for (std::size_t number = 0; number < modes_.size(); ++number) {
      const Mode theirs = other.mode(number);
      const auto [lesser, greater] = std::minmax(modes_[number], theirs);
      if (lesser != Mode::none && greater == Mode::write) return true;
    }
    return false;
  }

 private:
  void grant(std::size_t number, Mode granted) {
    if (number >= modes_.size()) modes_.resize(number + 1);
    modes_[number] = std::max(modes_[number], granted);
  }

  std::vector<Mode> modes_;
};

}  // namespace patina
