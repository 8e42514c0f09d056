// Requests as protobuf, and the limits that every request keeps.
#pragma once

#include "common/request.hpp"
#include "common/result.hpp"

namespace patina {

namespace pb {
class Argument;
class Request;
}  // namespace pb

Result<> check_request(const Request& request);

void pack(const Argument& argument, pb::Argument& message);
void pack(const Request& request, pb::Request& message);
// None if it holds nothing.
RequestValue unpack_argument(const pb::Argument& message);
Result<Request> unpack_request(const pb::Request& message);

}  // namespace patina
