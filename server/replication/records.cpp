#include "server/replication/records.hpp"

namespace patina {
namespace {

// With more than this unsettled, a whole record is cheaper than the search for the entity.
constexpr std::size_t max_searched = 256;

}  // namespace

void Records::resolve(const Receipt& receipt) {
  pending_.begin_tick();
  sent_.resolve(receipt, [this](const Sent& sent, Fate fate) {
    if (fate == Fate::applied) return;
    const RecordCache& cache = publisher_.cache();
    const Spot spot = cache.spot_of(cache.find(sent.id));
    pending_.add(
        {.id = sent.id, .spot = spot != nowhere ? spot : area_.from, .priority = sent.priority});
  });
  older_ = static_cast<std::uint32_t>(pending_.size());
  older_listed_ = static_cast<std::uint32_t>(pending_.listed().size());
}

void Records::queue_patch(const Notice& notice) {
  const auto is_in_doubt = [id = notice.id, key = notice.only_key](const Sent& sent) {
    return sent.id == id && (key == Key::none || sent.only_key != key);
  };
  const auto older = pending_.listed().first(older_listed_);
  const bool settled = older_ + sent_.all().size() <= max_searched &&
                       !pending_.is_in_backlog(notice.id) &&
                       std::ranges::find(older, notice.id, &PendingUpdate::id) == older.end() &&
                       std::ranges::none_of(sent_.all(), is_in_doubt);
  pending_.add({.id = notice.id,
                .patch = settled ? notice.patch : Encoded{},
                .only_key = settled ? notice.only_key : Key::none,
                .spot = notice.to,
                .priority = notice.priority});
}

inline std::string_view Records::present_record(EntityId id, CacheOverlay& overlay) const {
  const RecordCache& cache = publisher_.cache();
  const Published* entity = overlay.find(cache, id);
  if (!area_.covers(overlay.spot_of(cache, entity))) return {};
  if (fog_ != nullptr && !fog_->shows(id)) return {};
  if (viewer_.owns(entity->exposure()))
    return overlay.encoder.owner_record(publisher_.world(), *entity);
  if (!viewer_.may_see(entity->exposure())) return {};
  return overlay.encoder.whole_record(*entity);
}

void Records::write(DeltaWriter& writer, Sequence sequence, std::size_t limit,
                    CacheOverlay& overlay) {
  const std::size_t count = pending_.size();
  for (std::size_t written = 0; written < count; ++written) {
    constexpr std::size_t lead = 8;
    if (const auto listed = pending_.listed(); older_ > 0 && listed.size() > 2 * lead) {
      publisher_.cache().prefetch_slot(listed[listed.size() - 1 - 2 * lead].id);
      publisher_.cache().prefetch_entity(listed[listed.size() - 1 - lead].id);
    }
    const PendingUpdate update = pending_.next();
    const std::string_view record = update.kind == Kind::removal || update.patch.size > 0
                                        ? publisher_.bytes_of(update.patch)
                                        : present_record(update.id, overlay);
    const std::size_t bytes = record.empty() ? DeltaWriter::max_removal_bytes : record.size();
    if (written > 0 && writer.size() + bytes > limit) break;
    record.empty() ? writer.add_removal(update.id) : writer.add_record(record);
    sent_.add({update.id, sequence, update.only_key, update.priority});
    pending_.pop();
  }
}

void Records::list_unsettled(std::vector<EntityId>& ids) const {
  pending_.list_ids(ids);
  for (const Sent& sent : sent_.all()) ids.push_back(sent.id);
}

void Records::list_state(PrefetchQueue& queue) const {
  constexpr std::size_t usual_count = 8;
  queue.add(pending_.listed().data() + pending_.listed().size(),
            usual_count * sizeof(PendingUpdate));
  queue.add(sent_.all(), usual_count);
}

}  // namespace patina
