// The least that any server pays for the game's traffic: as many datagrams of the same size, moved
// in batches, and encrypted. It has no game, no connections and no reliable delivery.
#pragma once

#include <atomic>
#include <cstdint>

#include "common/net/address.hpp"
#include "tests/bench/child.hpp"
#include "tests/bench/tick_loop.hpp"
#include "tests/bench/workload.hpp"

namespace patina {

// In one direction, as means.
struct DatagramRate {
  double per_tick = 0;
  double bytes = 0;  // Of one, as UDP payload.
};

DatagramRate rate_of(std::uint64_t datagrams, std::uint64_t bytes, Ticks ticks);

struct FloorFigures {
  Timing timing{};
  DatagramRate sent{};
  DatagramRate received{};  // And found authentic.

  // It has one thread. The process has others, which give back the game's memory meanwhile.
  [[nodiscard]] double cpu_ms() const { return timing.per_tick(to_ms(timing.total.thread)); }
};

class Floor {
 public:
  // It forks the peers, who sleep until `measure`.
  explicit Floor(const Workload& workload);

  Result<FloorFigures> measure(DatagramRate sent, DatagramRate received);

 private:
  struct Orders {
    std::atomic<bool> given = false;  // Stored last.
    Address host{};
    DatagramRate rate{};
  };

  [[nodiscard]] Result<> run_peers() const;

  Workload workload_;
  SharedMemory<Orders> orders_;
  Child peers_;
};

}  // namespace patina
