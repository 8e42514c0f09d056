#include "proto/wire/control.hpp"

#include "common/text.hpp"
#include "proto/bundle_codec.hpp"
#include "proto/catalog.hpp"
#include "proto/request_codec.hpp"
#include "proto/tick_rate_codec.hpp"
#include "wire.pb.h"

namespace patina {
namespace {

constexpr std::uint32_t run_scale = 16;
constexpr int max_runs_per_message = 250;
constexpr int max_styled_runs_per_message = 100;
constexpr std::size_t max_reason_bytes = 400;
constexpr std::size_t chunk_tiles = std::tuple_size_v<TileMap::Chunk>;

bool within(std::uint32_t value, int low, int high) {
  return value >= static_cast<std::uint32_t>(low) && value <= static_cast<std::uint32_t>(high);
}

void pack_map_size(MapSize size, auto& message) {
  message.set_map_width(static_cast<std::uint32_t>(size.width));
  message.set_map_height(static_cast<std::uint32_t>(size.height));
  message.set_map_floors(static_cast<std::uint32_t>(size.floors));
}

Result<MapSize> unpack_map_size(const auto& message) {
  if (!within(message.map_width(), 1, MapSize::max_side) ||
      !within(message.map_height(), 1, MapSize::max_side) ||
      !within(message.map_floors(), 1, MapSize::max_floors)) {
    return fail("the map's size is out of range");
  }
  return MapSize{static_cast<int>(message.map_width()), static_cast<int>(message.map_height()),
                 static_cast<int>(message.map_floors())};
}

Result<ServerControl> unpack(const pb::Welcome& message) {
  const auto rate = unpack_tick_rate(message.tick_rate());
  PATINA_TRY(rate);
  if (message.catalog_bytes() == 0 || message.catalog_bytes() > Catalog::max_bytes) {
    return fail("a catalog of {} bytes is out of range", message.catalog_bytes());
  }
  const auto map = unpack_map_size(message);
  PATINA_TRY(map);
  if (message.first_level() >= message.map_floors()) return fail("the first level is out of range");
  return Welcome{EntityId{message.avatar()},     *rate,
                 message.catalog_bytes(),        *map,
                 message.map_hidden(),           static_cast<int>(message.first_level()),
                 message.catalog_is_compressed()};
}

Result<ServerControl> unpack(const pb::Scores& message) {
  Scores scores{.players = message.players()};
  for (const pb::Scores::Row& row : message.rows()) {
    if (scores.rows.size() > Scores::max_best) return fail("there are too many scores");
    scores.rows.push_back(
        {row.rank(), printable(truncated(row.name(), max_name_bytes)), row.kills(), row.deaths()});
  }
  return scores;
}

Result<ServerControl> unpack(const pb::Reply& message) {
  if (!message.has_refusal()) return Reply{message.number(), unpack_argument(message.value())};
  return Reply{message.number(),
               tl::unexpected(printable(truncated(message.refusal(), Reply::max_refusal_bytes)))};
}

Result<ServerControl> unpack(const pb::MapChunk& message) {
  MapPiece piece{{static_cast<int>(message.x()), static_cast<int>(message.y()),
                  static_cast<int>(message.floor())},
                 message.first_tile()};
  if (!message.styles().empty() && message.styles_size() != message.runs_size())
    return fail("a map chunk needs a style for each run");
  for (int number = 0; number < message.runs_size(); ++number) {
    const std::uint32_t run = message.runs(number);
    const std::uint32_t style = message.styles().empty() ? 0 : message.styles(number);
    if (style > TileStack::max_count) return fail("style {} is out of range", style);
    if (run % run_scale >= tile_kinds) return fail("tile {} is unknown", run % run_scale);
    if (piece.first_tile + piece.tiles.size() + run / run_scale > chunk_tiles) {
      return fail("a map chunk has too many tiles");
    }
    piece.tiles.insert(piece.tiles.end(), run / run_scale, static_cast<Tile>(run % run_scale));
    piece.styles.resize(piece.tiles.size(), static_cast<TileStyle>(style));
  }
  if (piece.tiles.empty()) return fail("a map chunk has no tiles");
  return piece;
}

Farewell unpack(const pb::Farewell& message) {
  const auto shown = [](std::string_view text) {
    return printable(truncated(text, max_reason_bytes));
  };
  Farewell farewell{shown(message.reason()), message.may_return(), message.wants_password()};
  if (message.has_redirect()) {
    const pb::Redirect& to = message.redirect();
    farewell.redirect = {shown(to.world()), shown(to.address()), shown(to.web_address()),
                         shown(to.key())};
  }
  return farewell;
}

}  // namespace

Result<> check_password(std::string_view password) {
  if (password.size() <= Hello::max_password_bytes) return {};
  return fail("must have at most {} bytes", Hello::max_password_bytes);
}

Result<> check_chat_message(std::string_view text) {
  if (trimmed(text).empty()) return fail("there is nothing to say");
  if (text.size() > ChatMessage::max_bytes)
    return fail("a line of chat may have {} bytes", ChatMessage::max_bytes);
  if (printable(text) != text) return fail("chat must be UTF-8 text on one line");
  return {};
}

std::string encode(const Hello& hello) {
  pb::ClientControl message;
  message.mutable_hello()->set_name(hello.name);
  message.mutable_hello()->set_takes_compressed_catalog(hello.takes_compressed_catalog);
  return message.SerializeAsString();
}

std::string encode(const Farewell& farewell) {
  pb::ServerControl message;
  message.mutable_farewell()->set_reason(printable(truncated(farewell.reason, max_reason_bytes)));
  message.mutable_farewell()->set_may_return(farewell.may_return);
  message.mutable_farewell()->set_wants_password(farewell.wants_password);
  if (farewell.redirect) {
    pb::Redirect& redirect = *message.mutable_farewell()->mutable_redirect();
    redirect.set_world(farewell.redirect->world);
    redirect.set_address(farewell.redirect->address);
    redirect.set_web_address(farewell.redirect->web_address);
    redirect.set_key(farewell.redirect->key);
  }
  return message.SerializeAsString();
}

std::string encode(const Welcome& welcome) {
  pb::ServerControl message;
  pb::Welcome& body = *message.mutable_welcome();
  body.set_avatar(raw(welcome.avatar));
  body.set_catalog_is_compressed(welcome.catalog_is_compressed);
  body.set_tick_rate(static_cast<std::uint32_t>(welcome.rate.per_second));
  body.set_catalog_bytes(static_cast<std::uint32_t>(welcome.catalog_bytes));
  pack_map_size(welcome.map, body);
  body.set_map_hidden(welcome.map_hidden);
  body.set_first_level(static_cast<std::uint32_t>(welcome.first_level));
  return message.SerializeAsString();
}

std::string encode(const CatalogPiece& piece) {
  pb::ServerControl message;
  message.set_catalog_piece(piece.bytes);
  return message.SerializeAsString();
}

std::string encode(const Fetch& fetch) {
  pb::ClientControl message;
  message.set_fetch(fetch.hash.wire());
  return message.SerializeAsString();
}

std::string encode(const NewCatalog& news) {
  pb::ServerControl message;
  pb::NewCatalog& body = *message.mutable_new_catalog();
  body.set_patch_bytes(static_cast<std::uint32_t>(news.patch_bytes));
  body.set_first_delta(news.first_delta);
  pack_map_size(news.map, body);
  return message.SerializeAsString();
}

std::string encode(const AssetPiece& piece) {
  pb::ServerControl message;
  message.mutable_asset_piece()->set_piece(piece.bytes);
  message.mutable_asset_piece()->set_last(piece.last);
  return message.SerializeAsString();
}

std::string encode(const NewMap& /*news*/) {
  pb::ServerControl message;
  message.mutable_new_map();
  return message.SerializeAsString();
}

std::string encode(const Watching& watching) {
  pb::ServerControl message;
  message.set_watch(raw(watching.avatar));
  return message.SerializeAsString();
}

std::string encode(const ChatMessage& chat_message) {
  pb::ClientControl message;
  message.set_say(chat_message.text);
  return message.SerializeAsString();
}

std::string encode(const ChatLine& line) {
  pb::ServerControl message;
  message.mutable_chat()->set_speaker(line.speaker);
  message.mutable_chat()->set_text(line.text);
  message.mutable_chat()->set_kind(static_cast<pb::ChatLine::Kind>(line.kind));
  message.mutable_chat()->set_verbatim(line.is_verbatim);
  return message.SerializeAsString();
}

std::string encode(const ScoresWanted& /*request*/) {
  pb::ClientControl message;
  message.set_scores(true);
  return message.SerializeAsString();
}

std::string encode(const Scores& scores) {
  pb::ServerControl message;
  message.mutable_scores()->set_players(scores.players);
  for (const auto& [rank, name, kills, deaths] : scores.rows) {
    pb::Scores::Row& row = *message.mutable_scores()->add_rows();
    row.set_rank(rank);
    row.set_name(name);
    row.set_kills(kills);
    row.set_deaths(deaths);
  }
  return message.SerializeAsString();
}

std::string encode(const Ping& ping) {
  pb::ClientControl message;
  message.set_ping(ping.number);
  return message.SerializeAsString();
}

std::string encode(const Pong& pong) {
  pb::ServerControl message;
  message.set_pong(pong.number);
  return message.SerializeAsString();
}

std::string encode(const PromptsWanted& /*request*/) {
  pb::ClientControl message;
  message.set_prompts(true);
  return message.SerializeAsString();
}

std::string encode(const Prompt& prompt) {
  pb::ServerControl message;
  message.mutable_prompt()->set_target(raw(prompt.target));
  message.mutable_prompt()->set_text(std::string(truncated(prompt.text, Prompt::max_bytes)));
  message.mutable_prompt()->set_possible(prompt.possible);
  return message.SerializeAsString();
}

std::string encode(const NumberedRequest& numbered) {
  pb::ClientControl message;
  message.mutable_request()->set_number(numbered.number);
  pack(numbered.request, *message.mutable_request()->mutable_request());
  return message.SerializeAsString();
}

std::string encode(const Reply& reply) {
  pb::ServerControl message;
  pb::Reply& body = *message.mutable_reply();
  body.set_number(reply.number);
  if (!reply.outcome) {
    body.set_refusal(printable(truncated(reply.outcome.error(), Reply::max_refusal_bytes)));
  } else if (const RequestValue& value = *reply.outcome) {
    pack(*value, *body.mutable_value());
  }
  return message.SerializeAsString();
}

std::vector<std::string> encode_globals(const Bundle& globals) {
  pb::Bundle packed;
  pack(globals, packed);
  const std::string bytes = packed.SerializeAsString();
  std::vector<std::string> messages;
  for (std::size_t at = 0; at <= bytes.size(); at += CatalogPiece::max_bytes) {
    pb::ServerControl message;
    message.mutable_globals_piece()->set_piece(bytes.substr(at, CatalogPiece::max_bytes));
    message.mutable_globals_piece()->set_last(at + CatalogPiece::max_bytes > bytes.size());
    messages.push_back(message.SerializeAsString());
  }
  return messages;
}

Result<Bundle> decode_globals(std::string_view joined_pieces) {
  pb::Bundle packed;
  PATINA_TRY(parse(joined_pieces, packed));
  Bundle globals;
  PATINA_TRY(unpack(packed, globals));
  return globals;
}

std::vector<std::string> encode(ChunkPlace place, const TileMap::Chunk& chunk,
                                const TileMap::Styles& styles) {
  const bool is_styled = styles != TileMap::Styles{};
  const int max_runs = is_styled ? max_styled_runs_per_message : max_runs_per_message;
  std::vector<std::string> messages;
  std::size_t next = 0;
  while (next < chunk.size()) {
    thread_local pb::ServerControl message;
    pb::MapChunk& body = *message.mutable_map_chunk();
    body.clear_runs();
    body.clear_styles();
    body.set_x(static_cast<std::uint32_t>(place.x));
    body.set_y(static_cast<std::uint32_t>(place.y));
    body.set_floor(static_cast<std::uint32_t>(place.floor));
    body.set_first_tile(static_cast<std::uint32_t>(next));
    while (next < chunk.size() && body.runs_size() < max_runs) {
      const std::size_t start = next;
      while (next < chunk.size() && chunk[next] == chunk[start] && styles[next] == styles[start])
        ++next;
      if (is_styled) body.add_styles(raw(styles[start]));
      body.add_runs(static_cast<std::uint32_t>(next - start) * run_scale + raw(chunk[start]));
    }
    messages.push_back(message.SerializeAsString());
  }
  return messages;
}

Result<ClientControl> decode_client_control(std::string_view bytes) {
  pb::ClientControl message;
  PATINA_TRY(parse(bytes, message));
  if (const auto hash = AssetHash::from_wire(message.fetch())) return Fetch{*hash};
  if (message.has_say()) {
    PATINA_TRY(check_chat_message(message.say()));
    return ChatMessage{message.say()};
  }
  if (message.has_scores()) return ScoresWanted{};
  if (message.has_prompts()) return PromptsWanted{};
  if (message.has_ping()) return Ping{message.ping()};
  if (message.has_request()) {
    auto request = unpack_request(message.request().request());
    PATINA_TRY(request);
    return NumberedRequest{message.request().number(), std::move(*request)};
  }
  if (!message.has_hello()) return fail("the message is not a greeting");
  return Hello{.name = message.hello().name(),
               .takes_compressed_catalog = message.hello().takes_compressed_catalog()};
}

Result<ServerControl> decode_server_control(std::string_view bytes) {
  pb::ServerControl message;
  PATINA_TRY(parse(bytes, message));
  if (message.has_farewell()) return unpack(message.farewell());
  if (message.has_welcome()) return unpack(message.welcome());
  if (message.has_catalog_piece()) return CatalogPiece{message.catalog_piece()};
  if (message.has_map_chunk()) return unpack(message.map_chunk());
  if (message.has_new_catalog()) {
    const std::size_t size = message.new_catalog().patch_bytes();
    if (size == 0 || size > 2 * Catalog::max_bytes)
      return fail("a patch of {} bytes is out of range", size);
    const auto map = unpack_map_size(message.new_catalog());
    PATINA_TRY(map);
    return NewCatalog{size, message.new_catalog().first_delta(), *map};
  }
  if (message.has_asset_piece())
    return AssetPiece{message.asset_piece().piece(), message.asset_piece().last()};
  if (message.has_watch()) return Watching{EntityId{message.watch()}};
  if (message.has_new_map()) return NewMap{};
  if (message.has_globals_piece()) {
    return GlobalsPiece{message.globals_piece().piece(), message.globals_piece().last()};
  }
  if (message.has_chat()) {
    return ChatLine{printable(truncated(message.chat().speaker(), max_name_bytes)),
                    printable(truncated(message.chat().text(), ChatLine::max_bytes)),
                    pb::ChatLine::Kind_IsValid(message.chat().kind())
                        ? static_cast<ChatLine::Kind>(message.chat().kind())
                        : ChatLine::Kind::to_all,
                    message.chat().verbatim()};
  }
  if (message.has_scores()) return unpack(message.scores());
  if (message.has_pong()) return Pong{message.pong()};
  if (message.has_prompt()) {
    return Prompt{EntityId{message.prompt().target()},
                  printable(truncated(message.prompt().text(), Prompt::max_bytes)),
                  message.prompt().possible()};
  }
  if (message.has_reply()) return unpack(message.reply());
  if (message.has_window_piece())
    return WindowPiece{message.window_piece().piece(), message.window_piece().last()};
  return UnknownControl{};
}

}  // namespace patina
