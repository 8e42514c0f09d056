// Lines for items' histories that wait to be saved. A new world may have a million at once, so each
// is packed into about 20 bytes.
#pragma once

#include <cstddef>
#include <functional>
#include <map>
#include <string>
#include <vector>

#include "proto/storage/history.hpp"

namespace patina {

class Cursor;

struct LedgerEntry {
  EntityId item{};
  std::string type{};  // Only with the first line.
  History::Line line{};
  std::uint64_t left_out = 0;  // The same, for a history that began in another world.
};

class LedgerQueue {
 public:
  // Further ones are not added.
  static constexpr std::size_t max_entries = 2'000'000;

  void add(const LedgerEntry& entry);
  void append(LedgerQueue later);
  [[nodiscard]] std::size_t size() const { return size_; }
  [[nodiscard]] bool empty() const { return size_ == 0; }
  // By rising item, and each item's in the order in which they were added.
  void each_by_item(const std::function<void(const LedgerEntry&)>& visit) const;

 private:
  std::size_t number_of(const std::string& text);
  void read(Cursor& cursor, LedgerEntry& entry) const;

  std::string bytes_;
  std::size_t size_ = 0;
  // Types and names repeat, so each is kept once.
  std::vector<std::string> texts_;
  std::map<std::string, std::size_t> numbers_;
};

}  // namespace patina
