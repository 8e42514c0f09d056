// Asks recent servers, and those on the local network, what they are.
#pragma once

#include <chrono>
#include <memory>
#include <string>
#include <vector>

#include "common/tick.hpp"
#include "proto/wire/query.hpp"

namespace patina {

struct FoundServer {
  std::string address{};  // A recent one's is as it was given.
  ServerInfo info{};
  Time round_trip{};
};

class ServerFinder {
 public:
  static constexpr Time query_period = std::chrono::seconds{2};
  // On the local network, so many ports from the usual one are asked.
  static constexpr int searched_ports = 4;
  static constexpr std::size_t max_nearby = 16;

  // Null where there is no UDP.
  static std::unique_ptr<ServerFinder> start(const std::vector<std::string>& recent,
                                             bool searches_nearby);

  ServerFinder() = default;
  ServerFinder(const ServerFinder&) = delete;
  ServerFinder& operator=(const ServerFinder&) = delete;
  virtual ~ServerFinder() = default;

  // Asks when that is due, and reads answers for up to `limit`.
  virtual void serve(Time limit) = 0;
  // Those that have answered lately: the recent ones, and then the rest in the order of finding.
  [[nodiscard]] virtual std::vector<FoundServer> found() const = 0;
};

}  // namespace patina
