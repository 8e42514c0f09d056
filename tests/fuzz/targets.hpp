// The fuzz targets: one for each parser, each going on to what the product does with such input.
#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace patina::fuzz {

using Seeds = std::vector<std::string>;

struct Target {
  // Decides how inputs are mutated.
  enum class Form : std::uint8_t { text, fields };

  std::string_view name;
  Form form{};
  // A fault aborts or throws.
  void (*run)(std::string_view input) = nullptr;
  // Binary seeds come from the product's own encoders, so that they follow its formats.
  Seeds (*make_seeds)() = nullptr;
};

void bundle(std::string_view input);
void server_messages(std::string_view input);
void client_messages(std::string_view input);
void requests(std::string_view input);
void windows(std::string_view input);
void content(std::string_view input);
void maps(std::string_view input);
void models(std::string_view input);
void tiled(std::string_view input);
void console(std::string_view input);
void handshake(std::string_view input);
void save_rows(std::string_view input);
void replay(std::string_view input);
void journeys(std::string_view input);

Seeds bundle_seeds();
Seeds models_seeds();
Seeds tiled_seeds();
Seeds server_messages_seeds();
Seeds client_messages_seeds();
Seeds requests_seeds();
Seeds windows_seeds();
Seeds handshake_seeds();
Seeds save_rows_seeds();
Seeds replay_seeds();
Seeds journeys_seeds();

inline constexpr std::array targets{
    Target{"bundle", Target::Form::fields, bundle, bundle_seeds},
    Target{"content", Target::Form::text, content},
    Target{"maps", Target::Form::text, maps},
    Target{"models", Target::Form::text, models, models_seeds},
    Target{"tiled", Target::Form::text, tiled, tiled_seeds},
    Target{"server_messages", Target::Form::fields, server_messages, server_messages_seeds},
    Target{"client_messages", Target::Form::fields, client_messages, client_messages_seeds},
    Target{"requests", Target::Form::fields, requests, requests_seeds},
    Target{"windows", Target::Form::fields, windows, windows_seeds},
    Target{"console", Target::Form::text, console},
    Target{"handshake", Target::Form::fields, handshake, handshake_seeds},
    Target{"save_rows", Target::Form::fields, save_rows, save_rows_seeds},
    Target{"replay", Target::Form::fields, replay, replay_seeds},
    Target{"journeys", Target::Form::fields, journeys, journeys_seeds},
};

// Those that it makes, and the files in seeds/NAME.
Seeds seeds_of(const Target& target);

}  // namespace patina::fuzz
