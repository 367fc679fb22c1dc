#pragma once

#include "common/catalog.hpp"
#include "scene/staging.hpp"

#include <algorithm>
#include <string>

namespace demos {

inline std::string assets_of(std::string_view demo) {
    return MOTES_SOURCE_DIR "/demos/" + std::string(demo) + "/assets";
}

/// A game on a stage, with no window.
template <class Kind>
struct Playing {
    explicit Playing(std::string_view demo, std::uint64_t seed = 1,
                     std::optional<std::size_t> count = {})
        : assets(assets_of(demo)),
          stage(assets, std::make_unique<Kind>(Setup{assets, seed, count})) {
        if (!stage.status()) throw std::runtime_error(stage.status().error().text());
    }

    Kind* operator->() const { return &dynamic_cast<Kind&>(stage.scene()); }

    [[nodiscard]] std::string_view state() const { return game_on(stage).state(); }

    void step(int count = 1) { run_steps(stage, count); }

    /// Holds it for one step.
    void press(Key key) {
        stage.input.set(key, true);
        step();
        stage.input.set(key, false);
    }

    /// False if the state has not come within this much game time.
    bool play_until(std::string_view wanted, double seconds) {
        for (int i = 0; i < in_steps(seconds) && state() != wanted; ++i) step();
        return state() == wanted;
    }

    /// From the first born to the last.
    [[nodiscard]] std::vector<Particle> particles(Instance instance) const {
        std::vector<Particle> all = stage.scene().world().particles(instance, 0);
        std::ranges::sort(all, {}, &Particle::id);
        return all;
    }

    [[nodiscard]] Counts counts(Instance instance) const {
        return stage.scene().world().counts(instance);
    }

    Assets assets;
    Stage stage;
};

/// Of a particle that fades in over the first half of its life, and out over the second.
inline float fade_of(const Particle& particle) {
    return 1 - std::abs(2 * particle.age / particle.life - 1);
}

} // namespace demos
