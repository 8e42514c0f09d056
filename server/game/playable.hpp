// Tells the types of characters from those of items and objects.
#pragma once

namespace patina {

// A part of every character, as players keep theirs if the game comes to name another type.
struct Playable {};

}  // namespace patina
