// A character's way from one world to another, and what a world knows of its cluster.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "common/result.hpp"

namespace patina {

// proto/cluster.proto says what each of these holds.

// How far a world has come in its departures, or in its arrivals.
struct JourneyCursor {
  std::int64_t number = 0;
  std::int64_t tag = 0;

  bool operator==(const JourneyCursor&) const = default;
};

struct Journey {
  std::string source{};
  std::int64_t departure = 0;
  std::int64_t party = 0;
  std::int64_t after_arrival = 0;
  std::string destination{};
  std::int64_t arrival = 0;
  std::string identity{};
  std::string name{};
  std::string refusal{};
  std::string character{};
  std::string histories{};

  // Tells it from a journey of the same number that a restored world has made.
  [[nodiscard]] std::int64_t tag() const;
  bool operator==(const Journey&) const = default;
};

struct Destination {
  std::string name{};
  bool is_transient = false;  // Each party gets a world of its own.
  bool is_open = false;

  bool operator==(const Destination&) const = default;
};

struct Destinations {
  // Stands for the last lasting world that a character was in.
  static constexpr std::string_view home = "home";

  std::vector<Destination> list{};
  bool is_connected = false;

  bool operator==(const Destinations&) const = default;
};

struct Enrolment {
  std::string world{};
  bool is_transient = false;
  std::int64_t id = 0;

  bool operator==(const Enrolment&) const = default;
};

// A resource.
struct Membership {
  // While this many departures wait for the database, further ones are refused.
  static constexpr std::size_t max_outbox = 4096;

  Enrolment enrolment{};  // It names no world outside a cluster.
  JourneyCursor posted{};
  JourneyCursor arrived{};
  std::vector<Journey> outbox{};
  std::vector<Journey> held{};
  Destinations destinations{};

  // Whether a cluster has ever accepted this world.
  [[nodiscard]] bool has_joined() const { return !destinations.list.empty(); }
  // In the outbox or among those held. Null if there is none.
  [[nodiscard]] const Journey* journey_of(std::string_view identity) const;
  bool operator==(const Membership&) const = default;
};

// "ruin" for the transient world "ruin.7", and a lasting world's own name.
inline std::string_view destination_name(std::string_view world) {
  return world.substr(0, world.find('.'));
}

namespace cluster_input {

struct Arrival {
  Journey journey{};
};

// The database has the departures up to this one.
struct Posted {
  std::int64_t departure = 0;
};

// A departure that a world which was restored from a backup has no memory of.
struct Revocation {
  Journey journey{};
};

// The held arrivals are tried again, and go back if they have not already been turned back once.
struct Retry {};

}  // namespace cluster_input

using ClusterInput =
    std::variant<Enrolment, Destinations, cluster_input::Arrival, cluster_input::Posted,
                 cluster_input::Revocation, cluster_input::Retry>;

std::string encode(const Membership& membership);
std::string encode(const ClusterInput& input);

Result<Membership> decode_membership(std::string_view bytes);
Result<ClusterInput> decode_cluster_input(std::string_view bytes);

}  // namespace patina
