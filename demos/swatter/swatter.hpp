#pragma once

#include "common/dice.hpp"
#include "common/game.hpp"

#include <vector>

// The game adds particles itself, to pools of a fixed size. One unit is one of the screen's.
namespace demos::swatter {

inline constexpr int round_steps = in_steps(30);
inline constexpr int goal = 20; ///< The score that wins.
inline constexpr std::size_t fly_count = 7;
inline constexpr float swat_reach = 46;
inline constexpr std::size_t burst_particles = 160;
inline constexpr Vec2 flying_reach{570, 240}; ///< From the middle of the screen.

struct Fly {
    Vec3 position{};
    float heading = 0; ///< Degrees, anticlockwise from the right.
    float speed = 0;   ///< Units a step.
    float turn = 0;    ///< Degrees a step.
};

class Swatter : public Game {
public:
    explicit Swatter(const Setup& setup);

    // One instance of each effect is its pool.
    const Instance snow;
    const Instance trails;
    const Instance bursts;

    [[nodiscard]] const std::vector<Fly>& flies() const { return flies_; }
    [[nodiscard]] bool is_over() const { return steps_left_ == 0; }

    // rules.cpp
    [[nodiscard]] std::string_view state() const override;
    [[nodiscard]] int score() const override { return score_; }
    void input(const Input& input) override;
    void update() override;

    // view.cpp
    void draw(Canvas& canvas) const override;
    void draw_overlay(Overlay& overlay) const override;

    // bot.cpp
    void autoplay(Input& input) const override;

private:
    [[nodiscard]] Fly new_fly();
    void wander(Fly& fly);
    void swat(Vec3 at);

    const Texture& backdrop_ = setup().assets.texture("night.png");
    const Texture& sprites_ = setup().assets.texture("sprites.png");

    Dice dice_{setup().seed};
    std::vector<Fly> flies_;
    int score_ = 0;
    int steps_left_ = round_steps;
    Vec2 pointer_;
    float swatted_at_ = -1; ///< In the scene's seconds.
};

} // namespace demos::swatter
