#include "client/sdl/frame_log.hpp"

#include <algorithm>
#include <vector>

#include <fmt/format.h>

namespace patina {

void FrameLog::note(FrameCost cost, std::size_t items_in_view) {
  if (frames_.size() == max_frames) frames_.pop_front();
  frames_.push_back({cost, items_in_view});
}

std::string FrameLog::summary() const {
  if (frames_.empty()) return R"({"frames":0})";
  const std::size_t items = std::ranges::max(frames_, {}, &Entry::items).items;
  std::vector<double> times;
  int draw_calls = 0;
  for (const Entry& frame : frames_) {
    if (frame.items * 100 < items * 99) continue;
    times.push_back(to_seconds(frame.cost.cpu) * 1e3);
    draw_calls = std::max(draw_calls, frame.cost.draw_calls);
  }
  std::ranges::sort(times);
  return fmt::format(
      R"({{"frames":{},"items_in_view":{},"cpu_ms_p50":{:.3f},"cpu_ms_p90":{:.3f},"draw_calls":{}}})",
      times.size(), items, times[times.size() / 2], times[times.size() * 9 / 10], draw_calls);
}

}  // namespace patina
