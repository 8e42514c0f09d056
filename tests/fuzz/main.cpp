// libFuzzer's entry points. A run of a whole world is slow, so the mutators keep an input's syntax
// intact most of the time, and spend the runs on its meaning.
#include <algorithm>
#include <cctype>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <fstream>
#include <limits>
#include <span>

#include "common/random.hpp"
#include "tests/fuzz/fields.hpp"
#include "tests/fuzz/targets.hpp"

extern "C" std::size_t LLVMFuzzerMutate(std::uint8_t* data, std::size_t size, std::size_t max_size);

namespace patina::fuzz {
namespace {

// libFuzzer's hooks have no argument for it.
const Target* chosen = nullptr;
Seeds seeds;

using Texts = std::vector<std::string>;

std::string joined(const Texts& parts) {
  std::string whole;
  for (const std::string& part : parts) whole += part;
  return whole;
}

// Cuts before each byte for which `cuts(previous, byte)` holds.
template <class Cuts>
Texts split(std::string_view text, const Cuts& cuts) {
  Texts parts{""};
  for (const char byte : text) {
    if (!parts.back().empty() && cuts(parts.back().back(), byte)) parts.emplace_back();
    parts.back() += byte;
  }
  return parts;
}

bool in_word(char byte) {
  return std::isalnum(static_cast<unsigned char>(byte)) != 0 || byte == '_' || byte == '.' ||
         byte == ':' || byte == '-';
}

Texts lines_of(std::string_view text) {
  return split(text, [](char previous, char) { return previous == '\n'; });
}

// And the gaps between them.
Texts words_of(std::string_view text) {
  return split(text, [](char previous, char byte) { return in_word(previous) != in_word(byte); });
}

bool is_number(const std::string& word) {
  return !word.empty() && word.find_first_not_of("-.0123456789e") == std::string::npos;
}

class Mutator {
 public:
  explicit Mutator(unsigned seed) : random_(seed) {}

  void mutate(std::string& input) {
    for (std::size_t rounds = 1 + below(3); rounds > 0; --rounds) {
      if (chosen->form == Target::Form::text) mutate_text(input);
      if (chosen->form == Target::Form::fields) mutate_fields(input, any(seeds));
    }
  }

 private:
  std::size_t below(std::size_t count) { return random_.below(count); }
  template <class Range>
  auto any_place(Range& range) {
    return range.begin() + static_cast<std::ptrdiff_t>(below(range.size()));
  }
  template <class Range>
  auto any(const Range& range) -> Range::value_type {
    return *any_place(range);
  }

  static void mutate_bytes(std::string& bytes) {
    const std::size_t size = bytes.size();
    bytes.resize(size + 32);
    bytes.resize(
        LLVMFuzzerMutate(reinterpret_cast<std::uint8_t*>(bytes.data()), size, bytes.size()));
  }

  // Removes, repeats or moves one element, or takes one from `others`.
  template <class List>
  void rearrange(List& list, const List& others) {
    const std::size_t how = list.empty() ? 3 : below(5);
    if (how >= 3 && others.empty()) return;
    auto element = any(how >= 3 ? others : list);
    if (how < 2) {
      const auto place = any_place(list);
      element = *place;
      list.erase(place);
    }
    if (how > 0) list.insert(list.begin() + static_cast<long>(below(list.size() + 1)), element);
  }

  void mutate_text(std::string& text) {
    const std::size_t how = below(16);
    if (how == 0 || text.empty()) return mutate_bytes(text);
    if (how == 1) {
      *any_place(text) = any(text);
      return;
    }
    const auto clauses_of = [](std::string_view whole) {
      return split(whole, [](char previous, char) { return std::strchr(",{[\n", previous); });
    };
    Texts parts = how < 6 ? lines_of(text) : how < 7 ? clauses_of(text) : words_of(text);
    if (how < 6) {
      rearrange(parts, lines_of(any(seeds)));
    } else if (how < 7) {
      parts.erase(any_place(parts));
    } else if (how < 12) {
      replace_number(parts);
    } else {
      replace_word(parts);
    }
    text = joined(parts);
  }

  void replace_number(Texts& words) {
    static const Texts edges = words_of(
        "0 1 2 3 -1 0.5 1e-9 1e-320 8 20 32 64 100 128 255 256 360 1000 2000 8192 65536 1000000 "
        "-1000000 31536000 2147483648 9007199254740992 1e308 -1e308 nan inf false true ");
    auto word = std::find_if(any_place(words), words.end(), is_number);
    if (word == words.end()) word = std::ranges::find_if(words, is_number);
    if (word == words.end()) return;
    *word = below(3) == 0 ? std::to_string(below(24)) : edges[below(edges.size() / 2) * 2];
  }

  // Mostly by one that follows the same word in a seed, and so is of the same kind.
  void replace_word(Texts& words) {
    const std::size_t at = below(words.size());
    if (at < 2 || !in_word(words[at][0])) return;
    const bool alike = below(4) > 0;
    const Texts others = below(2) == 0 ? words : words_of(any(seeds));
    Texts choices;
    for (std::size_t other = 2; other < others.size(); ++other) {
      if (alike ? others[other - 2] == words[at - 2] : others[other - 1] == words[at - 1])
        choices.push_back(others[other]);
    }
    if (!choices.empty()) words[at] = any(choices);
  }

