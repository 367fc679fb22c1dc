#include "gpu/twins.hpp"

#include <motes/presets.hpp>

namespace motes::test {
namespace {

bool has_parents(const CompiledEffect& effect, std::size_t emitter) {
    return std::ranges::any_of(effect.source().emitters, [&](const Emitter& parent) {
        return std::ranges::count(parent.on, effect.emitter_name(emitter), &Rule::spawn) != 0;
    });
}

bool has_collision(const Effect& effect) {
    return std::ranges::any_of(effect.emitters, [](const Emitter& emitter) {
        return std::ranges::count(emitter.update, "collide", &Module::type) != 0;
    });
}

class GpuPresets : public Twins {
protected:
    /// The longest side of the box round the middles of the particles.
    [[nodiscard]] double effect_size() const {
        Vec3 low = cpu.transform(played)->position;
        Vec3 high = low;
        for (std::size_t i = 0; i < emitters; ++i) {
            for (const Particle& particle : cpu.particles(played, i)) {
                const auto [x, y, z] = particle.position;
                low = {std::min(low.x, x), std::min(low.y, y), std::min(low.z, z)};
                high = {std::max(high.x, x), std::max(high.y, y), std::max(high.z, z)};
            }
        }
        return std::max({high.x - low.x, high.y - low.y, high.z - low.z, 0.01F});
    }

    /// Returns how many particles it has compared.
    std::size_t expect_same_particles(const CompiledEffect& effect) {
        const double tolerance = effect_size() / 1000;
        const double share = has_collision(effect.source()) ? 0.01 : 0;
        std::size_t compared = 0;
        for (std::size_t i = 0; i < emitters; ++i) {
            const Agreement found = compare(i, tolerance, has_parents(effect, i));
            EXPECT_LE(double(found.unmatched + found.astray), share * double(found.particles))
                << effect.emitter_name(i) << ": " << found.unmatched << " unmatched and "
                << found.astray << " astray of " << found.particles;
            compared += found.particles;
        }
        return compared;
    }
};

// Each moves, as some emit only then. Some are over in a blink, so there are earlier looks too.
TEST_F(GpuPresets, HaveTheProcessorsParticlesAfterTwoSeconds) {
    device->late_frames = 2;
    std::size_t wholly_there = 0;
    for (const Preset& preset : presets()) {
        SCOPED_TRACE(preset.name);
        const CompiledEffect effect = labelled(load_preset(preset.name)->source());
        start();
        play(effect, {.seed = 1, .keep_alive = true});
        const float speed = effect.source().dimensions == 2 ? 1 : 0.02F;
        std::size_t compared = 0;
        for (int step = 1; step <= 120; ++step) {
            both([&](World& w) { w.move_to(played, {speed * static_cast<float>(step), 0, 0}); });
            run(1);
            if (step == 3 || step == 30 || step == 120) compared += expect_same_particles(effect);
        }
        EXPECT_GT(compared, 0U);
        bool is_there = true;
        for (std::size_t i = 0; i < emitters; ++i) {
            is_there = is_there && reason(i).empty();
            EXPECT_THAT(reason(i),
                        testing::MatchesRegex("|.*(ribbon|beam|lights|follow their|a rule "
                                              "spawns).*|its (parents|children) are in.*"));
        }
        wholly_there += is_there ? 1 : 0;
    }
    EXPECT_GE(4 * wholly_there, 3 * presets().size());
    RecordProperty("presets_wholly_on_the_gpu", static_cast<int>(wholly_there));
}

} // namespace
} // namespace motes::test
