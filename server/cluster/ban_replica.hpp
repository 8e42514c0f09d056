// Keeps a server's list of bans equal to the cluster's, whichever of them is changed.
#pragma once

#include "server/cluster/registration.hpp"
#include "server/session/key_list.hpp"

namespace patina {

class BanReplica {
 public:
  // It outlives this. What it has already is added, unless the cluster has lifted that.
  explicit BanReplica(KeyList& bans);

  // Adds what the cluster has yet to hear.
  void write(SyncRequest& request);
  // Once that request has been committed. Says whether the list has changed.
  bool read(const SyncRequest& request, const std::optional<Overview>& overview);

 private:
  void note_edits();

  KeyList& bans_;
  KeyList::Entries seen_;
  std::uint64_t revision_seen_;
  std::map<std::string, BanChange> unsent_;
  std::int64_t version_ = 0;
  bool has_failed_ = false;
};

}  // namespace patina
