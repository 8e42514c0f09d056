// A simulation with a save and perhaps a recording, which a test can stop and start again. What
// fails throws.
#pragma once

#include <fstream>
#include <sstream>
#include <stdexcept>

#include <gmock/gmock.h>
#include <nlohmann/json.hpp>
#include <spdlog/spdlog.h>

#include "server/persist/saver.hpp"
#include "server/replay/playback.hpp"
#include "server/replay/recorder.hpp"
#include "tests/process_kit/temp_folder.hpp"

namespace patina {

using testing::HasSubstr;

template <class T>
T must(Result<T> result) {
  if (!result) throw std::runtime_error(result.error());
  if constexpr (!std::is_void_v<T>) return std::move(*result);
}

inline std::string contents_of(const std::filesystem::path& file) {
  std::ostringstream bytes;
  bytes << std::ifstream(file, std::ios::binary).rdbuf();
  return bytes.str();
}

// Runs this file alone, comparing every hash. Gives the number of ticks.
inline Result<Ticks> replay(const std::filesystem::path& file, const SimOptions& options = {}) {
  const auto playback = Playback::open(file, options);
  PATINA_TRY(playback);
  return (*playback)->run().map([&] { return (*playback)->ticks(); });
}

class SavedGame {
 public:
  SavedGame() { spdlog::set_level(spdlog::level::off); }

  // Gives its folder.
  std::string pack(const std::string& name, std::string_view toml, std::string_view lua = {}) {
    files.write(name + "/pack.toml", fmt::format("name = '{}'", name));
    files.write(name + "/content.toml", toml);
    if (!lua.empty()) files.write(name + "/main.lua", lua);
    return files.path() / name;
  }

  // Without saving what ran before.
  Result<> try_start(std::vector<std::string> packs = {}) {
    crash();
    packs.insert(packs.begin(), "test");
    archive_ = std::make_unique<Archive>(data.path(), archive_options);
    const auto saved = archive_->read();
    PATINA_TRY(saved);
    const SavedWorld* start = *saved ? &**saved : nullptr;
    auto made = Simulation::create(
        {.packs = packs, .map = map, .seed = 7, .manual_clock = true, .keeps_ledger = true}, start);
    PATINA_TRY(made);
    simulation = std::move(*made);
    if (records) recorder = must(Recorder::start(recording(), *simulation, start, rotation));
    saver = std::make_unique<Saver>(*simulation, *archive_);
    return {};
  }
  void start(std::vector<std::string> packs = {}) { must(try_start(std::move(packs))); }
  void restart(std::vector<std::string> packs = {}) {
    must(saver->save());
    start(std::move(packs));
  }
  void crash() {
    saver.reset();
    recorder.reset();
    simulation.reset();
    archive_.reset();
  }

  // Any number of lines. Gives the last one's value.
  nlohmann::json run(const std::string& commands) const {
    nlohmann::json value;
    std::istringstream lines(commands);
    for (std::string line; std::getline(lines, line);) {
      const auto answer = simulation->command(line);
      if (answer && !answer->ok) throw std::runtime_error(line + ": " + answer->json);
      if (answer) value = nlohmann::json::parse(answer->json)["value"];
    }
    return value;
  }
  [[nodiscard]] std::string error(const std::string& command) const {
    return nlohmann::json::parse(simulation->command(command)->json).value("error", "");
  }
  EntityId join(const std::string& name, const std::string& identity) const {
    return must(simulation->step({.joins = {{name, identity}}})[0]);
  }
  // Ends the recording and replays it. Gives the number of ticks.
  Ticks finish_and_replay() const {
    must(recorder->finish());
    return must(replay(recording()));
  }

  [[nodiscard]] std::filesystem::path file() const { return data.path() / Archive::file_name; }
  [[nodiscard]] std::filesystem::path recording() const { return files.path() / "game.replay"; }

  TempFolder data;
  TempFolder files;
  std::string map = "empty";
  bool records = false;
  RotationLimits rotation;
  ArchiveOptions archive_options;

 private:
  std::unique_ptr<Archive> archive_;

 public:
  std::unique_ptr<Simulation> simulation;
  std::unique_ptr<Recorder> recorder;
  std::unique_ptr<Saver> saver;
};

}  // namespace patina
