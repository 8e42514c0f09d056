// The components and resources that a system declares it will read and write.
#pragma once

#include <algorithm>
#include <cstdint>
#include <utility>
#include <vector>

#include "server/ecs/class_number.hpp"

namespace patina {

class Store;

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
  void grant(const Store& store, Mode granted);
  // For anything else that only one system may use at a time, such as an interpreter.
  void take_turns_on(const void* thing) { others_.emplace_back(thing, Mode::write); }

  [[nodiscard]] Mode mode(std::size_t number) const {
    return number < modes_.size() ? modes_[number] : Mode::none;
  }
  [[nodiscard]] Mode mode(const Store& store) const;

  // Whether one writes something that the other touches.
  [[nodiscard]] bool conflicts_with(const Access& other) const;

 private:
  void grant(std::size_t number, Mode granted) {
    if (number >= modes_.size()) modes_.resize(number + 1);
    modes_[number] = std::max(modes_[number], granted);
  }

  std::vector<Mode> modes_;                           // By class number.
  std::vector<std::pair<const void*, Mode>> others_;  // What has no class of its own.
};

}  // namespace patina
