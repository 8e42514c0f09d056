// Who may join: the bans, the allow-list and the password. Also who is an operator.
#pragma once

#include <chrono>
#include <cstddef>
#include <map>
#include <optional>
#include <string>
#include <string_view>

#include "common/secure/password.hpp"
#include "common/tick.hpp"
#include "proto/wire/control.hpp"
#include "server/session/key_list.hpp"

namespace patina {

// Each may be empty.
struct AdmissionOptions {
  std::string password{};
  std::string allow_list{};  // A file.
  std::string bans{};        // A file, which is made by the first ban.
  std::string operators{};   // A file.
};

class Admission {
 public:
  // An address may give this many wrong passwords, and then one more in each period.
  static constexpr int free_guesses = 5;
  static constexpr Time guess_period = std::chrono::seconds{10};
  // Beyond this many addresses, the one that is nearest to being forgiven is forgotten.
  static constexpr std::size_t max_guessers = 4096;
  static constexpr Time file_check_period = std::chrono::seconds{1};

  // Admits everyone, and keeps its bans in memory.
  Admission() = default;
  static Result<Admission> open(const AdmissionOptions& options);

  // For the server with this key, or none without a password. It is slow, so ask only once.
  [[nodiscard]] std::optional<KeyBytes> password_key(const PublicKey& server) const;
  // What to tell a newcomer who may not join. `address` is HOST:PORT.
  std::optional<Farewell> judge(const PublicKey& key, PasswordVerdict password,
                                std::string_view address, Time now);
  // The same by the lists alone, for a player who is already in.
  [[nodiscard]] std::optional<Farewell> judge(const PublicKey& key) const;
  // Call often. True when a file has been edited, and the players must be judged again.
  bool follow_edits(Time now);

  [[nodiscard]] bool has_operators() const { return operators_.has_value(); }
  [[nodiscard]] bool is_operator(const PublicKey& key) const {
    return operators_ && operators_->entries().contains(key);
  }

  // A key's comment is the reason.
  KeyList& bans() { return bans_; }

 private:
  void refresh_lists();
  std::optional<Farewell> judge_password(PasswordVerdict password, const std::string& host,
                                         Time now);

  std::string password_;
  std::optional<KeyList> allowed_;
  std::optional<KeyList> operators_;
  KeyList bans_;
  std::map<std::string, Time> forgiven_at_;  // By host.
  Time next_file_check_ = Time::min();
  bool edited_ = false;    // Since the last check.
  bool settling_ = false;  // Before that, and not yet reported.
};

}  // namespace patina
