#include "proto/storage/ledger_queue.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <utility>

#include "proto/wire/packing.hpp"

namespace patina {

std::size_t LedgerQueue::number_of(const std::string& text) {
  const auto [found, is_new] = numbers_.try_emplace(text, texts_.size());
  if (is_new) texts_.push_back(text);
  return found->second;
}

void LedgerQueue::add(const LedgerEntry& entry) {
  if (size_ == max_entries) return;
  const auto& [tick, action, floor, x, y, by, quantity] = entry.line;
  const std::array<std::uint64_t, 10> numbers{raw(entry.item),
                                              number_of(entry.type),
                                              entry.left_out,
                                              static_cast<std::uint64_t>(tick),
                                              raw(action),
                                              static_cast<std::uint32_t>(floor),
                                              std::bit_cast<std::uint32_t>(x),
                                              std::bit_cast<std::uint32_t>(y),
                                              number_of(by),
                                              quantity};
  std::array<char, numbers.size() * Packer::max_varint_bytes> packed{};
  char* end = packed.data();
  for (const std::uint64_t number : numbers) end = Packer::put_varint(number, end);
  bytes_.append(packed.data(), end);
  ++size_;
}

void LedgerQueue::read(Cursor& cursor, LedgerEntry& entry) const {
  const auto next = [&cursor] { return *cursor.varint(); };
  const auto next_word = [&next] { return static_cast<std::uint32_t>(next()); };
  entry.item = EntityId{next()};
  entry.type = texts_[next()];
  entry.left_out = next();
  entry.line.tick = static_cast<Tick>(next());
  entry.line.action = static_cast<LedgerAction>(next());
  entry.line.floor = static_cast<int>(next_word());
  entry.line.x = std::bit_cast<float>(next_word());
  entry.line.y = std::bit_cast<float>(next_word());
  entry.line.by = texts_[next()];
  entry.line.quantity = next_word();
}

void LedgerQueue::append(LedgerQueue later) {
  if (empty()) {
    *this = std::move(later);
    return;
  }
  LedgerEntry entry;
  for (Cursor cursor(later.bytes_); cursor.left() > 0;) {
    later.read(cursor, entry);
    add(entry);
  }
}

void LedgerQueue::each_by_item(const std::function<void(const LedgerEntry&)>& visit) const {
  LedgerEntry entry;
  std::vector<std::pair<EntityId, std::size_t>> starts;
  starts.reserve(size_);
  for (Cursor cursor(bytes_); cursor.left() > 0;) {
    const std::size_t start = bytes_.size() - cursor.left();
    read(cursor, entry);
    starts.emplace_back(entry.item, start);
  }
  std::ranges::sort(starts);
  for (const auto& [item, start] : starts) {
    Cursor cursor(std::string_view(bytes_).substr(start));
    read(cursor, entry);
    visit(entry);
  }
}

}  // namespace patina
