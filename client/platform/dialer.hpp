// The way to one server: UDP on a desktop, and a WebSocket in a browser.
#pragma once

#include <memory>
#include <string>

#include "common/result.hpp"
#include "common/tick.hpp"
#include "common/transport.hpp"
#include "proto/wire/control.hpp"

namespace patina {

class Dialer {
 public:
  // To HOST or HOST:PORT. Looking a name up may take a while.
  static Result<std::unique_ptr<Dialer>> open(const std::string& server);
  // To the world that a server has sent the player to.
  static Result<std::unique_ptr<Dialer>> open(const Redirect& world);

  Dialer() = default;
  Dialer(const Dialer&) = delete;
  Dialer& operator=(const Dialer&) = delete;
  virtual ~Dialer() = default;

  // The name that the server's key is kept under.
  [[nodiscard]] virtual std::string identity() const = 0;
  // Starts an attempt to connect.
  virtual Result<std::shared_ptr<Transport>> dial() = 0;
  // These two are for the latest attempt, and take at most `limit`. The first waits for something
  // to arrive, and the second for a goodbye to be heard.
  virtual void wait(Time /*limit*/) {}
  virtual void linger(Time /*limit*/) {}
};

}  // namespace patina
