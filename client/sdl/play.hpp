// One run of the client, from opening the window to closing it.
#pragma once

#include <optional>
#include <string>

#include "client/core/network_simulator.hpp"

namespace patina {

struct PlayOptions {
  // With neither of these nor a screenshot, the start screen asks.
  std::string server;
  std::string name;
  std::string password;
  bool trust_new_key = false;
  int width = 1280;
  int height = 720;
  bool fullscreen = false;
  std::optional<bool> antialias;
  std::string font;   // Empty for the system's DejaVu Sans.
  std::string cache;  // For the server's files. Empty for the usual folder.
  NetworkConditions network_conditions;
  bool stats = false;
  std::string screenshot;  // If set, the run ends by saving this file.
  double after_seconds = 1;
};

// Prints the public key of the player, on standard output.
bool print_key(const PlayOptions& options);

// Whether it ended as the player wished. If not, standard error has been told why.
bool play(const PlayOptions& options);

}  // namespace patina
