#include <ctime>
#include <fstream>
#include <limits>

#include <prometheus/text_serializer.h>
#include <unistd.h>

#include "common/text.hpp"
#include "server/ops/report.hpp"

namespace patina {
namespace {

using prometheus::ClientMetric;
using prometheus::MetricType;
using Labels = std::vector<ClientMetric::Label>;

// Each sample goes to the family that was begun last.
class Page {
 public:
  Page& gauge(const char* name, const char* help) { return begin(name, help, MetricType::Gauge); }
  Page& counter(const char* name, const char* help) {
    return begin(name, help, MetricType::Counter);
  }
  Page& histogram(const char* name, const char* help) {
    return begin(name, help, MetricType::Histogram);
  }

  template <class Number>
  Page& add(Number value, const Labels& labels = {}) {
    ClientMetric& sample = add_sample(labels);
    sample.counter.value = sample.gauge.value = static_cast<double>(value);
    return *this;
  }
  Page& add(Time time, const Labels& labels = {}) { return add(to_seconds(time), labels); }
  Page& add(const Histogram& times, const Labels& labels = {}) {
    ClientMetric::Histogram& sample = add_sample(labels).histogram;
    sample.sample_sum = to_seconds(times.sum);
    for (std::size_t index = 0; index < times.counts.size(); ++index) {
      sample.sample_count += times.counts[index];
      sample.bucket.push_back({sample.sample_count, index < Histogram::bounds.size()
                                                        ? Histogram::bounds[index]
                                                        : std::numeric_limits<double>::infinity()});
    }
    return *this;
  }

  [[nodiscard]] std::string text() const {
    return prometheus::TextSerializer().Serialize(families_);
  }

 private:
  Page& begin(const char* name, const char* help, MetricType type) {
    families_.push_back({name, help, type, {}});
    return *this;
  }

  // The serializer escapes quotes, but one byte of broken UTF-8 would fail the whole scrape.
  ClientMetric& add_sample(const Labels& labels) {
    ClientMetric& sample = families_.back().metric.emplace_back();
    for (const auto& [name, value] : labels) sample.label.push_back({name, printable(value)});
    return sample;
  }

