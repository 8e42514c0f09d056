#include "proto/storage/journey.hpp"

#include <algorithm>

#include "cluster.pb.h"
#include "common/random.hpp"
#include "proto/bundle_codec.hpp"

namespace patina {
namespace {

void write_message(const Journey& journey, pb::Journey& message) {
  message.set_source(journey.source);
  message.set_departure(journey.departure);
  message.set_party(journey.party);
  message.set_after_arrival(journey.after_arrival);
  message.set_destination(journey.destination);
  message.set_arrival(journey.arrival);
  message.set_identity(journey.identity);
  message.set_name(journey.name);
  message.set_refusal(journey.refusal);
  message.set_character(journey.character);
  message.set_histories(journey.histories);
}

Journey read_message(const pb::Journey& message) {
  return {message.source(),      message.departure(), message.party(),    message.after_arrival(),
          message.destination(), message.arrival(),   message.identity(), message.name(),
          message.refusal(),     message.character(), message.histories()};
}

void write_message(const Destinations& destinations, pb::Destinations& message) {
  message.set_is_connected(destinations.is_connected);
  for (const auto& [name, is_transient, is_open] : destinations.list) {
    pb::Destinations::Entry& entry = *message.add_list();
    entry.set_name(name);
    entry.set_is_transient(is_transient);
    entry.set_is_open(is_open);
  }
}

Destinations read_message(const pb::Destinations& message) {
  Destinations destinations{.is_connected = message.is_connected()};
  for (const pb::Destinations::Entry& entry : message.list())
    destinations.list.push_back({entry.name(), entry.is_transient(), entry.is_open()});
  return destinations;
}

void write_message(const Enrolment& enrolment, pb::Enrolment& message) {
  message.set_world(enrolment.world);
  message.set_is_transient(enrolment.is_transient);
  message.set_id(enrolment.id);
}

Enrolment read_message(const pb::Enrolment& message) {
  return {message.world(), message.is_transient(), message.id()};
}

void write_message(JourneyCursor cursor, pb::Membership::Cursor& message) {
  message.set_number(cursor.number);
  message.set_tag(cursor.tag);
}

struct InputWriter {
  pb::ClusterInput& message;

  void operator()(const Enrolment& input) const {
    write_message(input, *message.mutable_enrolment());
  }
  void operator()(const Destinations& input) const {
    write_message(input, *message.mutable_destinations());
  }
  void operator()(const cluster_input::Arrival& input) const {
    write_message(input.journey, *message.mutable_arrival());
  }
  void operator()(cluster_input::Posted input) const { message.set_posted(input.departure); }
  void operator()(const cluster_input::Revocation& input) const {
    write_message(input.journey, *message.mutable_revocation());
  }
  void operator()(cluster_input::Retry /*input*/) const { message.set_retry(true); }
};

}  // namespace

std::int64_t Journey::tag() const {
  return static_cast<std::int64_t>(
      mix(mix(static_cast<std::uint64_t>(departure), source), character));
}

const Journey* Membership::journey_of(std::string_view identity) const {
  for (const std::vector<Journey>* journeys : {&outbox, &held}) {
    const auto found = std::ranges::find(*journeys, identity, &Journey::identity);
    if (found != journeys->end()) return &*found;
  }
  return nullptr;
}

std::string encode(const Membership& membership) {
  pb::Membership message;
  write_message(membership.enrolment, *message.mutable_enrolment());
  write_message(membership.posted, *message.mutable_posted());
  write_message(membership.arrived, *message.mutable_arrived());
  for (const Journey& journey : membership.outbox) write_message(journey, *message.add_outbox());
  for (const Journey& journey : membership.held) write_message(journey, *message.add_held());
  write_message(membership.destinations, *message.mutable_destinations());
  return message.SerializeAsString();
}

Result<Membership> decode_membership(std::string_view bytes) {
  constexpr std::int64_t max_number = std::int64_t{1} << 60U;
  pb::Membership message;
  PATINA_TRY(parse(bytes, message));
  Membership membership{read_message(message.enrolment()),
                        {message.posted().number(), message.posted().tag()},
                        {message.arrived().number(), message.arrived().tag()}};
  for (const JourneyCursor cursor : {membership.posted, membership.arrived}) {
    if (cursor.number < 0 || cursor.number > max_number)
      return fail("a count of journeys is out of range");
  }
  for (const pb::Journey& one : message.outbox()) membership.outbox.push_back(read_message(one));
  for (const pb::Journey& one : message.held()) membership.held.push_back(read_message(one));
  membership.destinations = read_message(message.destinations());
  return membership;
}

std::string encode(const ClusterInput& input) {
  pb::ClusterInput message;
  std::visit(InputWriter{message}, input);
  return message.SerializeAsString();
}

Result<ClusterInput> decode_cluster_input(std::string_view bytes) {
  pb::ClusterInput message;
  PATINA_TRY(parse(bytes, message));
  if (message.has_enrolment()) return read_message(message.enrolment());
  if (message.has_destinations()) return read_message(message.destinations());
  if (message.has_arrival()) return cluster_input::Arrival{read_message(message.arrival())};
  if (message.has_posted()) return cluster_input::Posted{message.posted()};
  if (message.has_revocation())
    return cluster_input::Revocation{read_message(message.revocation())};
  if (message.has_retry()) return cluster_input::Retry{};
  return fail("an input from the cluster is of an unknown kind");
}

}  // namespace patina
