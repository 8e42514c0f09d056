// A patina-server that the client has started for its player, and that ends with it.
#pragma once

#include <filesystem>
#include <memory>
#include <string>

#include <sys/types.h>

#include "common/os/descriptor.hpp"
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
  static Result<std::unique_ptr<HostedServer>> start(Options options);
  explicit HostedServer(Options options) : options_(std::move(options)) {}
  HostedServer(const HostedServer&) = delete;
  HostedServer& operator=(const HostedServer&) = delete;
  // Waits for the last save.
  ~HostedServer();

  // Passes its log on to standard error. Fails, with its last words, once it has ended.
  Result<> follow();
  // 0 until it listens. It is the usual one, unless that is taken.
  [[nodiscard]] int port() const { return port_; }
  [[nodiscard]] bool open_to_network() const { return options_.open_to_network; }

 private:
  Result<> launch(int port);
  // False once the log has ended.
  bool read_log();

  Options options_;
  pid_t child_ = 0;
  Descriptor log_;
  std::string line_;
  std::string last_line_;
  bool picks_port_ = false;
  int port_ = 0;
};

}  // namespace patina
