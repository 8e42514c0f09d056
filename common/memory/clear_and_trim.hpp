// Empties a list that is filled again and again. It keeps its memory, so that a steady state
// allocates nothing, unless one burst has left it far larger than it needs to be.
#pragma once

#include <algorithm>
#include <cstddef>
#include <vector>

namespace patina {

template <class Element>
void clear_and_trim(std::vector<Element>& list, std::size_t ample = 4096) {
  if (list.capacity() > std::max(ample, 8 * list.size())) list = std::vector<Element>();
  list.clear();
}

}  // namespace patina
