#include "proto/wire/inputs.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

#include "proto/bundle_codec.hpp"
#include "wire.pb.h"

namespace patina {
namespace {

constexpr int max_move = 127;
constexpr double steps_per_tick = 16;
constexpr std::uint64_t max_seen_steps = std::uint64_t{1} << 52U;

bool is_move(int part) { return part >= -max_move && part <= max_move; }

Result<Input> unpack(const pb::Input& message) {
  if (!is_move(message.move_x()) || !is_move(message.move_y())) {
    return fail("move ({}, {}) is out of range", message.move_x(), message.move_y());
  }
  if (message.aim() >= Angle::full_turn) return fail("aim {} is out of range", message.aim());
  if ((message.held() | message.pressed()) > Buttons::all) return fail("a button is out of range");
  if (message.select() > Input::max_slots) return fail("slot {} is out of range", message.select());
  Input input{{static_cast<double>(message.move_x()), static_cast<double>(message.move_y())},
              {static_cast<std::uint16_t>(message.aim())},
              {static_cast<std::uint8_t>(message.held())},
              {static_cast<std::uint8_t>(message.pressed())}};
  if (message.seen() > max_seen_steps) return fail("the tick that was seen is out of range");
  input.seen_tick = static_cast<double>(message.seen()) / steps_per_tick;
  input.actions_held = message.actions_held();
  input.actions_pressed = message.actions_pressed();
  if (message.select() > 0) input.select = static_cast<Slot>(message.select() - 1);
  return input;
}

}  // namespace

void Receipt::note_applied(Sequence sequence) {
  const Sequence skipped = sequence - newest - 1;
  if (skipped >= window) {
    missed = ~std::uint64_t{0};
  } else {
    missed = (missed << 1U << skipped) | ((std::uint64_t{1} << skipped) - 1);
  }
  newest = sequence;
}

Input as_sent(Input input) {
  if (!std::isfinite(input.move.x) || !std::isfinite(input.move.y)) input.move = {};
  const bool in_range = input.seen_tick > 0 && input.seen_tick * steps_per_tick < max_seen_steps;
  input.seen_tick = in_range ? std::round(input.seen_tick * steps_per_tick) / steps_per_tick : 0;
  const double longest = std::max(std::abs(input.move.x), std::abs(input.move.y));
  if (longest > 0) {
    input.move = {std::round(input.move.x / longest * max_move),
                  std::round(input.move.y / longest * max_move)};
  }
  return input;
}

std::string encode(const Inputs& inputs) {
  thread_local pb::Inputs message;
  message.Clear();
  message.set_newest_delta(inputs.receipt.newest);
  message.set_missed(inputs.receipt.missed);
  message.set_first_input(inputs.first);
  message.set_catalogs(inputs.catalogs);
  for (const Input& intended : inputs.inputs) {
    const Input input = as_sent(intended);
    pb::Input& entry = *message.add_inputs();
    entry.set_move_x(static_cast<std::int32_t>(input.move.x));
    entry.set_move_y(static_cast<std::int32_t>(input.move.y));
    entry.set_aim(input.aim.hundredths);
    entry.set_held(input.held.bits);
    entry.set_pressed(input.pressed.bits);
    entry.set_actions_held(input.actions_held);
    entry.set_actions_pressed(input.actions_pressed);
    entry.set_select(input.select ? *input.select + 1U : 0U);
    entry.set_seen(static_cast<std::uint64_t>(input.seen_tick * steps_per_tick));
  }
  return message.SerializeAsString();
}

Result<> decode(std::string_view bytes, Inputs& inputs) {
  thread_local pb::Inputs message;
  PATINA_TRY(parse(bytes, message));
  if (static_cast<std::size_t>(message.inputs_size()) > Inputs::max_count) {
    return fail("{} inputs in one message is over the limit of {}", message.inputs_size(),
                Inputs::max_count);
  }
  if (message.first_input() == 0 ||
      message.first_input() > std::numeric_limits<Sequence>::max() - Inputs::max_count) {
    return fail("input number {} is out of range", message.first_input());
  }
  inputs.receipt = {message.newest_delta(), message.missed()};
  inputs.first = message.first_input();
  inputs.catalogs = message.catalogs();
  inputs.inputs.clear();
  for (const pb::Input& entry : message.inputs()) {
    const auto input = unpack(entry);
    PATINA_TRY(input);
    inputs.inputs.push_back(*input);
  }
  return {};
}

}  // namespace patina
