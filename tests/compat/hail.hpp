#pragma once

#include "check.h"

#include <motes/motes.hpp>

// Eight stones were dropped from a height of 5 with a pull of 10, and saved after half a second.
inline void check_landing(motes::World& world, std::uint64_t floor) {
    CHECK(world.counts().live == 8);
    world.advance(0.25);
    world.advance(0.2);
    CHECK(world.hits().empty());
    world.advance(0.1);
    CHECK(world.hits().size() == 8 && world.hits()[0].body_id == floor);
    CHECK_NEAR(world.hits()[0].point.y, 0);
}

// Opens a snapshot of that world, and one of its instance.
inline void check_hail(const motes::CompiledEffect& effect, const std::string& whole,
                       const std::string& one) {
    motes::World world;
    CHECK(world.restore(std::as_bytes(std::span(whole)), {&effect, 1}) && world.step_count() == 30);
    check_landing(world, 7);

    motes::World other;
    CHECK(other.bodies().add(motes::geometry::Plane{}, {.id = 9}));
    CHECK(other.restore(other.play(effect), std::as_bytes(std::span(one))));
    check_landing(other, 9);
}
