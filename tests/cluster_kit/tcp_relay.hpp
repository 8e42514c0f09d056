// Passes a server's connections on to PostgreSQL, and can stop them at a chosen statement.
#pragma once

#include <atomic>
#include <cstdint>
#include <list>
#include <mutex>
#include <string>
#include <thread>

#include "common/os/descriptor.hpp"

namespace patina {

// On a free port, which is the second.
std::pair<Descriptor, std::uint16_t> listen_on_loopback();

class TcpRelay {
 public:
  // Of the next transaction that has a statement with some text in it.
  enum class Moment : std::uint8_t { before_statement, before_commit, after_commit };

  explicit TcpRelay(std::uint16_t target);

  [[nodiscard]] std::uint16_t port() const { return listener_.second; }
  void stop_at(std::string statement, Moment moment);
  // From now on nothing is passed on, and nothing is closed, as when a cable is cut.
  void stop() { is_stopped_ = true; }
  [[nodiscard]] bool is_stopped() const { return is_stopped_; }
  // Closes the connections that it has, and passes new ones on.
  void mend();

 private:
  struct Pipe {
    Descriptor client;
    Descriptor database;
    bool is_marked = false;      // The statement has passed.
    bool is_committing = false;  // And so has its commit.
  };

  void serve(const std::stop_token& stopping);
  // False once it has closed.
  bool pass(Pipe& pipe, bool from_client);

  std::uint16_t target_;
  std::pair<Descriptor, std::uint16_t> listener_ = listen_on_loopback();
  std::mutex mutex_;
  std::list<Pipe> pipes_;
  std::string statement_;
  Moment moment_{};
  std::atomic<bool> is_stopped_ = false;
  std::atomic<bool> must_mend_ = false;
  std::jthread thread_;  // Last, so that it stops first.
};

}  // namespace patina
