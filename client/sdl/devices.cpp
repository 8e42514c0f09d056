#include "client/sdl/devices.hpp"

#include <algorithm>
#include <span>

#include "common/text.hpp"

namespace patina {
namespace {

using Kind = Gesture::Kind;

constexpr double dead_zone = 0.25;
// Apart, so that a trembling finger does not press again and again.
constexpr double press_share = 0.5;
constexpr double release_share = 0.35;
constexpr int max_notches = 8;

struct Named {
  const char* name = "";
  Meaning meaning{};
};

// By SDL's numbers: of mouse buttons from 1, and of controller buttons from 0.
constexpr std::array<Named, 5> mouse_buttons{
    {{"Mouse Left", Meaning::click}, {"Mouse Middle"}, {"Mouse Right"}, {"Mouse 4"}, {"Mouse 5"}}};
constexpr std::array<Named, 15> pad_buttons{{{"Pad A", Meaning::accept},
                                             {"Pad B", Meaning::back},
                                             {"Pad X"},
                                             {"Pad Y"},
                                             {"Pad Back"},
                                             {"Pad Guide"},
                                             {"Pad Start"},
                                             {"Pad LS"},
                                             {"Pad RS"},
                                             {"Pad LB"},
                                             {"Pad RB"},
                                             {"Pad Up", Meaning::up},
                                             {"Pad Down", Meaning::down},
                                             {"Pad Left", Meaning::left},
                                             {"Pad Right", Meaning::right}}};
constexpr std::array<Named, 2> triggers{{{"Pad LT"}, {"Pad RT"}}};
constexpr std::array<Named, 2> wheel{{{"Wheel Up", Meaning::up}, {"Wheel Down", Meaning::down}}};

void add(std::span<const Named> inputs, int number, bool down, glm::vec2 at,
         std::vector<Gesture>& gestures) {
  if (number < 0 || number >= std::ssize(inputs)) return;
  const auto& [name, meaning] = inputs[static_cast<std::size_t>(number)];
  gestures.push_back({down ? Kind::press : Kind::release, name, meaning, at});
}

// By what a key means, not by its position, as people move these keys about for typing.
Meaning meaning_of(const SDL_Keysym& key) {
  const bool control = (key.mod & KMOD_CTRL) != 0;
  switch (key.sym) {
    case SDLK_RETURN:
    case SDLK_KP_ENTER:
      return Meaning::accept;
    case SDLK_ESCAPE:
      return Meaning::back;
    case SDLK_BACKSPACE:
      return control ? Meaning::clear : Meaning::erase;
    case SDLK_TAB:
      return (key.mod & KMOD_SHIFT) != 0 ? Meaning::up : Meaning::down;
    case SDLK_UP:
      return Meaning::up;
    case SDLK_DOWN:
      return Meaning::down;
    case SDLK_LEFT:
      return Meaning::left;
    case SDLK_RIGHT:
      return Meaning::right;
    default:
      return control && (key.sym == SDLK_u || key.sym == SDLK_a) ? Meaning::clear : Meaning::none;
  }
}

void read_key(const SDL_KeyboardEvent& event, std::vector<Gesture>& gestures) {
  const Kind kind = event.state == SDL_RELEASED ? Kind::release
                    : event.repeat != 0         ? Kind::repeat
                                                : Kind::press;
  const SDL_Keysym& key = event.keysym;
  if (kind == Kind::press && key.sym == SDLK_v && (key.mod & KMOD_CTRL) != 0 &&
      SDL_IsTextInputActive() == SDL_TRUE) {
    const Owned<char> pasted{SDL_GetClipboardText(), [](char* text) { SDL_free(text); }};
    return gestures.push_back({Kind::text, std::string(trimmed(pasted ? pasted.get() : ""))});
  }
  const SDL_Scancode place = key.sym == SDLK_ESCAPE ? SDL_SCANCODE_ESCAPE : key.scancode;
  gestures.push_back({kind, SDL_GetScancodeName(place), meaning_of(key)});
}

void read_wheel(int upward, std::vector<Gesture>& gestures) {
  for (int notch = 0; notch < std::min(std::abs(upward), max_notches); ++notch) {
    for (const bool down : {true, false}) add(wheel, upward > 0 ? 0 : 1, down, {}, gestures);
  }
}

}  // namespace

Devices::Devices() {
  SDL_InitSubSystem(SDL_INIT_GAMECONTROLLER);
  SDL_SetHint(SDL_HINT_IME_SUPPORT_EXTENDED_TEXT, "1");
}

std::vector<Gesture> Devices::read(float pixels_per_point) {
  std::vector<Gesture> gestures;
  const auto pixel = [&](int x, int y) { return glm::vec2(x, y) * pixels_per_point; };
  for (SDL_Event event; SDL_PollEvent(&event) != 0;) {
    switch (event.type) {
      case SDL_QUIT:
        gestures.push_back({Kind::quit});
        break;
      case SDL_KEYDOWN:
      case SDL_KEYUP:
        read_key(event.key, gestures);
        break;
      case SDL_TEXTINPUT:
        gestures.push_back({Kind::text, event.text.text});
        break;
      case SDL_TEXTEDITING:
        gestures.push_back({Kind::compose, event.edit.text});
        break;
      case SDL_TEXTEDITING_EXT:
        gestures.push_back({Kind::compose, event.editExt.text});
        SDL_free(event.editExt.text);
        break;
      case SDL_MOUSEMOTION:
        gestures.push_back({.kind = Kind::point,
                            .at = pixel(event.motion.x, event.motion.y),
                            .by = {event.motion.xrel, event.motion.yrel}});
        break;
      case SDL_MOUSEBUTTONDOWN:
      case SDL_MOUSEBUTTONUP:
        add(mouse_buttons, event.button.button - 1, event.button.state == SDL_PRESSED,
            pixel(event.button.x, event.button.y), gestures);
        break;
      case SDL_MOUSEWHEEL:
        read_wheel(event.wheel.y, gestures);
        break;
      case SDL_CONTROLLERBUTTONDOWN:
      case SDL_CONTROLLERBUTTONUP:
        add(pad_buttons, event.cbutton.button, event.cbutton.state == SDL_PRESSED, {}, gestures);
        break;
      case SDL_CONTROLLERAXISMOTION:
        read_axis(event.caxis, gestures);
        break;
      case SDL_CONTROLLERDEVICEADDED:
        pads_.try_emplace(SDL_JoystickGetDeviceInstanceID(event.cdevice.which),
                          SDL_GameControllerOpen(event.cdevice.which), SDL_GameControllerClose);
        break;
      case SDL_CONTROLLERDEVICEREMOVED:
        pads_.erase(event.cdevice.which);
        axes_ = {};
        pushed_ = {};
        gestures.push_back({Kind::blur});
        break;
      case SDL_WINDOWEVENT:
        if (event.window.event == SDL_WINDOWEVENT_FOCUS_LOST) gestures.push_back({Kind::blur});
        break;
      default:
        break;
    }
  }
  return gestures;
}

// The triggers are buttons, and in a menu so is the left stick.
void Devices::read_axis(const SDL_ControllerAxisEvent& event, std::vector<Gesture>& gestures) {
  if (event.axis >= axes_.size()) return;
  const double share = axes_[event.axis] = static_cast<double>(event.value) / SDL_JOYSTICK_AXIS_MAX;
  bool& pushed = pushed_[event.axis];
  if (pushed == (std::abs(share) > (pushed ? release_share : press_share))) return;
  pushed = !pushed;
  add(triggers, event.axis - SDL_CONTROLLER_AXIS_TRIGGERLEFT, pushed, {}, gestures);
  if (pushed && event.axis == SDL_CONTROLLER_AXIS_LEFTX)
    gestures.push_back({Kind::press, "", share < 0 ? Meaning::left : Meaning::right});
  if (pushed && event.axis == SDL_CONTROLLER_AXIS_LEFTY)
    gestures.push_back({Kind::press, "", share < 0 ? Meaning::up : Meaning::down});
}

Vec2 Devices::stick(SDL_GameControllerAxis across, SDL_GameControllerAxis down) const {
  const Vec2 way{axes_[static_cast<std::size_t>(across)], -axes_[static_cast<std::size_t>(down)]};
  return normalised(way) * std::clamp((length(way) - dead_zone) / (1 - dead_zone), 0.0, 1.0);
}

Sticks Devices::sticks() const {
  return {stick(SDL_CONTROLLER_AXIS_LEFTX, SDL_CONTROLLER_AXIS_LEFTY),
          stick(SDL_CONTROLLER_AXIS_RIGHTX, SDL_CONTROLLER_AXIS_RIGHTY)};
}

void Devices::set_typing(bool typing) {
  if (typing == (SDL_IsTextInputActive() == SDL_TRUE)) return;
  typing ? SDL_StartTextInput() : SDL_StopTextInput();
}

void Devices::place_candidates(Rect beside, float pixels_per_point) {
  const glm::ivec2 low = beside.low / pixels_per_point;
  const glm::ivec2 size = beside.size() / pixels_per_point;
  const SDL_Rect rect{low.x, low.y, size.x, size.y};
  SDL_SetTextInputRect(&rect);
}

std::vector<std::string> system_languages() {
  const Owned<SDL_Locale> locales{SDL_GetPreferredLocales(),
                                  [](SDL_Locale* list) { SDL_free(list); }};
  std::vector<std::string> languages;
  for (const SDL_Locale* one = locales.get(); one != nullptr && one->language != nullptr; ++one)
    languages.push_back(one->country != nullptr ? fmt::format("{}-{}", one->language, one->country)
                                                : one->language);
  return languages;
}

void Devices::hold_mouse(bool held) {
  if (held != (SDL_GetRelativeMouseMode() == SDL_TRUE))
    SDL_SetRelativeMouseMode(held ? SDL_TRUE : SDL_FALSE);
}

std::optional<std::string> input_named(const std::string& typed) {
  const std::string sought = lower_case(typed);
  for (const auto inputs :
       std::initializer_list<std::span<const Named>>{mouse_buttons, pad_buttons, triggers, wheel}) {
    for (const Named& input : inputs) {
      if (lower_case(input.name) == sought) return input.name;
    }
  }
  const SDL_Scancode key =
      sought == "enter" ? SDL_SCANCODE_RETURN : SDL_GetScancodeFromName(typed.c_str());
  if (key == SDL_SCANCODE_UNKNOWN) return std::nullopt;
  return SDL_GetScancodeName(key);
}

std::string key_cap(const std::string& input) {
  const SDL_Scancode key = SDL_GetScancodeFromName(input.c_str());
  if (key == SDL_SCANCODE_RETURN) return "Enter";
  const std::string cap = SDL_GetKeyName(SDL_GetKeyFromScancode(key));
  return cap.empty() ? input : cap;
}

}  // namespace patina
