#pragma once

#include "common/game.hpp"
#include "racer/car.hpp"
#include "racer/track.hpp"

#include <vector>

// The track, the car and the particles are cells of one texture, and so one draw call.
namespace demos::racer {

inline constexpr int laps_to_finish = 3;
inline constexpr int race_steps = in_steps(40);

class Racer : public Game {
public:
    explicit Racer(const Setup& setup);

    const Track track;
    Car& car;

    /// Of each lap that is done.
    [[nodiscard]] const std::vector<int>& lap_steps() const { return lap_steps_; }
    [[nodiscard]] bool is_over() const { return score() == laps_to_finish || clock_ == race_steps; }

    // rules.cpp
    [[nodiscard]] std::string_view state() const override;
    [[nodiscard]] int score() const override { return static_cast<int>(lap_steps_.size()); }
    void input(const Input& input) override;
    void late_update() override;

    // view.cpp
    void draw_overlay(Overlay& overlay) const override;

    // bot.cpp
    void autoplay(Input& input) const override;

private:
    bool started_ = false;
    int clock_ = 0; ///< Steps, from the first touch of the throttle.
    int lap_began_ = 0;
    std::vector<int> lap_steps_;
};

} // namespace demos::racer
