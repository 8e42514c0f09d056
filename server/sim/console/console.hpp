// One language for operators, modders and tests: a command on a line, and a line of JSON in answer.
#pragma once

#include <functional>
#include <map>
#include <optional>
#include <string>
#include <string_view>

#include <nlohmann/json.hpp>

#include "server/sim/console/words.hpp"
#include "server/sim/simulation.hpp"

namespace patina {

// Keeps keys in the order given.
using Json = nlohmann::ordered_json;

Answer to_answer(Result<Json> result);

class Console {
 public:
  // It changes nothing if it fails.
  using Handler = std::function<Result<Json>(Words&)>;

  // Its answer is worked out on another thread.
  using SlowHandler = std::function<Result<PendingAnswer>(Words&)>;

  // Refuses a line before it counts as an input, by rules that a replay must not depend on.
  using Screen = std::function<Result<>(Words)>;

  struct Reply {
    PendingAnswer answer{};  // Empty for a comment or a blank line.
    bool is_input = false;
  };

  Console();
  Console(const Console&) = delete;
  Console& operator=(const Console&) = delete;

  // The first word of `usage` is the command's name.
  void add(std::string usage, std::string summary, Handler handler);
  // For one that changes the world itself, and so must be recorded.
  void add_input(std::string usage, std::string summary, Handler handler);
  void add_slow(std::string usage, std::string summary, SlowHandler handler);
  // As `add_input`, for a mod's. It hides any other of its name until `clear_overrides`.
  void add_override(std::string usage, std::string summary, Handler handler);
  void clear_overrides() { overrides_.clear(); }
  // For a command that has been added.
  void screen(const std::string& name, Screen check) {
    commands_.at(name).check = std::move(check);
  }
  // For a replay, whose lines were let in when they were recorded.
  void stop_screening() { screens_ = false; }
  void remove(const std::string& name) { commands_.erase(name); }
  Reply run(std::string_view line);

 private:
  struct Entry {
    std::string usage;
    std::string summary;
    SlowHandler handler;
    bool is_input = false;
    Screen check{};
  };

  using Entries = std::map<std::string, Entry>;

  static void insert(Entry entry, Entries& entries);
  [[nodiscard]] std::map<std::string, const Entry*> available() const;
  Result<const Entry*> find(Words& words) const;
  Result<PendingAnswer> execute(std::string_view line, bool& is_input);
  Result<Json> help(Words& words) const;

  Entries commands_;
  Entries overrides_;
  bool screens_ = true;
};

}  // namespace patina
