// A patina-server that the client has started for its player, and that ends with it.
#pragma once

#include <filesystem>
#include <memory>
#include <string>

#include "common/result.hpp"

namespace patina {

class HostedServer {
 public:
  struct Options {
    std::filesystem::path data;
    std::string password;
    bool open_to_network = false;
  };

  // The program is the one beside this, or else the one on the PATH.
  static Result<std::unique_ptr<HostedServer>> start(const Options& options);

  HostedServer() = default;
  HostedServer(const HostedServer&) = delete;
  HostedServer& operator=(const HostedServer&) = delete;
  // Waits for the last save.
  virtual ~HostedServer() = default;

  // Passes its log on to standard error. Fails, with its last words, once it has ended.
  virtual Result<> follow() = 0;
  // 0 until it listens. It is the usual one, unless that is taken.
  [[nodiscard]] virtual int port() const = 0;
  [[nodiscard]] virtual bool open_to_network() const = 0;
};

}  // namespace patina
