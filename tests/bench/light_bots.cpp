#include "tests/bench/light_bots.hpp"

#include <memory>
#include <thread>
#include <vector>

#include <sched.h>

#include "client/core/input_stream.hpp"
#include "common/net/enet_transport.hpp"
#include "common/random.hpp"
#include "common/secure/secure_client.hpp"
#include "proto/wire/control.hpp"
#include "proto/wire/delta.hpp"
#include "tests/bench/cpu_time.hpp"

namespace patina {
namespace {

// For each bot, chosen so that the server sees about what full bots make it see.
constexpr double turns_a_second = 0.7;
constexpr double uses_a_second = 1.2;
constexpr double drops_a_second = 0.35;
constexpr double selections_a_second = 0.25;
constexpr double reloads_a_second = 0.02;
constexpr double tether_metres = 20;
constexpr double walking_metres_a_second = 5;
constexpr double aim_turn_share = 0.3;
constexpr double seen_delay_ticks = 3;
constexpr Slot hand_slots = 3;

class LightBot {
 public:
  LightBot(std::unique_ptr<EnetTransport> socket, std::size_t number, TickRate rate)
      : socket_(std::move(socket)),
        secure_(*socket_,
                {.version = protocol_version, .key = KeyPair::from_seed(mix(number, "light"))}),
        number_(number),
        rate_(rate),
        random_(mix(number, "blind")) {}

  Result<> take_turn(Time now, bool still) {
    Result<> heard;
    secure_.poll([&](const TransportEvent& event) {
      if (heard) heard = handle(event);
    });
    PATINA_TRY(heard);
    if (!catalog_left_ || *catalog_left_ > 0) return {};

    stream_.steer(still || !is_playing() ? Input{.aim = aim_} : decide());
    while (stream_.produce(now, rate_, static_cast<double>(heard_tick_) - seen_delay_ticks))
      continue;
    for (const Inputs& message : stream_.messages(receipt_))
      secure_.send(server_, Channel::state, encode(message));
    secure_.flush();
    return {};
  }

  [[nodiscard]] bool is_playing() const { return receipt_.newest > 0; }

 private:
  Result<> handle(const TransportEvent& event) {
    if (event.kind == TransportEvent::Kind::connected) {
      server_ = event.peer;
      secure_.send(server_, Channel::control, encode(Hello{fmt::format("light-{}", number_)}));
      return {};
    }
    if (event.kind != TransportEvent::Kind::message) return fail("connection lost {}", event.bytes);
    return event.channel == Channel::state ? read_delta(event.bytes) : read_control(event.bytes);
  }

  Result<> read_delta(std::string_view bytes) {
    return decode_delta_header(bytes).map([this](const DeltaHeader& header) {
      if (header.sequence <= receipt_.newest) return;
      receipt_.note_applied(header.sequence);
      stream_.acknowledge(header);
      heard_tick_ = header.tick;
    });
  }

  Result<> read_control(std::string_view bytes) {
    const auto message = decode_server_control(bytes);
    PATINA_TRY(message);
    if (const auto* farewell = std::get_if<Farewell>(&*message))
      return fail("{}", farewell->reason);
    if (const auto* welcome = std::get_if<Welcome>(&*message))
      catalog_left_ = welcome->catalog_bytes;
    if (const auto* piece = std::get_if<CatalogPiece>(&*message); piece != nullptr && catalog_left_)
      *catalog_left_ -= piece->bytes.size();
    return {};
  }

  bool happens(double times_a_second) { return random_.chance(times_a_second * rate_.seconds(1)); }

  Input decide() {
    // By dead reckoning, which walls and deaths put out.
    if (length(strayed_) > tether_metres) heading_ = Angle::toward(strayed_ * -1);
    if (happens(turns_a_second)) heading_ = Angle::from_degrees(random_.between(0, 360));
    strayed_ = strayed_ + heading_.direction() * (walking_metres_a_second * rate_.seconds(1));
    aim_ = lerp(aim_, heading_.turned(random_.between(-45, 45)), aim_turn_share);
    Input input{.move = heading_.direction(), .aim = aim_};
    if (happens(uses_a_second)) input.pressed.add(Button::use);
    if (happens(drops_a_second)) input.pressed.add(Button::drop);
    if (happens(reloads_a_second)) input.pressed.add(Button::reload);
    if (happens(selections_a_second)) input.select = static_cast<Slot>(random_.below(hand_slots));
    return input;
  }

  std::unique_ptr<EnetTransport> socket_;
  SecureClient secure_;
  std::size_t number_;
  TickRate rate_;
  Random random_;
  PeerId server_{};
  std::optional<std::size_t> catalog_left_;  // In bytes, from the welcome on.
  InputStream stream_;
  Receipt receipt_;
  Tick heard_tick_{};
  Angle heading_ = Angle::from_degrees(random_.between(0, 360));
  Angle aim_;
  Vec2 strayed_;
};

}  // namespace

Result<> run_light_bots(const Workload& workload, BotBoard& board) {
  using namespace std::chrono_literals;
  // Real players would not take a core from the server. These use what it leaves.
  if (const sched_param none{}; sched_setscheduler(0, SCHED_IDLE, &none) != 0)
    return fail("cannot lower the bots' priority");
  while (board.ordered < BotBoard::Stage::join) std::this_thread::sleep_for(10ms);
  struct TimedBot {
    std::unique_ptr<LightBot> bot;
    Time due{};
  };
  std::vector<TimedBot> bots;
  const Time period = workload.rate.time(1);
  Time next_join = steady_now();
  while (true) {
    const Time now = steady_now();
    if (bots.size() < workload.light_bots && now >= next_join) {
      auto socket = EnetTransport::connect(board.server);
      PATINA_TRY(socket);
      bots.push_back(
          {std::make_unique<LightBot>(std::move(*socket), bots.size(), workload.rate), next_join});
      next_join += JoinPace().period;
    }
    const bool still = workload.standing || board.ordered == BotBoard::Stage::halt;
    for (auto& [bot, due] : bots) {
      if (due > now) continue;
      const auto skipped = (now - due) / period;
      board.light_turns_skipped += static_cast<std::uint64_t>(skipped);
      due += skipped * period;
      const bool was_playing = bot->is_playing();
      PATINA_TRY(bot->take_turn(due, still).map_error([](const std::string& why) {
        return "a light bot was dropped: " + why;
      }));
      if (bot->is_playing() && !was_playing) ++board.light_bots_playing;
      due += period;
    }
    board.light_bots_cpu = process_cpu_time();
    std::this_thread::sleep_for(now + 2ms - steady_now());
  }
}

}  // namespace patina
