// The console's commands for who is connected, and who may be: players, kick, ban and unban.
#pragma once

namespace patina {

class Sessions;
class Simulation;

void add_player_commands(Simulation& simulation, Sessions& sessions);
void remove_player_commands(Simulation& simulation);

}  // namespace patina
