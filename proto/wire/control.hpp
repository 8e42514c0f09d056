// The reliable messages: joining, leaving, the catalog, the map, chat and scores.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "common/request.hpp"
#include "common/result.hpp"
#include "common/space/tile_map.hpp"
#include "common/tick.hpp"
#include "proto/bundle.hpp"
#include "proto/catalog/asset_hash.hpp"

namespace patina {

// Of all that is on the wire. The handshake compares it.
inline constexpr std::uint16_t protocol_version = 3;

struct Hello {
  static constexpr std::size_t max_password_bytes = 256;

  std::string name{};
  std::string password{};  // Never encoded: a Connection proves it in the handshake.
  // Nor these: the languages in which the client shows the game's texts, the best first.
  std::vector<std::string> languages{};
  bool takes_compressed_catalog = true;
};

struct Fetch {
  // That one client may have waiting.
  static constexpr std::size_t max_waiting = 16;

  AssetHash hash{};
};

// What a player says. With a leading slash, it is a command.
struct ChatMessage {
  static constexpr std::size_t max_bytes = 200;

  std::string text{};
};

struct ScoresWanted {};

struct PromptsWanted {};

struct Ping {
  std::uint32_t number = 0;
};

struct NumberedRequest {
  std::uint32_t number = 0;  // Rising from 1.
  Request request{};
};

using ClientControl =
    std::variant<Hello, Fetch, ChatMessage, ScoresWanted, Ping, PromptsWanted, NumberedRequest>;

// The server of the same cluster that has this player's character.
struct Redirect {
  std::string world{};
  std::string address{};      // HOST:PORT
  std::string web_address{};  // The URL of its page. Empty if it takes no browsers.
  std::string key{};          // Its public key, in hex.
};

struct Farewell {
  std::string reason;
  bool may_return = false;      // The cause may pass, so the client may connect again by itself.
  bool wants_password = false;  // It was missing or wrong.
  std::optional<Redirect> redirect{};
};

struct Welcome {
  EntityId avatar{};
  TickRate rate{};
  std::size_t catalog_bytes = 0;
  MapSize map{};
  // Each floor from `first_level` up is a level of its own, and is sent as it is explored.
  bool map_hidden = false;
  int first_level = 0;
  bool catalog_is_compressed = false;
};

// The catalog pieces that follow are a patch.
struct NewCatalog {
  std::size_t patch_bytes = 0;
  std::uint32_t first_delta = 0;  // Those before it use the old catalog.
  MapSize map{1, 1, 1};
};

// Of the answer to the oldest fetch.
struct AssetPiece {
  static constexpr std::size_t framing_bytes = 16;

  std::string bytes;
  bool last = false;
};

// All tiles that were sent are void.
struct NewMap {};

// Of the state of the world as a whole.
struct GlobalsPiece {
  static constexpr std::size_t max_total_bytes = std::size_t{1024} * 1024;

  std::string bytes;
  bool last = false;
};

// Of an update to one window.
struct WindowPiece {
  static constexpr std::size_t max_total_bytes = std::size_t{8} * 1024 * 1024;

  std::string bytes;
  bool last = false;
};

struct CatalogPiece {
  // With its framing, a piece fits the smallest datagram.
  static constexpr std::size_t max_bytes = 512;

  std::string bytes;
};

// Consecutive tiles of one chunk.
struct MapPiece {
  ChunkPlace place{};
  std::size_t first_tile = 0;
  std::vector<Tile> tiles{};
  std::vector<TileStyle> styles{};  // As many.
};

// The client is a spectator, and is from now on sent what this character sees.
struct Watching {
  EntityId avatar{};
};

struct ChatLine {
  static constexpr std::size_t max_bytes = 400;

  // For one's own whisper, `speaker` is who it went to.
  enum class Kind : std::uint8_t { to_all, to_team, whisper, own_whisper };

  std::string speaker{};  // Empty if the server speaks.
  std::string text{};
  Kind kind = Kind::to_all;
  bool is_verbatim = false;  // The server's is not translated either.

  friend bool operator==(const ChatLine&, const ChatLine&) = default;
};

// The best players, and then the one who asked if it is not among them.
struct Scores {
  static constexpr std::size_t max_best = 12;

  struct Row {
    std::uint32_t rank = 0;  // From 1.
    std::string name{};
    std::uint32_t kills = 0;
    std::uint32_t deaths = 0;

    friend bool operator==(const Row&, const Row&) = default;
  };

  std::vector<Row> rows{};
  std::uint32_t players = 0;  // In the game.
};

// Answers the Ping of this number.
struct Pong {
  std::uint32_t number = 0;
};

// What the interact key would do.
struct Prompt {
  static constexpr std::size_t max_bytes = 300;

  EntityId target{};      // None if there is nothing to work.
  std::string text{};     // Such as "open door".
  bool possible = false;  // Or else the text says why not.

  friend bool operator==(const Prompt&, const Prompt&) = default;
};

// Answers the request of that number. With 0, it says why a key that was pressed did nothing.
struct Reply {
  static constexpr std::size_t max_refusal_bytes = 400;

  std::uint32_t number = 0;
  Result<RequestValue> outcome{};  // The error is for the player to read.
};

// A control message from a later version of the server, which this client can do without.
struct UnknownControl {};

using ServerControl = std::variant<UnknownControl, Farewell, Welcome, CatalogPiece, MapPiece,
                                   NewMap, GlobalsPiece, NewCatalog, AssetPiece, Watching, ChatLine,
                                   Scores, Pong, Prompt, Reply, WindowPiece>;

// The error does not repeat the password.
Result<> check_password(std::string_view password);
// UTF-8 on one line, neither blank nor too long.
Result<> check_chat_message(std::string_view text);

std::string encode(const Hello& hello);
std::string encode(const Farewell& farewell);
std::string encode(const Welcome& welcome);
std::string encode(const CatalogPiece& piece);
std::string encode(const Fetch& fetch);
std::string encode(const NewCatalog& news);
std::string encode(const AssetPiece& piece);
std::string encode(const NewMap& news);
std::string encode(const Watching& watching);
std::string encode(const ChatMessage& chat_message);
std::string encode(const ChatLine& line);
std::string encode(const ScoresWanted& request);
std::string encode(const Scores& scores);
std::string encode(const Ping& ping);
std::string encode(const Pong& pong);
std::string encode(const PromptsWanted& request);
std::string encode(const Prompt& prompt);
std::string encode(const NumberedRequest& numbered);
std::string encode(const Reply& reply);
// Its pieces, in order.
std::vector<std::string> encode_globals(const Bundle& globals);
// One message, or several if the chunk is too varied for the smallest datagram.
std::vector<std::string> encode(ChunkPlace place, const TileMap::Chunk& chunk,
                                const TileMap::Styles& styles = {});

Result<Bundle> decode_globals(std::string_view joined_pieces);
Result<ClientControl> decode_client_control(std::string_view bytes);
Result<ServerControl> decode_server_control(std::string_view bytes);

}  // namespace patina
