#include "server/session/window_replicator.hpp"

#include <algorithm>
#include <utility>

#include "server/game/windows/windows.hpp"
#include "server/session/sessions.hpp"

namespace patina {

void WindowReplicator::send(const World& world, std::span<const std::unique_ptr<Session>> sessions,
                            Transport& transport, Time now) {
  if (viewers_.empty() && !is_any_window_open(world)) return;
  std::size_t built = 0;
  for (std::size_t left = sessions.size(); left > 0 && built < max_widgets_per_tick; --left) {
    next_ = (next_ + 1) % sessions.size();
    const Session& session = *sessions[next_];
    if (session.player &&
        (may_have_windows(world, session.player->avatar()) || viewers_.contains(session.peer)) &&
        session.player->has_catalog()) {
      built += update(world, session, transport, now);
    }
  }
}

std::size_t WindowReplicator::update(const World& world, const Session& session,
                                     Transport& transport, Time now) {
  const auto known = viewers_.find(session.peer);
  if (known != viewers_.end() &&
      (now < known->second.due || transport.queued_bytes(session.peer) > max_queued_bytes)) {
    return 0;
  }
  const ShownWindows shown = windows_of(world, session.player->avatar());
  if (known == viewers_.end() && shown.empty()) return 0;

  Viewer& viewer = viewers_[session.peer];
  viewer.due = now + period;
  const auto tell = [&](const std::string& name, const EncodedWindow& before,
                        const EncodedWindow& after) {
    for (const std::string& message : encode_window_update(name, before, after))
      transport.send(session.peer, Channel::control, message);
  };
  std::erase_if(viewer.sent, [&](const auto& sent) {
    if (std::ranges::binary_search(shown, sent.first, {}, &ShownWindows::value_type::first))
      return false;
    tell(sent.first, sent.second.widgets, {});
    return true;
  });
  std::size_t built = 0;
  for (const auto& [name, root] : shown) {
    Sent& sent = viewer.sent[name];
    const auto before = std::exchange(sent.root, root);
    if (before == root) continue;
    if (before == nullptr || *before != *root) {
      EncodedWindow widgets = encode_window(*root);
      tell(name, sent.widgets, widgets);
      sent.widgets = std::move(widgets);
    }
    built += sent.widgets.size();
  }
  if (viewer.sent.empty()) viewers_.erase(session.peer);
  return built;
}

}  // namespace patina
