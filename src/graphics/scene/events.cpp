#include "graphics/scene/events.hpp"

#include "graphics/scene/letterbox.hpp"

#include <SDL_events.h>

#include <optional>

namespace motes::scene::detail {
namespace {

std::optional<Key> key_at(SDL_Scancode code) {
    // The letters and the digits are in SDL's order.
    if (code >= SDL_SCANCODE_A && code <= SDL_SCANCODE_0)
        return static_cast<Key>(code - SDL_SCANCODE_A);
    switch (code) {
    case SDL_SCANCODE_LEFT: return Key::left;
    case SDL_SCANCODE_RIGHT: return Key::right;
    case SDL_SCANCODE_UP: return Key::up;
    case SDL_SCANCODE_DOWN: return Key::down;
    case SDL_SCANCODE_SPACE: return Key::space;
    case SDL_SCANCODE_TAB: return Key::tab;
    case SDL_SCANCODE_RETURN:
    case SDL_SCANCODE_KP_ENTER: return Key::enter;
    case SDL_SCANCODE_LSHIFT:
    case SDL_SCANCODE_RSHIFT: return Key::shift;
    case SDL_SCANCODE_LCTRL:
    case SDL_SCANCODE_RCTRL: return Key::control;
    default: return std::nullopt;
    }
}

} // namespace

bool asks_to_quit(const SDL_Event& event) {
    return event.type == SDL_QUIT ||
           (event.type == SDL_KEYDOWN && event.key.keysym.sym == SDLK_ESCAPE);
}

void EventReader::read(const SDL_Event& event, Viewport window, Vec2 screen, Input& input) {
    const Vec2 size{static_cast<float>(window.width), static_cast<float>(window.height)};
    const float scale = screen.x / static_cast<float>(letterbox(screen, window).width);
    const auto from_corner = [&](float x, float y) {
        return Vec2{x - size.x / 2, size.y / 2 - y} * scale;
    };
    const auto mouse = [&](int x, int y) {
        return from_corner(static_cast<float>(x) + 0.5F, static_cast<float>(y) + 0.5F);
    };
    // SDL reports the first finger as a mouse too.
    const auto is_click = [&] {
        return event.button.button == SDL_BUTTON_LEFT && event.button.which != SDL_TOUCH_MOUSEID;
    };

    switch (event.type) {
    case SDL_KEYDOWN:
    case SDL_KEYUP:
        if (const std::optional<Key> key = key_at(event.key.keysym.scancode))
            input.set(*key, event.type == SDL_KEYDOWN);
        break;
    case SDL_MOUSEMOTION: input.move_pointer(mouse(event.motion.x, event.motion.y)); break;
    case SDL_MOUSEBUTTONDOWN:
        if (is_click()) input.press_pointer(mouse(event.button.x, event.button.y));
        break;
    case SDL_MOUSEBUTTONUP:
        if (is_click()) input.set(Key::pointer, false);
        break;
    case SDL_FINGERMOTION:
    case SDL_FINGERDOWN:
    case SDL_FINGERUP:
        read_finger(event, from_corner(event.tfinger.x * size.x, event.tfinger.y * size.y), input);
        break;
    default: break;
    }
}

void EventReader::read_finger(const SDL_Event& event, Vec2 at, Input& input) {
    const Vec2 before = input.pointer();
    if (event.type == SDL_FINGERDOWN) {
        if (!pointing_finger_) pointing_finger_ = event.tfinger.fingerId;
        input.press_pointer(at);
    }
    const bool points = pointing_finger_ == event.tfinger.fingerId;
    input.move_pointer(points ? at : before);
    if (points && event.type == SDL_FINGERUP) {
        pointing_finger_.reset();
        input.set(Key::pointer, false);
    }
}

} // namespace motes::scene::detail
