// The entries of a recording, and their checked decoding.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "common/tick_input.hpp"
#include "proto/storage/saved.hpp"

namespace patina::recorded {

// proto/recording.proto says what each of these means.

struct File {
  std::string path{};  // Decoding makes sure that it is relative, and never goes up.
  std::string contents{};
};

struct Packs {
  std::vector<std::string> names{};
  std::vector<std::string> paths{};
};

struct Start {
  std::string map{};
  std::uint64_t seed = 0;
  TickRate rate{};
  std::uint64_t hash = 0;
  std::uint32_t earlier_files = 0;
};

struct Step {
  TickInput input{};
  std::uint64_t hash = 0;
};

struct Command {
  std::string line{};
};

struct End {
  std::uint64_t hash = 0;
};

using Entry = std::variant<File, Packs, SavedWorld, Start, Step, Command, End, ClusterInput>;

// Adds it to the end of a chunk.
void append(const Entry& entry, std::string& chunk);
Result<std::vector<Entry>> decode_chunk(std::string_view bytes);

}  // namespace patina::recorded
