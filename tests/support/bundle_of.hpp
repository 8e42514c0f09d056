// A Bundle with one entry.
#pragma once

#include <utility>

#include "proto/bundle.hpp"

namespace patina {

inline Bundle bundle_of(Key key, Value value) {
  Bundle bundle;
  bundle.set(key, std::move(value));
  return bundle;
}

}  // namespace patina
