// Bundles to and from protobuf. For use inside this folder only.
#pragma once

#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "bundle.pb.h"
#include "common/result.hpp"
#include "proto/bundle.hpp"
#include "proto/wire/packing.hpp"

namespace patina {

// On texts, lists and numbers. A save has none, so that no odd value can keep a world from opening:
// there, a number that is not finite reads as 0.
enum class Limits : std::uint8_t { of_the_wire, none };

void pack(const Bundle& bundle, pb::Bundle& message);
Result<> unpack(const pb::Bundle& message, Bundle& bundle, Limits limits = Limits::of_the_wire);

// For a saved message with a field `keepsakes`.
template <class Message>
void pack_keepsakes(const std::map<std::string, std::vector<Bundle>>& keepsakes, Message& message) {
  for (const auto& [name, entries] : keepsakes) {
    auto& keepsake = *message.add_keepsakes();
    keepsake.set_name(name);
    for (const Bundle& entry : entries) pack(entry, *keepsake.add_entries());
  }
}

template <class Message>
Result<> unpack_keepsakes(const Message& message,
                          std::map<std::string, std::vector<Bundle>>& keepsakes) {
  for (const auto& keepsake : message.keepsakes()) {
    for (const pb::Bundle& entry : keepsake.entries())
      PATINA_TRY(unpack(entry, keepsakes[keepsake.name()].emplace_back(), Limits::none));
  }
  return {};
}

// The shorter form that a delta has: each value follows its key, and the count is elsewhere.
void pack_entries(const Bundle& bundle, Packer& out);
Result<> unpack_entries(Cursor& cursor, std::uint64_t count, Bundle& bundle);

// Parses without protobuf writing its own complaints to standard error.
Result<> parse(std::string_view bytes, google::protobuf::MessageLite& message);

}  // namespace patina
