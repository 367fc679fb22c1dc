#pragma once

#include "common/game.hpp"
#include "starfighter/actors.hpp"
#include "starfighter/art.hpp"

// A game of actors and components, in three scenes: Ready, Battle, End, and Ready again. Their
// rules are in rules.cpp, their overlays in view.cpp, and their bots in bot.cpp.
namespace demos::starfighter {

inline constexpr int enemy_count = 15;
inline constexpr float fly_in_seconds = 3;
inline constexpr int aftermath_steps = in_steps(2.5); ///< From the battle's outcome to End.

/// What the scenes share: the sky, the planet and the light.
class Space : public Game {
public:
    explicit Space(const Setup& setup);

    const Art art;
};

class Ready : public Space {
public:
    explicit Ready(const Setup& setup);

    [[nodiscard]] std::string_view state() const override { return "ready"; }
    [[nodiscard]] int score() const override { return 0; }
    void input(const Input& input) override;
    void late_update() override { aim_camera(); }
    void draw_overlay(Overlay& overlay) const override;
    void autoplay(Input& input) const override;

private:
    void aim_camera();
};

class Battle : public Space {
public:
    explicit Battle(const Setup& setup);

    /// Null once it is destroyed.
    [[nodiscard]] Ship* ship() const { return find<Ship>(ship_id_); }

    [[nodiscard]] std::string_view state() const override;
    [[nodiscard]] int score() const override { return score_; }
    void update() override;
    void late_update() override { aim_camera(); }
    void draw_overlay(Overlay& overlay) const override;
    void autoplay(Input& input) const override;

private:
    void aim_camera();

    std::uint64_t ship_id_;
    int score_ = 0;
    int steps_since_outcome_ = 0;
};

class End : public Space {
public:
    End(const Setup& setup, int destroyed);

    [[nodiscard]] std::string_view state() const override;
    [[nodiscard]] int score() const override { return destroyed_; }
    void input(const Input& input) override;
    void draw_overlay(Overlay& overlay) const override;
    void autoplay(Input& /*input*/) const override {}

private:
    int destroyed_;
};

/// Of the arrow that points to an enemy so far from the ship, from 1 to 0.
[[nodiscard]] float marker_scale(float distance);

} // namespace demos::starfighter