  // `other` is what a seed has in the same place.
  void mutate_fields(std::string& message, std::string_view other) {
    std::string_view rest = message;
    std::vector<WireField> fields = take_fields(rest);
    if (below(24) == 0 || (!rest.empty() && below(4) > 0)) return mutate_bytes(message);
    std::vector<WireField> others = take_fields(other);
    const std::size_t how = fields.empty() ? 0 : below(16);
    if (how < 2) {
      rearrange(fields, others);
    } else if (how < 3) {
      // A field that is 0 is left out of every seed.
      fields.push_back({1 + below(12), WireField::Kind::varint, {}, edge_near(0)});
    } else {
      // The larger of two, as that has more inside it.
      WireField& field = *std::max(any_place(fields), any_place(fields), [](auto one, auto two) {
        return one->bytes.size() < two->bytes.size();
      });
      std::erase_if(others, [&](const WireField& like) { return like.number != field.number; });
      mutate_field(field, others.empty() ? "" : any(others).bytes);
    }
    std::string whole;
    for (const WireField& field : fields) whole += written(field);
    message = whole.append(rest);
  }

  void mutate_field(WireField& field, const std::string& other) {
    using Limits = std::numeric_limits<double>;
    constexpr std::array reals{0.0, -1.0, 1e-30, 0.5, 100.0, 1e6, -1e6, 1e30, Limits::infinity()};
    const auto overwrite = [&](auto real) { std::memcpy(field.bytes.data(), &real, sizeof real); };
    if (field.kind == WireField::Kind::varint) field.value = edge_near(field.value);
    if (field.kind == WireField::Kind::fixed32) overwrite(static_cast<float>(any(reals)));
    if (field.kind == WireField::Kind::fixed64) overwrite(any(reals) * (below(4) == 0 ? 1e278 : 1));
    if (field.kind != WireField::Kind::bytes) return;

    std::string_view rest = field.bytes;
    take_fields(rest);
    if (rest.empty() && below(8) > 0) return mutate_fields(field.bytes, other);
    if (below(2) == 0) return mutate_bytes(field.bytes);
    if (field.bytes.size() % sizeof(double) == 0 && !field.bytes.empty() && below(2) == 0) {
      const double real = any(reals);
      std::memcpy(&field.bytes[below(field.bytes.size() / sizeof real) * sizeof real], &real,
                  sizeof real);
      return;
    }
    // As a packed list of varints.
    Texts words = split(field.bytes, [](char previous, char) { return (previous & 0x80) == 0; });
    std::string& word = *any_place(words);
    std::string_view digits = word;
    word = varint(edge_near(take_varint(digits).value_or(0)));
    field.bytes = joined(words);
  }

  std::uint64_t edge_near(std::uint64_t value) {
    const std::size_t how = below(4);
    if (how == 0) return value + below(9) - 4;
    if (how == 1) return below(32);
    if (how == 2) return (std::uint64_t{1} << below(64)) - below(2);
    return (below(2) == 0 ? std::uint64_t{1} << 32U : 0) - 1 - below(16);
  }

  Random random_;
};

}  // namespace
}  // namespace patina::fuzz

// patina-fuzz --list
// patina-fuzz --target=NAME [--seed-into=FOLDER] [LIBFUZZER_ARGUMENT]...
// libFuzzer leaves flags with two dashes alone.
extern "C" int LLVMFuzzerInitialize(const int* count, char*** arguments) {
  using namespace patina::fuzz;
  std::string folder;
  for (const std::string argument : std::span(*arguments, static_cast<std::size_t>(*count))) {
    for (const Target& target : targets) {
      if (argument == "--list") std::puts(std::string(target.name).c_str());
      if (argument == "--target=" + std::string(target.name)) chosen = &target;
    }
    if (argument == "--list") std::exit(0);
    if (argument.starts_with("--seed-into=")) folder = argument.substr(argument.find('=') + 1);
  }
  if (chosen == nullptr) {
    std::fputs("give --target=NAME, with one of the names from --list\n", stderr);
    std::exit(2);
  }
  seeds = seeds_of(*chosen);
  for (std::size_t number = 0; number < seeds.size() && !folder.empty(); ++number)
    std::ofstream(folder + "/seed-" + std::to_string(number), std::ios::binary) << seeds[number];
  return 0;
}

extern "C" int LLVMFuzzerTestOneInput(const char* data, std::size_t size) {
  patina::fuzz::chosen->run({data, size});
  return 0;
}

extern "C" std::size_t LLVMFuzzerCustomMutator(char* data, std::size_t size, std::size_t max_size,
                                               unsigned seed) {
  std::string input(data, size);
  patina::fuzz::Mutator(seed).mutate(input);
  return input.copy(data, max_size);
}
