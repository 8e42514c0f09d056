#include "common/net/path_validator.hpp"

#include <random>
#include <utility>

namespace patina {

std::optional<std::uint32_t> PathValidator::heard_on(const UdpPath& path, Time now) {
  if (!candidate_ || candidate_->path != path) candidate_ = Candidate{path, now};
  if (now - candidate_->since < quiet_time) return std::nullopt;
  if (!std::exchange(candidate_->challenged, true)) token_ = std::random_device()();
  return token_;
}

bool PathValidator::confirm(const UdpPath& path) {
  if (!candidate_ || !candidate_->challenged || candidate_->path != path) return false;
  candidate_.reset();
  return true;
}

}  // namespace patina
