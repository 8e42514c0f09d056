#include "proto/bundle.hpp"

#include <algorithm>
#include <bit>
#include <type_traits>

#include "common/random.hpp"

namespace patina {
namespace {

template <class Entries>
auto place_of(Entries& entries, Key key) {
  return std::lower_bound(
      entries.begin(), entries.end(), key,
      [](const Bundle::Entry& entry, Key sought) { return entry.key < sought; });
}

struct ValueHash {
  std::uint64_t operator()(bool flag) const { return flag ? 1 : 0; }
  std::uint64_t operator()(std::int64_t whole) const { return static_cast<std::uint64_t>(whole); }
  std::uint64_t operator()(double real) const { return std::bit_cast<std::uint64_t>(real); }
  std::uint64_t operator()(const std::string& text) const { return mix(0, text); }
  std::uint64_t operator()(EntityId id) const { return raw(id); }
  std::uint64_t operator()(const std::vector<Bundle>& list) const {
    std::uint64_t hash = list.size();
    for (const Bundle& child : list) hash = mix(hash, hash_of(child));
    return hash;
  }
};

}  // namespace

bool is_zero(const Value& value) {
  return std::visit([](const auto& held) { return held == std::decay_t<decltype(held)>{}; }, value);
}

Value zero_like(const Value& value) {
  return std::visit([](const auto& held) -> Value { return std::decay_t<decltype(held)>{}; },
                    value);
}

const Value* Bundle::find(Key key) const {
  const auto place = place_of(entries_, key);
  return place != entries_.end() && place->key == key ? &place->value : nullptr;
}

double Bundle::number(Key key) const {
  const Value* value = find(key);
  if (const auto* flag = std::get_if<bool>(value)) return *flag ? 1 : 0;
  if (const auto* whole = std::get_if<std::int64_t>(value)) return static_cast<double>(*whole);
  const auto* real = std::get_if<double>(value);
  return real != nullptr ? *real : 0;
}

void Bundle::set(Key key, Value value) {
  const auto place = place_of(entries_, key);
  if (place != entries_.end() && place->key == key) {
    place->value = std::move(value);
  } else {
    entries_.insert(place, Entry{key, std::move(value)});
  }
}

void Bundle::erase(Key key) {
  const auto place = place_of(entries_, key);
  if (place != entries_.end() && place->key == key) entries_.erase(place);
}

void Bundle::clear() { entries_.clear(); }

void Bundle::apply(const Bundle& differences) {
  for (const auto& [key, value] : differences.entries_) {
    if (is_zero(value)) {
      erase(key);
    } else {
      set(key, value);
    }
  }
}

bool Bundle::empty() const { return entries_.empty(); }

bool Bundle::operator==(const Bundle& other) const { return entries_ == other.entries_; }

Bundle differences(const Bundle& from, const Bundle& to) {
  Bundle changed;
  for (const auto& [key, value] : to.entries()) {
    const Value* before = from.find(key);
    if (before == nullptr || *before != value) changed.set(key, value);
  }
  for (const auto& [key, value] : from.entries()) {
    if (to.find(key) == nullptr) changed.set(key, zero_like(value));
  }
  return changed;
}

std::uint64_t hash_of(const Bundle& bundle) {
  std::uint64_t hash = 0;
  for (const auto& [key, value] : bundle.entries()) {
    hash =
        mix(mix(hash, raw(key) * std::uint64_t{8} + value.index()), std::visit(ValueHash{}, value));
  }
  return hash;
}

}  // namespace patina
