// Mutated bytes seldom make a row that decodes and says something new. This does.
#pragma once

#include <array>

#include "common/random.hpp"
#include "tests/fuzz/sample.hpp"

namespace patina::fuzz {

class RowEditor {
 public:
  // Types and ids are taken from `rows`, and new components from the sample.
  RowEditor(std::string_view seed, const std::vector<SavedEntity>& rows)
      : random_(mix(0, seed)), rows_(rows) {}

  std::size_t pick(std::size_t count) { return random_.below(count); }

  void edit(SavedEntity& row) {
    const SavedEntity& other = any(rows_);
    const std::uint64_t how = random_.below(16);
    if (how == 0 && row.id != the_world && other.id != the_world) {
      row.type = other.type;
    } else if (how < 8) {
      change_any(row.state);
    } else {
      for (const auto& [key, zero] : any(sample().components)) {
        if (how < 12) row.state.set(key, donated(key, zero));
        if (how >= 12) row.state.set(key, changed(donated(key, zero)));
      }
    }
  }

 private:
  template <class Range>
  const typename Range::value_type& any(const Range& range) {
    return range[random_.below(range.size())];
  }

  Value donated(Key key, const Value& zero) {
    std::vector<Value> values;
    for (const SavedEntity& row : sample().rows) {
      if (const Value* value = row.state.find(key)) values.push_back(*value);
    }
    return values.empty() ? changed(zero) : any(values);
  }

  void change_any(Bundle& bundle) {
    if (bundle.empty()) return;
    const Bundle::Entry entry = any(bundle.entries());
    if (random_.chance(0.2)) return bundle.erase(entry.key);
    bundle.set(entry.key, changed(entry.value));
  }

  Value changed(Value value) {
    std::visit([this](auto& held) { change(held); }, value);
    return value;
  }

  void change(bool& flag) { flag = random_.chance(0.8); }
  void change(std::int64_t& whole) {
    constexpr std::array<std::int64_t, 9> edges{
        -1, 255, 65535, 1'000'000, INT32_MAX, INT32_MIN, INT64_C(1) << 40, INT64_MAX, INT64_MIN};
    whole = random_.chance(0.5) ? any(edges) : static_cast<std::int64_t>(random_.below(40));
  }
  void change(double& real) {
    constexpr std::array edges{0.0, -1.0, 1e-320, 1e-9, 9.0, 1e4, 1e12, -1e12, 1e308, -1e308};
    real = random_.chance(0.5) ? any(edges) : random_.between(0, 9);
  }
  void change(std::string& text) {
    text = any(std::array<std::string, 5>{"", "ada", "base:9mm", "\xFF", std::string(2000, 'x')});
  }
  void change(EntityId& id) { id = any(rows_).id; }
  void change(std::vector<Bundle>& list) {
    if (list.empty() || random_.chance(0.2)) {
      const Bundle element = list.empty() ? Bundle() : any(list);
      list.resize(random_.chance(0.5) ? 100 : list.size() + 1, element);
    }
    Bundle& element = list[random_.below(list.size())];
    if (random_.chance(0.7)) return change_any(element);
    // Zeros are left out, and the kinds of an element's fields are not known here.
    const Value zero = any(std::array{Value{std::int64_t{0}}, Value{EntityId{}}, Value{0.0}});
    element.set(static_cast<Key>(1 + random_.below(4)), changed(zero));
  }

  Random random_;
  const std::vector<SavedEntity>& rows_;
};

}  // namespace patina::fuzz
