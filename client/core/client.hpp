// One player's connection: joins a server, sends inputs and keeps the mirror. It has no window and
// no clock of its own.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "client/core/action_prediction.hpp"
#include "client/core/assets.hpp"
#include "client/core/foresight.hpp"
#include "client/core/input_stream.hpp"
#include "client/core/mirror.hpp"
#include "client/core/prediction.hpp"
#include "client/core/server_clock.hpp"
#include "client/core/translator.hpp"
#include "common/transport.hpp"
#include "proto/wire/control.hpp"
#include "proto/wire/windows.hpp"

namespace patina {

// The poses that a client has been sent for entities that it already held, and their bytes.
struct MotionTally {
  std::uint64_t updates = 0;
  std::uint64_t bytes = 0;
};

// How well the connection has done since it began.
struct LinkTally {
  std::uint64_t deltas_applied = 0;
  std::uint64_t deltas_sent = 0;  // Up to the newest that has arrived.
  std::uint64_t corrections = 0;  // Of the player's own place, by a millimetre or more.
  double last_correction_metres = 0;
  std::optional<Time> round_trip{};  // Of the last `ping` that was answered.
};

class Client {
 public:
  enum class State : std::uint8_t {
    connecting,
    loading,
    playing,  // The catalog and the player's own character have arrived.
    ended,    // `farewell` says why.
  };

  static constexpr Time connect_timeout = std::chrono::seconds{5};
  static constexpr Time silence_timeout = std::chrono::seconds{10};
  // Cues that nobody takes are dropped beyond this many, oldest first.
  static constexpr std::size_t max_cues = 4096;
  // And lines of chat, and replies, beyond this many.
  static constexpr std::size_t max_chat_lines = 256;
  static constexpr std::size_t max_replies = 256;
  static constexpr Time refusal_time = std::chrono::seconds{3};

  // `transport` is a SecureClient, as Connection makes one, which proves the password. It outlives
  // this, and so do `assets`. Without them, it fetches none.
  Client(Transport& transport, Hello hello, Assets* assets = nullptr);

  // The present state of the controls. Presses and selections add up until they are sent.
  // An action that is pressed during its cooldown is left out.
  void steer(Input controls);
  // Receives, predicts and sends. Call at least once a tick, with a steady clock's reading.
  void update(Time now);
  void leave();
  // To every player, this one included, unless it is a command. The server answers one who talks
  // too fast.
  Result<> say(std::string_view text);
  // What has been said since the last call, oldest first.
  std::vector<ChatLine> take_chat();
  // Asks for one of the catalog's verbs. Gives the number that its reply will have.
  Result<std::uint32_t> request(Request request);
  // Those since the last call, oldest first. If the connection ends first, a request gets none.
  std::vector<Reply> take_replies();
  // Why the server has just refused a request or a key press. Empty again after a few seconds.
  [[nodiscard]] std::string_view refusal() const;
  // These ask at most once a second, however often they are called. The answers come to `scores`
  // and `link`.
  void ask_for_scores();
  void ping();
  // Has the server keep `prompt` up to date. It asks once, as soon as it is called while playing.
  void ask_for_prompts();

  [[nodiscard]] State state() const { return state_; }
  // A sentence for the player.
  [[nodiscard]] const std::string& farewell() const { return farewell_; }
  // Whether what ended it may pass, so that another attempt is worth making.
  [[nodiscard]] bool may_return() const { return may_return_; }
  // Whether it ended because the password was missing or wrong.
  [[nodiscard]] bool wants_password() const { return wants_password_; }
  // If it ended because another server of a cluster has the character.
  [[nodiscard]] const std::optional<Redirect>& redirect() const { return redirect_; }
  // Since the server was last heard, as of the last `update`.
  [[nodiscard]] Time silence() const { return now_ - heard_at_.value_or(now_); }

  [[nodiscard]] EntityId avatar() const { return welcome_.avatar; }
  // Of a replay. The avatar is then a recorded player, and the use button asks for the next.
  [[nodiscard]] bool is_spectator() const { return watched_.has_value(); }
  [[nodiscard]] TickRate rate() const { return welcome_.rate; }
  [[nodiscard]] const Catalog& catalog() const { return catalog_; }
  // Grows when the server has reloaded. Whatever was worked out from the catalog is then void.
  [[nodiscard]] std::uint32_t new_catalogs() const { return new_catalogs_; }
  [[nodiscard]] const TileMap& map() const { return map_; }
  // Whether the player's floor is a level of its own, which is sent as it is explored.
  [[nodiscard]] bool map_hidden() const;
  // The lowest floor that is one, if any is.
  [[nodiscard]] int first_level() const { return welcome_.first_level; }
  // The state of the world as a whole.
  [[nodiscard]] const Bundle& globals() const { return globals_; }
  [[nodiscard]] const Mirror& mirror() const { return mirror_; }
  // The server's tick as of the last `update`, with a fraction: to compare with ticks in Bundles.
  [[nodiscard]] double server_tick() const;

