// Makes entities' whole records from the world, which it only reads. Each thread needs its own.
#pragma once

#include <string>
#include <string_view>

#include "proto/wire/delta.hpp"
#include "server/replication/record_cache.hpp"

namespace patina {

Priority priority_for(const World& world, const Published& entity);

class RecordEncoder {
 public:
  // For a living entity.
  NewlyPublished publish(const World& world, EntityId id);
  // From its `state` and its `location`.
  void renew_whole(const World& world, Published& entity);

  // These give an entry for a delta, valid until the next call.
  std::string_view whole_record(const Published& entity) {
    return entity.has_moved ? moved_record(entity) : entity.whole;
  }
  std::string_view owner_record(const World& world, const Published& entity);

 private:
  std::string_view moved_record(const Published& entity);
  std::string_view encode_whole(const World& world, const Published& entity, const Bundle& state);

  // Kept for their memory.
  Bundle state_;
  Record record_;
  Packer whole_;
  std::string moved_;
};

}  // namespace patina
