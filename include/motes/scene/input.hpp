#pragma once

#include <motes/scene/math.hpp>

#include <bitset>
#include <cstdint>
#include <span>
#include <vector>

namespace motes::scene {

/// Keys go by their place on a US keyboard, whatever the layout.
enum class Key : std::uint8_t {
    // clang-format off
    a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p, q, r, s, t, u, v, w, x, y, z,
    digit_1, digit_2, digit_3, digit_4, digit_5, digit_6, digit_7, digit_8, digit_9, digit_0,
    left, right, up, down, space, enter, tab, shift, control,
    // clang-format on
    pointer, ///< The left mouse button, or a finger.
};

/// The keyboard, the mouse and the touch screen, as one step sees them. A window fills it in; so
/// can a test or a bot. No press is lost, however short it is or however long the step is coming.
class Input {
public:
    /// Whether the key is down, or has gone down since the last step.
    [[nodiscard]] bool held(Key key) const { return down_[bit(key)] || pressed(key); }

    /// Whether the key has gone down since the last step.
    [[nodiscard]] bool pressed(Key key) const { return pressed_[bit(key)]; }

    /// Whether the key was held in the last step, and is not in this one.
    [[nodiscard]] bool released(Key key) const { return held_before_[bit(key)] && !held(key); }

    /// -1 or 1 while one of the keys is held, and 0 for both or neither.
    [[nodiscard]] float axis(Key negative, Key positive) const;

    /// Where the pointer is, in the units of `View::screen`.
    [[nodiscard]] Vec2 pointer() const { return pointer_; }

    /// Where each click and each touch began, since the last step.
    [[nodiscard]] std::span<const Vec2> taps() const { return taps_; }

    void set(Key key, bool down);
    void move_pointer(Vec2 to) { pointer_ = to; }

    /// A click or a touch begins. `set(Key::pointer, false)` ends it.
    void press_pointer(Vec2 at);

    /// Forgets the presses that a step has seen.
    void end_step();

private:
    using Keys = std::bitset<static_cast<std::size_t>(Key::pointer) + 1>;
    static std::size_t bit(Key key) { return static_cast<std::size_t>(key); }

    Keys down_;
    Keys pressed_;
    Keys held_before_;
    Vec2 pointer_;
    std::vector<Vec2> taps_;
};

} // namespace motes::scene
