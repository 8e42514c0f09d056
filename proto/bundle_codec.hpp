// Bundles to and from protobuf. For use inside this folder only.
#pragma once

#include <string_view>

#include "bundle.pb.h"
#include "common/result.hpp"
#include "proto/bundle.hpp"

namespace patina {

// On texts, lists and numbers. A save has none, so that no odd value can keep a world from opening:
// there, a number that is not finite reads as 0.
enum class Limits : std::uint8_t { of_the_wire, none };

void pack(const Bundle& bundle, pb::Bundle& message);
Result<> unpack(const pb::Bundle& message, Bundle& bundle, Limits limits = Limits::of_the_wire);

// Parses without protobuf writing its own complaints to standard error.
Result<> parse(std::string_view bytes, google::protobuf::MessageLite& message);

}  // namespace patina
