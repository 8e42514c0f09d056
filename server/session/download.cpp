#include "server/session/download.hpp"

#include <utility>

#include "proto/control.hpp"

namespace patina {

void Globals::update(const World& world) {
  Bundle state = world.bundle(the_world, Audience::everyone);
  if (state == state_) return;
  state_ = std::move(state);
  messages_ = encode_globals(state_);
  ++edition_;
}

std::string Download::next() {
  if (!catalog_.empty()) {
    const std::string_view piece = catalog_.substr(0, CatalogPiece::max_bytes);
    catalog_.remove_prefix(piece.size());
    return encode(CatalogPiece{std::string(piece)});
  }
  if (messages_.empty()) {
    if (map_.has_more()) messages_ = map_.next();
    if (std::exchange(globals_sent_, globals_.edition()) != globals_.edition()) {
      messages_.insert(messages_.end(), globals_.messages().begin(), globals_.messages().end());
    }
  }
  std::string message = std::move(messages_.front());
  messages_.erase(messages_.begin());
  return message;
}

}  // namespace patina
