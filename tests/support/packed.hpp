// A record or a cue as it stands in a delta.
#pragma once

#include <string>

#include "proto/wire/delta.hpp"

namespace patina {

template <class Entry>
std::string packed(const Entry& entry) {
  Packer out;
  encode(entry, out);
  return std::string(out.bytes());
}

}  // namespace patina
