#pragma once

#include "common/dice.hpp"
#include "common/game.hpp"
#include "ranger/hero.hpp"
#include "ranger/land.hpp"
#include "ranger/monster.hpp"

#include <vector>

// Bullets are particles. The monsters and the ground are bodies, and the engine says what was hit.
namespace demos::ranger {

inline constexpr std::size_t default_monsters = 24;
inline constexpr int bullet_damage = 10;
inline constexpr std::size_t sparks_a_hit = 14;

class Ranger : public Game {
public:
    explicit Ranger(const Setup& setup, const Spray& spray = {});

    const Terrain terrain = make_terrain();
    Hero& hero;
    std::vector<Monster> monsters; ///< The living, in order of id.
    const Instance sparks;
    const Instance dust;

    [[nodiscard]] bool is_over() const { return monsters.empty() || hero.life == 0; }

    // rules.cpp
    [[nodiscard]] std::string_view state() const override;
    [[nodiscard]] int score() const override { return score_; }
    void input(const Input& input) override;
    void update() override;
    void late_update() override;

    // view.cpp
    void draw(Canvas& canvas) const override;
    void draw_overlay(Overlay& overlay) const override;

    // bot.cpp
    void autoplay(Input& input) const override;

private:
    void add_monster(Vec3 near);
    void wound(std::uint64_t monster_id);
    void draw_radar(Overlay& overlay) const;

    const Model& monster_model_ = setup().assets.model("monster.obj");
    const Model& shadow_model_ = setup().assets.model("shadow.obj");
    const CompiledEffect& defeat_ = setup().assets.effect("defeat.json");

    Dice dice_{setup().seed};
    int score_ = 0;
    float bitten_at_ = -1; ///< In the scene's seconds.
    std::vector<NewParticle> new_sparks_;
    std::vector<NewParticle> new_flashes_;
    std::vector<NewParticle> new_dust_;
};

} // namespace demos::ranger