  std::vector<prometheus::MetricFamily> families_;
};

void add_ticks(Page& page, const Report& report) {
  page.gauge("patina_tick", "The world's clock.").add(raw(report.beat.tick));
  page.gauge("patina_tick_period_seconds", "The time that a tick may take without being late.")
      .add(report.rate.time(1));
  page.counter("patina_skipped_ticks_total", "Ticks given up as too late.")
      .add(report.beat.skipped);
  page.histogram("patina_tick_duration_seconds", "The time that each tick took.")
      .add(report.timings.ticks);
  page.histogram("patina_phase_duration_seconds", "The time that each phase of a tick took.");
  for (std::size_t phase = 0; phase < phase_names.size(); ++phase)
    page.add(report.timings.phases[phase], {{"phase", phase_names[phase]}});
}

void add_network(Page& page, const Report& report) {
  const WorldStats& world_stats = report.world_stats;
  const Labels sent{{"direction", "sent"}};
  const Labels received{{"direction", "received"}};
  page.gauge("patina_players", "Connected players.").add(report.beat.players);
  page.gauge("patina_max_players", "The most that may be connected.")
      .add(report.profile.max_players);
  page.counter("patina_dropped_players_total", "Players who were sent away or timed out.")
      .add(world_stats.dropped_players);
  page.counter("patina_network_bytes_total", "UDP payloads.")
      .add(world_stats.traffic.sent_bytes, sent)
      .add(world_stats.traffic.received_bytes, received);
  page.counter("patina_network_datagrams_total", "UDP datagrams.")
      .add(world_stats.traffic.sent_datagrams, sent)
      .add(world_stats.traffic.received_datagrams, received);
  page.counter("patina_socket_errors_total", "Datagrams that could not be sent or read.")
      .add(world_stats.socket_errors);
  page.counter("patina_deltas_total", "Deltas whose fate a client has reported.")
      .add(world_stats.deltas.reported);
  page.counter("patina_lost_deltas_total", "Those of them that the client missed.")
      .add(world_stats.deltas.missed);
}

void add_joins(Page& page, const Report& report) {
  const JoinStats& joins = report.world_stats.joins;
  page.gauge("patina_accepts_newcomers", "1 while there is a place, and room for a character.")
      .add(report.accepts_newcomers());
  page.gauge("patina_characters", "Players' characters, present or away.").add(joins.characters);
  page.gauge("patina_max_characters", "The most that a world holds.").add(joins.max_characters);
  page.gauge("patina_guests", "Absent characters with nothing to lose.").add(joins.guests);
  page.counter("patina_reclaimed_guests_total", "Guests removed to make room for newcomers.")
      .add(joins.reclaimed);
  page.counter("patina_refused_connections_total", "Connections sent away before they played.")
      .add(joins.refused);
  page.counter("patina_unlogged_lines_total", "Lines about connections left out of the log.")
      .add(joins.unlogged_lines);
}

void add_world(Page& page, const Report& report) {
  const WorldStats& world_stats = report.world_stats;
  page.gauge("patina_entities", "Entities in the world.").add(world_stats.entities);
  page.gauge("patina_items", "Items, by where they are.")
      .add(world_stats.items.ground, {{"location", "ground"}})
      .add(world_stats.items.stored, {{"location", "stored"}})
      .add(world_stats.items.equipped, {{"location", "equipped"}});
  page.counter("patina_reloads_total", "Reloads of the packs.").add(world_stats.reloads);
  if (!report.save_lag) return;
  page.gauge("patina_save_lag_seconds", "The play that a crash would lose.").add(*report.save_lag);
  page.counter("patina_saves_total", "Commits that reached the disk.").add(world_stats.commits);
  page.counter("patina_failed_saves_total", "Commits that failed.").add(world_stats.failed_commits);
}

void add_cluster(Page& page, const ClusterStats& cluster) {
  page.gauge("patina_cluster_connected", "1 while the cluster's database answers.")
      .add(cluster.is_connected);
  page.counter("patina_cluster_failures_total", "Transactions with it that failed.")
      .add(cluster.failures);
  page.counter("patina_journeys_total", "Characters that left for another world, or came from one.")
      .add(cluster.departures, {{"direction", "departed"}})
      .add(cluster.arrivals, {{"direction", "arrived"}});
  page.counter("patina_turned_back_journeys_total", "Those that came because they could not go on.")
      .add(cluster.turned_back);
  page.gauge("patina_waiting_departures", "Characters that wait for the disk or the database.")
      .add(cluster.waiting);
  page.gauge("patina_held_arrivals", "Characters that no world's packs can take.")
      .add(cluster.held);
}

void add_mods(Page& page, const std::vector<ModFigures>& mods) {
  const auto add_each = [&](Page& family, auto figure) {
    for (const ModFigures& mod : mods) family.add(mod.*figure, {{"mod", mod.name}});
  };
  add_each(page.counter("patina_mod_seconds_total", "Time in a mod's Lua."), &ModFigures::busy);
  add_each(page.counter("patina_mod_calls_total", "Calls into a mod's Lua."), &ModFigures::calls);
  add_each(page.counter("patina_mod_errors_total", "A mod's errors."), &ModFigures::errors);
  add_each(page.gauge("patina_mod_memory_bytes", "A mod's Lua heap."), &ModFigures::memory_bytes);
}

void add_process(Page& page) {
  page.counter("process_cpu_seconds_total", "Processor time of all threads.")
      .add(static_cast<double>(std::clock()) / CLOCKS_PER_SEC);
  long mapped_pages = 0;
  if (long pages = 0; std::ifstream("/proc/self/statm") >> mapped_pages >> pages)
    page.gauge("process_resident_memory_bytes", "Memory in use.").add(pages * getpagesize());
}

}  // namespace

std::string as_metrics(const Report& report) {
  Page page;
  page.gauge("patina_info", "Always 1.")
      .add(1, {{"version", report.profile.version}, {"map", report.profile.map}});
  page.gauge("patina_healthy", "1 while /healthz passes.").add(report.health == TickStats::healthy);
  page.gauge("patina_uptime_seconds", "Time since the start.").add(report.uptime);
  add_ticks(page, report);
  add_network(page, report);
  add_joins(page, report);
  add_world(page, report);
  if (report.world_stats.cluster) add_cluster(page, *report.world_stats.cluster);
  add_mods(page, report.world_stats.mods);
  add_process(page);
  return page.text();
}

}  // namespace patina