  // Where to draw an entity that is on the ground, as of the last `update`: others interpolated,
  // the player's own character predicted.
  [[nodiscard]] Ground drawn(const Mirrored& entity) const;
  // The one-off events since the last call, each once. The player's own uses come
  // as soon as they are foreseen.
  std::vector<Cue> take_cues();

  [[nodiscard]] const Foresight& foresight() const { return foresight_; }
  // By their places in the catalog.
  [[nodiscard]] const ActionPrediction& actions() const { return actions_; }
  [[nodiscard]] const Prediction& prediction() const { return prediction_; }
  // Grows whenever the controls have gone into an input.
  [[nodiscard]] std::uint64_t inputs_made() const { return inputs_.produced(); }
  [[nodiscard]] std::size_t unacknowledged_inputs() const {
    return inputs_.unacknowledged().size();
  }
  // Message bytes with their seals, without ENet's headers.
  [[nodiscard]] std::uint64_t received_bytes() const { return received_bytes_; }
  [[nodiscard]] MotionTally motion_received() const { return motion_received_; }
  [[nodiscard]] const LinkTally& link() const { return link_; }
  // Empty until the first answer.
  [[nodiscard]] const Scores& scores() const { return scores_; }
  // What the interact key would do.
  [[nodiscard]] const Prompt& prompt() const { return prompt_; }
  // Those that the server shows this player, by name. Just after a reload, an item's type or an
  // image's model in one may be out of the catalog's range.
  [[nodiscard]] const std::map<std::string, Widget>& windows() const { return windows_; }

 private:
  void handle(const TransportEvent& event);
  Result<> read_control(std::string_view bytes);
  Result<> read(const UnknownControl&) { return {}; }
  Result<> read(const Farewell& farewell);
  Result<> read(const Welcome& welcome);
  Result<> read(const CatalogPiece& piece);
  Result<> read(const MapPiece& piece);
  Result<> read(const NewCatalog& news);
  Result<> read(const AssetPiece& piece);
  Result<> read(const NewMap& news);
  Result<> read(const Watching& watching);
  Result<> read(const GlobalsPiece& piece);
  Result<> read(const ChatLine& line);
  Result<> read(const Scores& scores);
  Result<> read(const Pong& pong);
  Result<> read(const Prompt& prompt);
  Result<> read(const Reply& reply);
  Result<> read(const WindowPiece& piece);
  bool may_ask(std::optional<Time>& asked_at) const;
  Result<> read_delta(std::string_view bytes);
  Result<> take_catalog(std::string bytes);
  Result<> show_window(const std::string& name);
  void correct_prediction(const Mirrored& own, const Ground& ground, Tick tick);
  void send_inputs();
  void end(std::string reason, bool may_return = false);
  [[nodiscard]] bool has_catalog() const { return !catalog_.types.empty(); }
  [[nodiscard]] Prediction::Course course() const {
    return {{map_, mirror_.obstacles()}, gait_, rate()};
  }
  [[nodiscard]] Foresight::Scene scene() const {
    return {catalog_, mirror_, avatar(), rate(), server_tick()};
  }
  void note_cues(const std::vector<Cue>& cues);

  Transport& transport_;
  Hello hello_;
  Assets* assets_;
  std::optional<PeerId> server_;
  State state_ = State::connecting;
  std::string farewell_;
  bool may_return_ = false;
  bool wants_password_ = false;
  std::optional<Redirect> redirect_;

  Welcome welcome_;
  std::optional<EntityId> watched_;  // It becomes the avatar once it is in the mirror.
  std::string incoming_;             // Of the first catalog, or a patch.
  std::size_t incoming_bytes_ = 0;   // In all. 0 if none is on its way.
  Sequence first_new_delta_ = 0;     // For the catalog that is on its way.
  Sequence first_delta_ = 0;
  std::uint32_t new_catalogs_ = 0;
  std::string catalog_bytes_;
  Catalog catalog_;
  Translator translator_;
  TileMap map_;
  std::string globals_bytes_;
  Bundle globals_;
  Mirror mirror_;
  std::vector<Cue> cues_;
  std::vector<ChatLine> chat_;
  Scores scores_;
  std::optional<Time> scores_asked_at_;
  std::optional<Time> pinged_at_;
  std::uint32_t requests_made_ = 0;
  std::vector<Reply> replies_;
  std::string refusal_;
  Time refused_at_{};
  Prompt prompt_;
  bool asked_for_prompts_ = false;
  std::string window_bytes_;
  EncodedWindows encoded_windows_;
  std::map<std::string, Widget> windows_;

  InputStream inputs_;
  Prediction prediction_;
  ActionPrediction actions_;
  Foresight foresight_;
  Gait gait_;
  ServerClock clock_;
  Receipt receipt_;
  bool receipt_due_ = false;

  Time now_{};
  Time last_update_{};  // The one before, which is what the player has seen.
  std::optional<Time> heard_at_;
  std::optional<Time> sent_at_;
  Time located_at_{};  // When it last told the server where it is, while loading.
  std::uint64_t received_bytes_ = 0;
  MotionTally motion_received_;
  LinkTally link_;
};

}  // namespace patina
