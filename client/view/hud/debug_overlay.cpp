#include "client/view/hud/debug_overlay.hpp"

#include <fmt/format.h>

#include "client/view/hud/panel.hpp"
#include "common/text.hpp"

namespace patina {
namespace {

constexpr Time sample_period = std::chrono::milliseconds{250};
constexpr std::size_t max_entries = 18;

struct ValueText {
  std::string operator()(bool flag) const { return flag ? "true" : "false"; }
  std::string operator()(std::int64_t whole) const { return std::to_string(whole); }
  std::string operator()(double real) const { return fmt::format("{:.7g}", real); }
  std::string operator()(const std::string& text) const { return '"' + printable(text) + '"'; }
  std::string operator()(EntityId id) const { return fmt::format("#{}", raw(id)); }
  std::string operator()(const std::vector<Bundle>& list) const {
    return fmt::format("a list of {}", list.size());
  }
};

std::string describe(const Location& location) {
  if (const auto* ground = std::get_if<Ground>(&location))
    return fmt::format("{:.2f}, {:.2f}, floor {}", ground->at.x, ground->at.y, ground->floor);
  return fmt::format("{} by #{}", std::holds_alternative<Stored>(location) ? "stored" : "equipped",
                     raw(holder_of(location)));
}

void list_bundle(const Catalog& catalog, const Mirrored& entity, std::vector<PanelRow>& rows) {
  rows.push_back({catalog.type(entity.type).name, fmt::format("#{}", raw(entity.id)),
                  palette::accent, palette::accent});
  rows.push_back({"location", describe(entity.location)});
  const auto& entries = entity.state.entries();
  for (const auto& [key, value] : std::span(entries).first(std::min(entries.size(), max_entries))) {
    rows.push_back({fmt::format("{} {}", raw(key), printable(catalog.name_of(key))),
                    std::visit(ValueText{}, value)});
  }
  if (entries.size() > max_entries)
    rows.push_back({fmt::format("and {} more", entries.size() - max_entries)});
}

}  // namespace

void DebugOverlay::note(const LinkTally& link, std::uint64_t received_bytes, FrameCost cost,
                        Time now) {
  if (!samples_.empty() && now - samples_.back().at < sample_period) return;
  samples_.push_back({now, link, received_bytes, cost});
  while (samples_.size() > 2 && now - samples_.front().at > span) samples_.pop_front();
}

void DebugOverlay::draw(const ViewContext& context, const Mirrored* pointed, Frame& frame) const {
  if (samples_.empty()) return;
  const Sample& first = samples_.front();
  const Sample& last = samples_.back();
  const auto sent = static_cast<double>(last.link.deltas_sent - first.link.deltas_sent);
  const auto applied = static_cast<double>(last.link.deltas_applied - first.link.deltas_applied);
  const auto bytes = static_cast<double>(last.received_bytes - first.received_bytes);
  const double seconds = to_seconds(std::max(last.at - first.at, sample_period));
  const auto& round_trip = last.link.round_trip;

  std::vector<PanelRow> rows{
      {"Round trip", round_trip ? fmt::format("{:.0f} ms", to_seconds(*round_trip) * 1e3) : "…"},
      {"Loss", fmt::format("{:.0f}%", sent > 0 ? 100 * (sent - applied) / sent : 0)},
      {"Received", fmt::format("{:.2f} kB/s", bytes / seconds / 1e3)},
      {"Corrections", last.link.corrections == 0
                          ? "0"
                          : fmt::format("{}, last {:.2f} m", last.link.corrections,
                                        last.link.last_correction_metres)},
      {"Frame",
       fmt::format("{:.2f} ms, {} draws", to_seconds(last.cost.cpu) * 1e3, last.cost.draw_calls)},
      {"Entities", std::to_string(context.mirror.entities().size())}};
  if (pointed != nullptr) {
    list_bundle(context.catalog, *pointed, rows);
  } else {
    rows.push_back({"Point at a thing to see its Bundle.", "", palette::accent});
  }
  draw_panel({.width = 310, .left_share = 0.48F, .opacity = 235}, rows, frame.window, frame.front);
}

}  // namespace patina
