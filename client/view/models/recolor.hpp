// A palette swap: what a model has in one colour is drawn in another.
#pragma once

#include "proto/catalog.hpp"

namespace patina {

struct Recolor {
  Color from{};
  Color to{};
};

}  // namespace patina
