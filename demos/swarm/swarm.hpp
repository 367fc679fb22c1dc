#pragma once

#include "common/dice.hpp"
#include "common/game.hpp"

// The physics is all in assets/discs.json. The game gives it the pointer, and keeps the score.
namespace demos::swarm {

inline constexpr std::size_t default_count = 100;
inline constexpr float min_drawn_size = 1.5F; ///< Of a disc, on the screen.
inline constexpr int rings_to_win = 10;
inline constexpr int round_steps = in_steps(15);
inline constexpr float ring_radius = 80;     ///< On the screen.
inline constexpr float share_to_fill = 0.9F; ///< Of the discs, in the ring.

class Swarm : public Game {
public:
    explicit Swarm(const Setup& setup);

    const std::size_t count;
    const float zoom; ///< The world's units in one of the screen's.
    const Instance discs;

    /// On the screen.
    [[nodiscard]] Vec2 ring() const { return ring_; }
    [[nodiscard]] bool is_over() const { return rings_ == rings_to_win || clock_ == round_steps; }

    // rules.cpp
    [[nodiscard]] std::string_view state() const override;
    [[nodiscard]] int score() const override { return rings_; }
    void input(const Input& input) override;
    void late_update() override;

    // view.cpp
    void draw_overlay(Overlay& overlay) const override;

    // bot.cpp
    void autoplay(Input& input) const override;

private:
    void measure_ring();

    const Texture& ring_texture_ = setup().assets.texture("ring.png");

    Dice dice_{setup().seed};
    bool pulling_ = false;
    bool started_ = false;
    int clock_ = 0; ///< Steps, from the first press.
    int steps_over_ = 0;
    int rings_ = 0;
    Vec2 ring_{320, 0};
    float ring_fill_ = 0; ///< At 1 it scores.
};

} // namespace demos::swarm
