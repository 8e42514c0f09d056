// Bundles to and from protobuf. For use inside this folder only.
#pragma once

#include <string_view>

#include "bundle.pb.h"
#include "common/result.hpp"
#include "proto/bundle.hpp"

namespace patina {

void pack(const Bundle& bundle, pb::Bundle& message);
Result<> unpack(const pb::Bundle& message, Bundle& bundle);

// Parses without protobuf writing its own complaints to standard error.
Result<> parse(std::string_view bytes, google::protobuf::MessageLite& message);

}  // namespace patina
