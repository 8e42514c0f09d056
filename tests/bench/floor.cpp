#include "tests/bench/floor.hpp"

#include <algorithm>
#include <thread>
#include <vector>

#include "client/bot/swarm.hpp"
#include "tests/bench/sealed_host.hpp"

namespace patina {
namespace {

constexpr std::size_t state_bytes = 400;
constexpr std::size_t input_bytes = 56;
// The peers take their turns in this many groups, spread over the tick as the bots are.
constexpr int groups = 16;

// Returns only if it fails.
Result<> run_peers(const Workload& workload, std::uint16_t port, const SecretKey& key) {
  std::vector<SealedHost> peers;
  Time due = steady_now();
  for (std::size_t turn = 0;; ++turn) {
    if (peers.size() < workload.players) {
      auto peer = SealedHost::connect(port, key);
      PATINA_TRY(peer);
      peers.push_back(std::move(*peer));
    }
    for (std::size_t index = turn % groups; index < peers.size(); index += groups) {
      peers[index].receive();
      peers[index].send_to_all(input_bytes);
    }
    due = std::max(due + workload.rate.time(1) / groups, steady_now() - Pacer::max_lag);
    std::this_thread::sleep_for(due - steady_now());
  }
}

}  // namespace

Result<FloorFigures> measure_floor(const Workload& workload) {
  if (sodium_init() < 0 || enet_initialize() != 0) return fail("cannot start libsodium and ENet");
  SecretKey key;
  crypto_aead_chacha20poly1305_ietf_keygen(key.data());
  auto host = SealedHost::listen(workload.players, key);
  PATINA_TRY(host);
  Child peers("the floor's peers", [&] { return run_peers(workload, host->port(), key); });

  const auto respond = [&](Time, TickMeter&) -> Result<> {
    host->send_to_all(state_bytes);
    return {};
  };
  TickLoop loop(workload.rate,
                {[&](Time) { host->receive(); }, respond,
                 !fits_a_tick(host->receive_buffer_bytes(), workload.players)},
                peers);
  PATINA_TRY(loop.run_until("the floor's peers to connect",
                            [&] { return host->connected() == workload.players; }));
  PATINA_TRY(loop.run_for(1));

  const std::uint64_t before = host->decrypted();
  const auto timing = loop.measure(workload.seconds, [] { return true; });
  PATINA_TRY(timing);
  if (host->connected() < workload.players) return fail("the floor lost some of its peers");
  return FloorFigures{*timing, timing->per_tick(static_cast<double>(host->decrypted() - before))};
}

}  // namespace patina
