// What the player enters in the choices, numbers and fields of the server's windows. It shows at
// once, and no update of a window disturbs it.
#pragma once

#include <map>
#include <optional>
#include <span>
#include <string>

#include "client/core/client.hpp"
#include "client/ui/gesture.hpp"
#include "client/view/windows/painting.hpp"

namespace patina {

class ValueEditor {
 public:
  using Place = std::pair<std::string, std::string>;  // A window's name, and a widget's key.

  // It outlives this.
  explicit ValueEditor(Client& client) : client_(client) {}

  // After each of the client's updates.
  void follow(std::span<const Reply> replies, Time now);

  // For a press on a part of the widget, as PlacedWidget numbers them.
  void press(const std::string& window, const Widget& widget, int part);
  [[nodiscard]] bool typing() const { return draft_.has_value(); }
  // Of what is being typed. Gives whether the gesture was for that; if not, it may have ended it.
  bool take(const Gesture& gesture);
  // Sends what is being typed.
  void finish();

  [[nodiscard]] std::optional<Place> typing_in() const {
    return draft_ ? std::optional(draft_->place) : std::nullopt;
  }
  [[nodiscard]] ShownValue value_of(const std::string& window, const Widget& widget) const;

 private:
  struct Draft {
    Place place{};
    std::string text{};
    std::string composition{};
  };
  struct Sent {
    std::string value{};
    std::uint32_t number = 0;
    std::optional<Time> answered_at{};
  };

  // Null if it is gone or disabled.
  [[nodiscard]] const Widget* find(const Place& place) const;
  void send(const Place& place, const Widget& widget, const std::string& value);
  void spell(Meaning direction, std::size_t max_bytes);

  Client& client_;
  std::optional<Draft> draft_;
  std::map<Place, Sent> sent_;
};

}  // namespace patina
