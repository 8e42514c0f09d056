// What a player has chosen, and the files in which that lasts.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "client/ui/bindings.hpp"
#include "common/result.hpp"

namespace patina {

struct Preferences {
  static constexpr int least_turn_speed = 10;
  static constexpr int most_turn_speed = 400;

  std::string name{};  // Empty for the login name.
  bool first_person = false;
  bool fullscreen = false;
  bool hints = true;
  int volume = 100;  // This and the next two are percentages.
  int music = 100;
  int turn_speed = 100;
  Bindings keys{};
  std::string language{};  // Of games' texts. Empty for the system's.

  friend bool operator==(const Preferences&, const Preferences&) = default;
};

// An input's name as Bindings has it, from any letter case. None if there is no such input.
using InputNames = std::function<std::optional<std::string>(const std::string& typed)>;

class PreferenceFolder {
 public:
  static constexpr std::size_t max_file_bytes = std::size_t{64} * 1024;
  static constexpr std::size_t max_recent = 4;

  // With an empty path nothing lasts.
  PreferenceFolder(std::filesystem::path folder, InputNames names)
      : folder_(std::move(folder)), names_(std::move(names)) {}

  // What is missing or faulty has its default.
  Preferences load();
  // Of the last `load`, each as FILE:LINE: and a cause.
  [[nodiscard]] const std::vector<std::string>& faults() const { return faults_; }
  // Writes what differs between the two into the file as it is now, as another client or an editor
  // may have changed the rest. A file with faults is left alone, as what was meant would be lost.
  Result<> save(const Preferences& before, const Preferences& after);

  // Servers, the latest first.
  [[nodiscard]] std::vector<std::string> recent() const;
  Result<> note_joined(const std::string& server) const;

 private:
  std::filesystem::path folder_;
  InputNames names_;
  std::vector<std::string> faults_;
};

}  // namespace patina
