#include "server/session/admission.hpp"

#include <algorithm>
#include <utility>

#include <spdlog/spdlog.h>

#include "common/peer_address.hpp"
#include "common/text.hpp"

namespace patina {

Result<Admission> Admission::open(const AdmissionOptions& options) {
  Admission admission;
  admission.password_ = trimmed(options.password);
  for (const auto& [file, list] : {std::pair{options.allow_list, &admission.allowed_},
                                   std::pair{options.operators, &admission.operators_}}) {
    if (file.empty()) continue;
    auto keys = KeyList::open(file, KeyList::IfMissing::fail);
    PATINA_TRY(keys);
    *list = std::move(*keys);
  }
  if (!options.bans.empty()) {
    auto bans = KeyList::open(options.bans, KeyList::IfMissing::empty);
    PATINA_TRY(bans);
    admission.bans_ = std::move(*bans);
  }
  return admission;
}

std::optional<KeyBytes> Admission::password_key(const PublicKey& server) const {
  if (password_.empty()) return std::nullopt;
  return derive_password_key(password_, server);
}

std::optional<Farewell> Admission::judge(const PublicKey& key, PasswordVerdict password,
                                         std::string_view address, Time now) {
  refresh_lists();
  if (auto refusal = judge(key)) return refusal;
  return judge_password(password, host_of(address), now);
}

std::optional<Farewell> Admission::judge(const PublicKey& key) const {
  if (const auto ban = bans_.entries().find(key); ban != bans_.entries().end()) {
    return Farewell{ban->second.empty() ? "banned" : "banned: " + ban->second};
  }
  if (allowed_ && !allowed_->entries().contains(key)) {
    return Farewell{"this key is not on the server's allow-list: " + key.hex()};
  }
  return std::nullopt;
}

bool Admission::follow_edits(Time now) {
  if (now < next_file_check_) return false;
  next_file_check_ = now + file_check_period;
  refresh_lists();
  // A file that was caught half saved must not send anyone away, so it has to rest first.
  const bool was_settling = std::exchange(settling_, std::exchange(edited_, false));
  return was_settling && !settling_;
}

void Admission::refresh_lists() {
  const auto refresh = [this](KeyList& list) {
    const Result<bool> changed = list.refresh();
    if (!changed) spdlog::error("{}; the list stays as it was", changed.error());
    edited_ = edited_ || changed.value_or(false);
  };
  refresh(bans_);
  if (allowed_) refresh(*allowed_);
  if (operators_) refresh(*operators_);
}

std::optional<Farewell> Admission::judge_password(PasswordVerdict password, const std::string& host,
                                                  Time now) {
  if (password_.empty()) return std::nullopt;
  if (password == PasswordVerdict::missing)
    return Farewell{.reason = "the server needs a password", .wants_password = true};
  const auto known = forgiven_at_.find(host);
  const Time forgiven_at = known != forgiven_at_.end() ? std::max(known->second, now) : now;
  // The right one is refused too, or the answer would still tell a guesser which it is.
  if (const Time wait = forgiven_at - now - (free_guesses - 1) * guess_period; wait > Time{}) {
    return Farewell{fmt::format("too many wrong passwords from this address: try again in {} s",
                                std::chrono::ceil<std::chrono::seconds>(wait).count()),
                    true};
  }
  if (password == PasswordVerdict::right) return std::nullopt;

  if (known == forgiven_at_.end() && forgiven_at_.size() == max_guessers) {
    forgiven_at_.erase(
        std::ranges::min_element(forgiven_at_, {}, [](const auto& entry) { return entry.second; }));
  }
  forgiven_at_[host] = forgiven_at + guess_period;
  return Farewell{.reason = "wrong password", .wants_password = true};
}

}  // namespace patina
