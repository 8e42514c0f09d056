// The client in a browser. The page starts it, and gives it its turns.
#include <memory>

#include "client/sdl/play.hpp"
#include "common/secure/key_file.hpp"

namespace patina {
namespace {

// It lasts as long as the page.
std::unique_ptr<Play>& running() {
  static std::unique_ptr<Play> play;
  return play;
}

}  // namespace

extern "C" {

// With a name, it joins at once.
bool patina_start(const char* server, const char* name, bool antialias) {
  running() = Play::open({.server = server, .name = name, .antialias = antialias});
  return running() != nullptr;
}

bool patina_is_key(const char* text) { return is_key_file(text); }

void patina_turn(bool may_draw) { running()->turn(may_draw); }
}

}  // namespace patina
