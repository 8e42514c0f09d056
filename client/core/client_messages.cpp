// What a client does with the server's control messages: the catalog, the map, windows and chat.

#include <algorithm>
#include <utility>

#include "client/core/client.hpp"
#include "common/text.hpp"
#include "proto/catalog/patch.hpp"

namespace patina {

Result<> Client::read_control(std::string_view bytes) {
  const auto message = decode_server_control(bytes);
  PATINA_TRY(message);
  return std::visit([this](const auto& body) { return read(body); }, *message);
}

Result<> Client::read(const Farewell& farewell) {
  wants_password_ = farewell.wants_password;
  redirect_ = farewell.redirect;
  end(farewell.reason, farewell.may_return);
  return {};
}

Result<> Client::read(const Welcome& welcome) {
  if (welcome_.catalog_bytes > 0) return fail("a second welcome");
  welcome_ = welcome;
  incoming_bytes_ = welcome.catalog_bytes;
  map_ = TileMap(welcome.map);
  return {};
}

Result<> Client::read(const CatalogPiece& piece) {
  incoming_ += piece.bytes;
  if (incoming_bytes_ == 0 || incoming_.size() > incoming_bytes_)
    return fail("the catalog is longer than announced");
  if (incoming_.size() < incoming_bytes_) return {};
  incoming_bytes_ = 0;
  std::string whole = std::exchange(incoming_, {});
  if (!has_catalog() && !welcome_.catalog_is_compressed) return take_catalog(std::move(whole));
  return apply_catalog_patch(catalog_bytes_, whole).and_then([this](std::string bytes) {
    return take_catalog(std::move(bytes));
  });
}

Result<> Client::read(const NewCatalog& news) {
  if (!has_catalog() || incoming_bytes_ > 0)
    return fail("a new catalog came before the last was whole");
  incoming_bytes_ = news.patch_bytes;
  first_new_delta_ = news.first_delta;
  if (std::exchange(welcome_.map, news.map) != news.map) map_ = TileMap(news.map);
  return {};
}

Result<> Client::read(const AssetPiece& piece) {
  if (assets_ == nullptr) return fail("an asset came that was not asked for");
  return assets_->receive(piece);
}

Result<> Client::take_catalog(std::string bytes) {
  auto catalog = decode_catalog(bytes);
  PATINA_TRY(catalog);
  if (catalog->types.empty()) return fail("the catalog has no types");
  if (has_catalog()) {
    const Renumbering numbers(catalog_, *catalog);
    mirror_.renumber(numbers, *catalog);
    globals_ = numbers.of(globals_);
    cues_.clear();
    first_delta_ = first_new_delta_;
    ++new_catalogs_;
    receipt_due_ = true;
  }
  catalog_bytes_ = std::move(bytes);
  catalog_ = std::move(*catalog);
  translator_ = Translator(catalog_.translations, hello_.languages);
  translator_.translate(catalog_);
  for (const auto& [name, widgets] : encoded_windows_) PATINA_TRY(show_window(name));
  actions_ = ActionPrediction(catalog_);
  inputs_.forget_actions();
  if (assets_ != nullptr) assets_->follow(catalog_.assets);
  foresight_ = Foresight(catalog_);
  return {};
}

Result<> Client::read(const MapPiece& piece) {
  if (!map_.has_chunk(piece.place)) return fail("a chunk is outside the map");
  TileMap::Chunk chunk = map_.chunk(piece.place);
  std::ranges::copy(piece.tiles, chunk.begin() + piece.first_tile);
  map_.set_chunk(piece.place, chunk);
  TileMap::Styles styles = map_.styles(piece.place);
  std::ranges::copy(piece.styles, styles.begin() + piece.first_tile);
  map_.set_styles(piece.place, styles);
  return {};
}

Result<> Client::read(const NewMap& /*news*/) {
  map_ = TileMap(welcome_.map);
  return {};
}

Result<> Client::read(const Watching& watching) {
  watched_ = watching.avatar;
  return {};
}

Result<> Client::read(const ChatLine& line) {
  if (chat_.size() == max_chat_lines) chat_.erase(chat_.begin());
  chat_.push_back(line);
  if (line.speaker.empty() && !line.is_verbatim)
    chat_.back().text = printable(translator_.translate(line.text));
  return {};
}

Result<> Client::read(const Scores& scores) {
  scores_ = scores;
  return {};
}

Result<> Client::read(const Prompt& prompt) {
  prompt_ = prompt;
  prompt_.text = printable(translator_.translate(prompt.text));
  return {};
}

Result<> Client::read(const Reply& reply) {
  if (replies_.size() == max_replies) replies_.erase(replies_.begin());
  replies_.push_back(reply);
  refusal_ = reply.outcome ? "" : printable(translator_.translate(reply.outcome.error()));
  refused_at_ = now_;
  return {};
}

Result<> Client::read(const WindowPiece& piece) {
  window_bytes_ += piece.bytes;
  if (window_bytes_.size() > WindowPiece::max_total_bytes) return fail("a window is too large");
  if (!piece.last) return {};
  const auto name = apply_window_update(std::exchange(window_bytes_, {}), encoded_windows_);
  PATINA_TRY(name);
  return show_window(*name);
}

Result<> Client::show_window(const std::string& name) {
  windows_.erase(name);
  if (!encoded_windows_.contains(name)) return {};
  return decode_window(encoded_windows_.at(name)).map([&](Widget root) {
    translator_.translate(root);
    windows_.emplace(name, std::move(root));
  });
}

Result<> Client::read(const GlobalsPiece& piece) {
  globals_bytes_ += piece.bytes;
  if (globals_bytes_.size() > GlobalsPiece::max_total_bytes)
    return fail("the globals are too large");
  if (!piece.last) return {};
  return decode_globals(std::exchange(globals_bytes_, {})).map([this](Bundle globals) {
    globals_ = std::move(globals);
  });
}

}  // namespace patina
