#include "core/world/event_log.hpp"

#include <gtest/gtest.h>

#include <cmath>

namespace motes::detail {
namespace {

TEST(EventLog, OrderDoesNotDependOnHowEventsWereGathered) {
    const auto first_of = [](const ParticleEvent& a, const ParticleEvent& b) {
        EventLog log;
        log.gathered().of(Trigger::hit) = {a, b};
        log.close_step();
        const ParticleEvent& first = log.gathered().of(Trigger::hit).front();
        return std::pair(first, std::signbit(first.point.y));
    };
    const ParticleEvent others[] = {
        {.instance = {1}},     {.emitter = 1},        {.particle_id = 1},
        {.body_id = 1},        {.user_data = 1},      {.point = {0, 0, 1}},
        {.point = {0, -0.0F}}, {.normal = {0, 1, 0}}, {.velocity = {1, 0, 0}}};
    for (const ParticleEvent& other : others)
        EXPECT_TRUE(first_of({}, other) == first_of(other, {}));
}

} // namespace
} // namespace motes::detail
