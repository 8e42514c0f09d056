// One run of the client, from opening the window to closing it.
#pragma once

#include <memory>
#include <optional>
#include <string>

#include "client/core/network_simulator.hpp"

namespace patina {

struct PlayOptions {
  // With neither of these nor a screenshot, the start screen asks.
  std::string server{};
  std::string name{};
  std::string password{};
  bool trust_new_key = false;
  int width = 1280;
  int height = 720;
  bool fullscreen = false;
  std::optional<bool> antialias{};
  std::string font{};   // Empty for the system's DejaVu Sans.
  std::string cache{};  // For the server's files. Empty for the usual folder.
  NetworkConditions network_conditions{};
  bool searches_nearby = true;
  bool stats = false;
  std::string screenshot{};  // If set, the run ends by saving this file.
  double after_seconds = 1;
};

// Prints the public key of the player, on standard output.
bool print_key(const PlayOptions& options);

class Play {
 public:
  // If it is null, the player has been told why.
  static std::unique_ptr<Play> open(PlayOptions options);

  Play() = default;
  Play(const Play&) = delete;
  Play& operator=(const Play&) = delete;
  virtual ~Play() = default;

  // Reads the controls and the network, and draws a frame if it may and one is due.
  virtual void turn(bool may_draw) = 0;
  // Takes turns until the end. Gives whether that came as the player wished. If not, standard error
  // has been told why.
  virtual bool run() = 0;
};

}  // namespace patina
