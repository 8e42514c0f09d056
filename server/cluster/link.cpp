#include "server/cluster/link.hpp"

#include <spdlog/spdlog.h>

#include "common/text.hpp"
#include "proto/storage/packed_character.hpp"
#include "server/cluster/audit.hpp"
#include "server/cluster/commands.hpp"
#include "server/cluster/jobs.hpp"
#include "server/cluster/journal.hpp"
#include "server/cluster/opening.hpp"
#include "server/ecs/world.hpp"
#include "server/game/names/name_policy.hpp"
#include "server/persist/saver.hpp"
#include "server/session/server.hpp"
#include "server/sim/journeys/journeys.hpp"

namespace patina {
namespace {

// One that has come from elsewhere, and is only passed on, has its own.
void add_histories(Archive& archive, std::vector<Journey>& journeys) {
  for (Journey& journey : journeys) {
    if (journey.arrival != 0 || !journey.refusal.empty()) continue;
    const auto packed = decode_character(journey.character);
    if (!packed) continue;
    std::vector<History> histories;
    for (const SavedEntity& row : packed->entities)
      histories.push_back(archive.history(row.id).value_or(History()));
    journey.histories = encode(histories);
  }
}

}  // namespace

ClusterLink::ClusterLink(Simulation& simulation, Saver& saver, Server& server,
                         ClusterOptions options, std::unique_ptr<Database> database,
                         WorkerThread::Pace pace)
    : simulation_(simulation),
      saver_(saver),
      server_(server),
      options_(std::move(options)),
      registration_(std::move(database), options_, server.key().hex()),
      bans_(server.bans()),
      worker_(pace) {}

ClusterLink::~ClusterLink() { server_.route_with({}); }

const Membership& ClusterLink::membership() const {
  return simulation_.world().resource<Membership>();
}

Result<bool> ClusterLink::open() {
  const auto listed = attempt(registration_.database(), [this] {
    return open_in_cluster(registration_, options_, simulation_, saver_);
  });
  if (!listed) {
    if (std::exchange(last_failure_, listed.error()) != listed.error())
      spdlog::warn("waiting for the cluster: {}", listed.error());
    return false;
  }
  PATINA_TRY(*listed);
  last_failure_.clear();
  router_.emplace(registration_.own_address(), **listed);
  server_.route_with([this](const Applicant& applicant) {
    return router_->route(simulation_.world(), applicant);
  });
  commands_ =
      std::make_unique<ClusterCommands>(simulation_.console(), worker_, registration_.database());
  spdlog::info("joined the cluster as {}, at {}", membership().enrolment.world,
               printable(options_.address));
  return true;
}

Result<> ClusterLink::keep_up(Time now) {
  if (is_ready(outcome_)) PATINA_TRY(end_sync(now));
  if (outcome_.valid() && now - asked_at_ > silence_limit) note_failure("it does not answer");
  // No request is made from a world that has taken only a part of the last reply.
  if (reply_ && !apply_arrivals()) return {};
  if (!membership().held.empty() && retried_edition_ != simulation_.edition()) {
    retried_edition_ = simulation_.edition();
    simulation_.apply(cluster_input::Retry{});
    for (const Journey& held : membership().held)
      spdlog::error("{} cannot enter with these packs, and is kept until a reload",
                    logged_name(held.name));
  }
  if (saver_.saved_tick() >= awaited_save_.first) {
    saved_arrivals_ = awaited_save_.second;
    awaited_save_ = {simulation_.world().now(), membership().arrived.number};
  }
  prepare_handover(now);
  if (outcome_.valid()) return {};
  const bool is_urgent =
      last_failure_.empty() && (handover_ || is_behind_ || router_->has_questions());
  const bool is_idle = options_.is_transient && !has_had_arrivals() && last_failure_.empty();
  if (is_urgent || now >= asked_at_ + (is_idle ? idle_sync_period : sync_period)) begin_sync(now);
  return {};
}

// A transient world's checkpoint lacks all who have left, so it must go with all their departures.
Handover ClusterLink::next_handover() const {
  Handover handover{.arrived = membership().arrived.number};
  for (const Journey& journey : membership().outbox) {
    if (!options_.is_transient && std::ssize(handover.departures) >= journal::batch &&
        journey.party != handover.departures.back().party) {
      break;
    }
    handover.departures.push_back(journey);
  }
  if (options_.is_transient) handover.checkpoint = simulation_.checkpoint();
  return handover;
}

// Nothing leaves until the save that lacks it is on the disk.
void ClusterLink::prepare_handover(Time now) {
  if (is_ready(saving_)) {
    handover_ = saving_.get();
    if (!handover_) next_handover_ = now + Saver::period;
  }
  const bool wants_checkpoint =
      options_.is_transient && has_had_arrivals() && now >= next_checkpoint_;
  if (handover_ || saving_.valid() || now < next_handover_ ||
      (membership().outbox.empty() && !wants_checkpoint))
    return;
  next_checkpoint_ = now + checkpoint_period;
  save_handover();
}

void ClusterLink::save_handover() {
  const auto promise = std::make_shared<std::promise<std::shared_ptr<const Handover>>>();
  saving_ = promise->get_future();
  saver_.save_soon([promise, handover = std::make_shared<Handover>(next_handover())](
                       const Result<>& committed, Archive& archive) {
    if (!committed) return promise->set_value(nullptr);
    add_histories(archive, handover->departures);
    if (handover->checkpoint) add_histories(archive, *handover->checkpoint);
    promise->set_value(handover);
  });
}

void ClusterLink::begin_sync(Time now) {
  auto request = std::make_shared<SyncRequest>(membership().posted, membership().arrived,
                                               saved_arrivals_, handover_);
  request->player_count = server_.players();
  router_->write(simulation_.world(), *request);
  bans_.write(*request);
  if (audit_ != audit_answered_)
    request->census = {audit_, encode(take_census(simulation_.world()))};
  request->wants_overview = now >= overview_due_;
  request_ = request;
  asked_at_ = now;
  outcome_ = post_job(worker_, registration_.database(),
                      [this, request] { return registration_.sync(*request); });
}

Result<> ClusterLink::end_sync(Time now) {
  Outcome outcome = outcome_.get();
  if (!outcome) {
    ++stats_.failures;
    note_failure(outcome.error());
    return {};
  }
  PATINA_TRY(*outcome);
  SyncReply& reply = reply_.emplace(std::move(**outcome));
  arrivals_applied_ = 0;
  is_behind_ = std::ssize(reply.arrivals) == journal::batch;
  if (!std::exchange(last_failure_, {}).empty()) spdlog::warn("the cluster's database works again");
  if (request_->handover) handover_.reset();
  if (request_->census) audit_answered_ = request_->census->first;
  if (reply.posted > membership().posted.number) {
    for (const Journey& journey : membership().outbox) {
      if (journey.departure > reply.posted) break;
      ++stats_.departures;
      spdlog::info("{} left for {}", logged_name(journey.name), journey.destination);
    }
    simulation_.apply(cluster_input::Posted{reply.posted});
  }
  if (bans_.read(*request_, reply.overview)) server_.drop_the_unwelcome();
  if (reply.overview) {
    overview_due_ = now + sync_period / 2;
    take_overview(std::move(*reply.overview));
  }
  return {};
}

void ClusterLink::take_overview(Overview overview) {
  set_destinations({std::move(overview.destinations), true});
  web_addresses_ = std::move(overview.web_addresses);
  audit_ = overview.audit;
}

// Says whether it has come to the end.
bool ClusterLink::apply_arrivals() {
  for (std::size_t bytes = 0; arrivals_applied_ < reply_->arrivals.size(); ++arrivals_applied_) {
    if (bytes >= journey_bytes_per_tick) return false;
    Journey& journey = reply_->arrivals[arrivals_applied_];
    bytes += journey.character.size() + journey.histories.size();
    ++stats_.arrivals;
    stats_.turned_back += journey.refusal.empty() ? 0 : 1;
    spdlog::info("{} came from {}{}", logged_name(journey.name), printable(journey.source),
                 journey.refusal.empty() ? "" : ": " + printable(journey.refusal));
    router_->note_arrival(journey.identity);
    const std::size_t held = membership().held.size();
    simulation_.apply(cluster_input::Arrival{std::move(journey)});
    if (membership().held.size() > held) retried_edition_.reset();
  }
  router_->read(simulation_.world(), *request_, *reply_);
  reply_.reset();
  return true;
}

void ClusterLink::note_failure(const std::string& why) {
  if (std::exchange(last_failure_, why).empty())
    spdlog::error("the cluster's database has failed: {}; play goes on, and journeys wait", why);
  set_destinations({membership().destinations.list, false});
}

void ClusterLink::set_destinations(const Destinations& destinations) {
  if (destinations != membership().destinations) simulation_.apply(destinations);
}

// What does not get through waits in the save or, for a transient world, in its last checkpoint.
void ClusterLink::close() {
  worker_.catch_up();
  save_handover();
  saver_.worker().catch_up();
  const auto closed = attempt(registration_.database(), [&] {
    return registration_
        .sync({.posted = membership().posted,
               .arrived = membership().arrived,
               .saved_arrivals = saved_arrivals_,
               .handover = saving_.get(),
               .is_last = true})
        .map([this](const SyncReply& /*reply*/) { registration_.resign(); });
  });
  if (!closed || !*closed)
    spdlog::warn("the cluster has not heard of this stop: {}",
                 closed ? closed->error() : closed.error());
}

ClusterStats ClusterLink::stats() const {
  ClusterStats stats = stats_;
  stats.is_connected = membership().destinations.is_connected;
  stats.waiting = membership().outbox.size();
  stats.held = membership().held.size();
  return stats;
}

}  // namespace patina
