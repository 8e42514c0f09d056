#include "proto/storage/history.hpp"

#include "proto/bundle_codec.hpp"
#include "saved.pb.h"

namespace patina {

void History::add(Line line) {
  if (lines.size() >= max_lines) {
    lines.erase(lines.begin() + 1);
    ++left_out;
  }
  lines.push_back(std::move(line));
}

std::string encode(const History& history) {
  thread_local pb::History message;
  message.Clear();
  message.set_type(history.type);
  message.set_left_out(history.left_out);
  for (const History::Line& line : history.lines) {
    pb::History::Line& packed = *message.add_lines();
    packed.set_tick(static_cast<std::uint64_t>(line.tick));
    packed.set_action(raw(line.action));
    packed.set_by(line.by);
    packed.set_quantity(line.quantity);
    packed.set_x(line.x);
    packed.set_y(line.y);
    packed.set_floor(static_cast<std::uint32_t>(line.floor));
  }
  return message.SerializeAsString();
}

Result<History> decode_history(std::string_view bytes) {
  thread_local pb::History message;
  PATINA_TRY(parse(bytes, message));
  History history{message.type(), {}, message.left_out()};
  for (const pb::History::Line& line : message.lines()) {
    if (line.action() >= action_names.size()) return fail("action {} is unknown", line.action());
    history.add({static_cast<Tick>(line.tick()), static_cast<LedgerAction>(line.action()),
                 static_cast<int>(line.floor()), line.x(), line.y(), line.by(), line.quantity()});
  }
  return history;
}

}  // namespace patina
