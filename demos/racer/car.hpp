#pragma once

#include "common/game.hpp"
#include "racer/track.hpp"

namespace demos::racer {

/// It drives along its own +x.
class Car : public Actor {
public:
    static constexpr float radius = 0.022F;

    Car(Scene& scene, Assets& assets, const Track& track);

    bool obeys_keys = true;

    [[nodiscard]] Vec3 velocity() const { return velocity_; }

    /// On the track, with whole laps included.
    [[nodiscard]] int progress() const { return progress_; }

    [[nodiscard]] Instance trail() const { return trail_->instance(); }
    [[nodiscard]] Instance streaks() const { return streaks_->instance(); }
    [[nodiscard]] Instance smoke() const { return smoke_->instance(); }
    [[nodiscard]] Instance sparks() const { return sparks_; }

    void input(const Input& input) override;
    void update() override;

private:
    void drive();
    void scrape_along_wall();

    const Track& track_;
    EffectComponent* trail_;
    EffectComponent* streaks_;
    EffectComponent* smoke_;
    Instance sparks_;
    Vec3 velocity_;
    int progress_ = -12; ///< Just behind the line.
    float throttle_ = 0;
    float steering_ = 0;
};

} // namespace demos::racer
