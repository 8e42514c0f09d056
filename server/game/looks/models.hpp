// Reads models, with their clips and joints, into the catalog.
#pragma once

#include <string>

#include "server/game/setup.hpp"

namespace patina {

inline constexpr Color default_solid_color{170, 175, 185};

// The key of a field that clients are sent.
Key read_sent_key(const Setup& setup, const Reader& reader);
Gate read_gate(const Setup& setup, const Reader& reader);
// One that some model's `clips` has. Empty if there is no value.
std::string read_clip_role(const Setup& setup, const Reader& reader);

void read_models(Setup& setup);
// Once types have their looks: has the cues sent that only a clip shows, and rejects a clip that
// nothing would play.
void connect_clips(Setup& setup);

}  // namespace patina
