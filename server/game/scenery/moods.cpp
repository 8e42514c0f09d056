#include "server/game/scenery/moods.hpp"

#include "server/game/views/views.hpp"

namespace patina {
namespace {

Mood read_mood(const Content& content, const Reader& reader) {
  Mood mood{.ambient = reader["ambient"].color(Mood().ambient),
            .own_light = read_light(reader["own_light"]),
            .music = read_sound_id(content, reader["music"]),
            .ambience = read_sound_id(content, reader["ambience"])};
  if (mood.music && raw(*mood.music) < content.all("sound").size() &&
      content.all("sound")[raw(*mood.music)].body.find("file") == nullptr) {
    reader["music"].reject("must be a sound with a 'file'");
  }
  if (reader["sky"]) mood.sky = reader["sky"].color();
  if (const Reader fog = reader["fog"]) {
    const float end = read_float(fog["end"], {1, Fog::max_metres});
    mood.fog = Fog{fog["color"].color(mood.sky), read_float(fog["start"], {0, end}, 0), end};
  }
  return mood;
}

}  // namespace

void read_moods(Setup& setup) {
  for (const Definition& definition : setup.content.all("mood"))
    setup.catalog.moods.push_back(read_mood(setup.content, setup.content.read(definition)));
}

}  // namespace patina
