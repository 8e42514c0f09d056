// How a world takes part in a cluster.
#pragma once

#include <string>

namespace patina {

struct ClusterOptions {
  std::string url{};  // Empty for a server that stands alone.
  std::string world{};
  bool is_transient = false;
  // Where players reach it.
  std::string address{};
  std::string web_address{};
  // A world that is silent this long counts as down, and a journey that waits so long turns back.
  int lease_seconds = 10;
  int journal_days = 14;  // A backup can be restored until it is this old.
};

}  // namespace patina
