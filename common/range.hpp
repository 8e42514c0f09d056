// The numbers from `min` to `max`, both included.
#pragma once

namespace patina {

struct Range {
  double min = 0;
  double max = 0;
};

}  // namespace patina
