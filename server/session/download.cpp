#include "server/session/download.hpp"

#include <utility>

#include "proto/catalog.hpp"
#include "proto/catalog/patch.hpp"
#include "proto/wire/control.hpp"

namespace patina {

void SharedPayloads::take_catalog(const World& world) {
  catalog_ = std::make_shared<const std::string>(encode(world.resource<Catalog>()));
  patched_.reset();
  compressed_catalog_.reset();
  if (globals_edition_ == 0) return;
  // The same numbers may now be other keys.
  state_ = world.bundle(the_world, Audience::everyone);
  globals_ = encode_globals(state_);
  ++globals_edition_;
}

void SharedPayloads::update(const World& world) {
  Bundle state = world.bundle(the_world, Audience::everyone);
  if (state == state_) return;
  state_ = std::move(state);
  globals_ = encode_globals(state_);
  ++globals_edition_;
}

const SharedBytes& SharedPayloads::compressed_catalog() {
  if (!compressed_catalog_)
    compressed_catalog_ = std::make_shared<const std::string>(make_catalog_patch({}, *catalog_));
  return compressed_catalog_;
}

SharedBytes SharedPayloads::patch_from(const SharedBytes& before) {
  const std::scoped_lock lock(patch_mutex_);
  if (std::exchange(patched_, before) != before) {
    patch_ = std::make_shared<const std::string>(make_catalog_patch(*before, *catalog_));
  }
  return patch_;
}

void Download::start_over(const World& world, Sequence first_delta) {
  map_.start_over(world);
  first_delta_ = first_delta;
}

std::string Download::next() {
  if (outgoing_) {
    const CatalogPiece piece{outgoing_->substr(sent_bytes_, CatalogPiece::max_bytes)};
    sent_bytes_ += piece.bytes.size();
    if (sent_bytes_ == outgoing_->size()) outgoing_.reset();
    return encode(piece);
  }
  if (messages_.empty() && !has_sent_catalog()) {
    outgoing_ = payloads_.patch_from(std::exchange(catalog_, payloads_.catalog()));
    sent_bytes_ = 0;
    ++new_catalogs_;
    return encode(NewCatalog{outgoing_->size(), first_delta_, map_.size()});
  }
  if (messages_.empty()) {
    if (map_.has_more()) messages_ = map_.next();
    if (std::exchange(globals_sent_, payloads_.globals_edition()) != payloads_.globals_edition()) {
      messages_.insert(messages_.end(), payloads_.globals().begin(), payloads_.globals().end());
    }
  }
  std::string message = std::move(messages_.front());
  messages_.erase(messages_.begin());
  return message;
}

}  // namespace patina
