// One run of the client, from opening the window to leaving the game.
#pragma once

#include <optional>
#include <string>

namespace patina {

struct PlayOptions {
  std::string server = "127.0.0.1:7777";
  std::string name;
  std::string password;
  bool trust_new_key = false;
  int width = 1280;
  int height = 720;
  std::optional<bool> antialias;
  std::string font;        // Empty for the system's DejaVu Sans.
  std::string cache;       // For the server's files. Empty for the usual folder.
  std::string screenshot;  // If set, the run ends by saving this file.
  double after_seconds = 1;
};

// Prints the public key of the player with this name, on standard output.
bool print_key(const std::string& name);

// Whether it ended as the player wished. If not, standard error has been told why.
bool play(const PlayOptions& options);

}  // namespace patina
