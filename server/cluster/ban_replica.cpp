#include "server/cluster/ban_replica.hpp"

#include <spdlog/spdlog.h>

namespace patina {

BanReplica::BanReplica(KeyList& bans)
    : bans_(bans), seen_(bans.entries()), revision_seen_(bans.revision()) {
  for (const auto& [key, reason] : seen_) unsent_[key.hex()] = {key.hex(), reason, true};
}

void BanReplica::note_edits() {
  if (std::exchange(revision_seen_, bans_.revision()) == bans_.revision()) return;
  for (const auto& [key, reason] : bans_.entries()) {
    const auto before = seen_.extract(key);
    if (!before || before.mapped() != reason) unsent_[key.hex()] = {key.hex(), reason};
  }
  for (const auto& [key, reason] : seen_) unsent_[key.hex()] = {key.hex()};
  seen_ = bans_.entries();
}

void BanReplica::write(SyncRequest& request) {
  constexpr std::size_t max_changes = 1024;
  note_edits();
  for (const auto& [identity, change] : unsent_) {
    if (request.bans.size() == max_changes) break;
    request.bans.push_back(change);
  }
  request.bans_seen = version_;
}

bool BanReplica::read(const SyncRequest& request, const std::optional<Overview>& overview) {
  note_edits();
  for (const BanChange& sent : request.bans) {
    const auto found = unsent_.find(sent.identity);
    if (found != unsent_.end() && found->second == sent) unsent_.erase(found);
  }
  if (!overview) return false;
  KeyList::Changes changes;
  for (const BanChange& change : overview->bans) {
    const auto key = PublicKey::from_hex(change.identity);
    const auto own = unsent_.find(change.identity);
    if (!key || (own != unsent_.end() && !own->second.yields)) continue;
    const auto had = seen_.find(*key);
    if (change.reason != (had != seen_.end() ? std::optional(had->second) : std::nullopt))
      changes[*key] = change.reason;
  }
  if (const Result<> written = changes.empty() ? Result<>() : bans_.set(changes); !written) {
    if (!std::exchange(has_failed_, true))
      spdlog::error("{}; the cluster's bans do not hold here until that is mended",
                    written.error());
    return false;
  }
  has_failed_ = false;
  version_ = overview->bans_version;
  if (changes.empty()) return false;
  // Writing reads the file again, so an edit by hand may have come with it.
  for (const auto& [key, reason] : changes) {
    seen_.erase(key);
    if (reason) seen_.emplace(key, bans_.entries().at(key));
  }
  return true;
}

}  // namespace patina
