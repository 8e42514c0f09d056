#include "server/replication/records.hpp"

namespace patina {
namespace {

// With more than this unsettled, a whole record is cheaper than the search for the entity.
constexpr std::size_t max_searched = 256;

}  // namespace

void Records::resolve(const Receipt& receipt) {
  if (has_news()) debts_.carry_over();
  sent_.resolve(receipt, [this](const Sent& sent, Fate fate) {
    if (fate == Fate::applied) return;
    debts_.add({.id = sent.id, .since = publisher_.beat(), .rank = sent.rank});
  });
  backlog_ = debts_.all().size();
}

void Records::owe_patch(const Notice& notice) {
  const auto is_in_doubt = [id = notice.id, key = notice.only_key](const Sent& sent) {
    return sent.id == id && (key == Key::none || sent.only_key != key);
  };
  const auto older = debts_.all().first(backlog_);
  const bool settled = backlog_ + sent_.all().size() <= max_searched &&
                       std::ranges::find(older, notice.id, &Debt::id) == older.end() &&
                       std::ranges::none_of(sent_.all(), is_in_doubt);
  debts_.add({.id = notice.id,
              .since = publisher_.beat(),
              .patch = settled ? notice.patch : Encoded{},
              .only_key = settled ? notice.only_key : Key::none,
              .rank = rank_of(notice.to)});
}

inline std::string_view Records::present_record(EntityId id) {
  Published* entity = publisher_.shelf().find(id);
  if (!horizon_.covers(publisher_.shelf().spot_of(entity))) return {};
  if (veil_ != nullptr && !veil_->shows(id)) return {};
  if (entity->id == avatar_ || entity->holder == avatar_) return publisher_.owner_record(*entity);
  return publisher_.whole_record(*entity);
}

void Records::write(DeltaWriter& writer, Sequence sequence, std::size_t limit) {
  const std::span<const Debt> debts = debts_.all();
  const Shelf& shelf = publisher_.shelf();
  constexpr std::size_t lead = 8;
  const Beat now = publisher_.beat();
  std::size_t paid = 0;
  for (; paid < debts.size(); ++paid) {
    const std::size_t left = debts.size() - 1 - paid;
    if (backlog_ > 0 && left >= 2 * lead) {
      shelf.prefetch_slot(debts[left - 2 * lead].id);
      shelf.prefetch_entity(debts[left - lead].id);
    }
    const Debt& debt = debts[left];
    const bool is_fresh = debt.since == now;
    const std::string_view record = is_fresh && (debt.gone || debt.patch.size > 0)
                                        ? publisher_.bytes_of(debt.patch)
                                        : present_record(debt.id);
    const std::size_t bytes = record.empty() ? DeltaWriter::max_removal_bytes : record.size();
    if (paid > 0 && writer.size() + bytes > limit) break;
    record.empty() ? writer.add_removal(debt.id) : writer.add_record(record);
    sent_.add({debt.id, sequence, is_fresh ? debt.only_key : Key::none, debt.rank});
  }
  debts_.drop_last(paid);
}

void Records::list_unsettled(std::vector<EntityId>& ids) const {
  for (const Debt& debt : debts_.all()) ids.push_back(debt.id);
  for (const Sent& sent : sent_.all()) ids.push_back(sent.id);
}

void Records::list_state(PrefetchQueue& queue) const {
  constexpr std::size_t usual_count = 8;
  queue.add(debts_.all().data() + debts_.all().size(), usual_count * sizeof(Debt));
  queue.add(sent_.all(), usual_count);
}

}  // namespace patina
