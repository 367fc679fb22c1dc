#include "support/effects.hpp"

// Brakes, orders and vector fields in emitters that are transformed, nested or on another clock.
namespace motes::test {
namespace {

TEST(TimeScale, TakesBrakesAndSweepsWithIt) {
    const std::string emitter =
        R"("delay": 0.25, "emit": {"rate": 7}, "shape": {"type": "ring", "order": "loop", "speed": 0.7},
        "start": {"life": 9, "speed": 3, "direction": "outward"},
        "update": [{"type": "deceleration", "rate": 1}, {"type": "speed_limit", "max": 1, "soft": true, "rate": 2}])";
    const std::vector<Particle> plain = after_steps(effect_of(emitter), 72);
    const std::vector<Particle> fast = after_steps(effect_of(R"("time_scale": 2, )" + emitter), 36);
    ASSERT_EQ(plain.size(), 6U);
    ASSERT_EQ(fast.size(), 6U);
    for (std::size_t i = 0; i < plain.size(); ++i)
        EXPECT_THAT(fast[i].position, is_near(plain[i].position, 0.01F));
}

TEST(NestedEffect, SweepsFromItsOwnStartAndFindsItsFieldBesideItself) {
    const Loaders loaders{.vector_field =
                              [](std::string_view source) {
                                  return read_vector_field(source == "parts/a.fga"
                                                               ? "1,1,1, 1,-1,-1, 3,1,1, 0,5,0"
                                                               : "");
                              },
                          .effect = [](std::string_view) -> Result<std::string> {
                              return effect_text(burst_of(
                                  1, R"("shape": {"type": "ring", "radius": 2, "order": "loop"},
                "update": [{"type": "vector_field", "file": "a.fga", "mode": "velocity"}])"));
                          }};
    const Result<CompiledEffect> effect = read_effect(
        effect_text(
            R"("effect": "parts/a.json", "delay": 0.25, "transform": {"position": [0, 0, 9], "rotation": 90, "scale": [3, 2, 1]})"),
        {.loaders = loaders});
    ASSERT_TRUE(effect) << effect.error().text();
    EXPECT_THAT(after_steps(*effect, 15 + 6).at(0).position, is_near({-1, 6, 9}, 1e-3F));
}

} // namespace
} // namespace motes::test
