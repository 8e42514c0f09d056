#include "proto/request_codec.hpp"

#include <cmath>

#include "common/text.hpp"
#include "request.pb.h"

namespace patina {

Result<> check_request(const Request& request) {
  if (request.verb.empty() || request.verb.size() > Request::max_verb_bytes ||
      printable(request.verb) != request.verb) {
    return fail("a verb is one line of 1 to {} bytes", Request::max_verb_bytes);
  }
  if (request.arguments.size() > Request::max_arguments)
    return fail("a request may have {} arguments", Request::max_arguments);
  std::size_t text_bytes = 0;
  for (const Argument& argument : request.arguments) {
    if (const auto* real = std::get_if<double>(&argument); real != nullptr && !std::isfinite(*real))
      return fail("a request's numbers must be finite");
    const auto* text = std::get_if<std::string>(&argument);
    if (text == nullptr) continue;
    if (printable(*text) != *text) return fail("a request's text must be UTF-8 on one line");
    text_bytes += text->size();
  }
  if (text_bytes <= Request::max_text_bytes) return {};
  return fail("a request may have {} bytes of text", Request::max_text_bytes);
}

void pack(const Argument& argument, pb::Argument& message) {
  if (const auto* entity = std::get_if<EntityId>(&argument)) message.set_entity(raw(*entity));
  if (const auto* whole = std::get_if<std::int64_t>(&argument)) message.set_whole(*whole);
  if (const auto* real = std::get_if<double>(&argument)) message.set_real(*real);
  if (const auto* text = std::get_if<std::string>(&argument))
    message.set_text(printable(truncated(*text, Request::max_text_bytes)));
}

void pack(const Request& request, pb::Request& message) {
  message.set_verb(request.verb);
  for (const Argument& argument : request.arguments) pack(argument, *message.add_arguments());
}

RequestValue unpack_argument(const pb::Argument& message) {
  if (message.has_entity()) return EntityId{message.entity()};
  if (message.has_whole()) return std::int64_t{message.whole()};
  if (message.has_real()) return message.real();
  if (message.has_text()) return message.text();
  return std::nullopt;
}

Result<Request> unpack_request(const pb::Request& message) {
  Request request{message.verb()};
  for (const pb::Argument& packed : message.arguments()) {
    RequestValue argument = unpack_argument(packed);
    if (!argument) return fail("a request's argument is empty");
    request.arguments.push_back(std::move(*argument));
  }
  PATINA_TRY(check_request(request));
  return request;
}

}  // namespace patina
