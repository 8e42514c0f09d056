#include "proto/wire/digest.hpp"

#include "common/random.hpp"
#include "proto/wire/pose.hpp"

namespace patina {

std::uint64_t digest_of(EntityId id, TypeId type, const Location& location, const Bundle& state) {
  std::uint64_t hash = mix(mix(mix(raw(id), raw(type)), location.index()), hash_of(state));
  if (const Held* place = held(location)) return mix(mix(hash, raw(place->holder)), place->slot);
  const Pose pose = to_pose(std::get<Ground>(location));
  for (const int part : {pose.x, pose.y, int{pose.floor}, int{pose.facing}}) {
    hash = mix(hash, static_cast<std::uint64_t>(part));
  }
  return hash;
}

}  // namespace patina
