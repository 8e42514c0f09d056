// A list of nudges, in the form that a DeltaWriter takes.
#pragma once

#include <algorithm>
#include <vector>

#include "proto/wire/delta.hpp"

namespace patina {

struct NudgeTable {
  explicit NudgeTable(const std::vector<TrackNudge>& list) {
    for (const auto& [track, nudge] : list) {
      tracks.resize(std::max(tracks.size(), track / tracks_per_word + 1));
      nudges.resize(tracks.size() * tracks_per_word);
      tracks[track / tracks_per_word] |= TrackBits{1} << track % tracks_per_word;
      nudges[track] = nudge;
    }
  }

  void set_exact(DeltaWriter& writer) const { writer.set_nudges(tracks, nudges); }
  void set_rough(DeltaWriter& writer) const { writer.set_rough_nudges(tracks, nudges); }

  std::vector<TrackBits> tracks;
  std::vector<Nudge> nudges;
};

}  // namespace patina
