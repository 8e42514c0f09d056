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

class Console {
 public:
  // It changes nothing if it fails.
  using Handler = std::function<Result<Json>(Words&)>;

  Console();
  Console(const Console&) = delete;
  Console& operator=(const Console&) = delete;

  // The first word of `usage` is the command's name.
  void add(std::string usage, std::string summary, Handler handler);
  void remove(const std::string& name) { commands_.erase(name); }
  // Comments and blank lines get no answer.
  std::optional<Answer> run(std::string_view line);

 private:
  struct Entry {
    std::string usage;
    std::string summary;
    Handler handler;
  };

  Result<const Entry*> find(Words& words) const;
  Result<Json> execute(std::string_view line);
  Result<Json> help(Words& words) const;

  std::map<std::string, Entry> commands_;
};

}  // namespace patina
