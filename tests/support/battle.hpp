#pragma once

#include "support/effects.hpp"

#include <motes/presets.hpp>

#include <cstring>

namespace motes::test {

/// An emitter of `count` at once and as many a second, that bounce, report, and have children
/// whose births tie in time. `more` are further fields of the first emitter.
inline CompiledEffect hail_of(int count, std::string_view more = {}) {
    const std::string number = std::to_string(count);
    return effect_of(std::string(R"("emit": {"rate": )") + number + R"(, "bursts": [{"count": )" +
                     number +
                     R"(}]}, "shape": {"type": "box", "size": [9, 1, 9]}, "report": {"death": true},
        "start": {"life": {"choose": [0.1, 0.25, 0.4, 3, 3, 3]}, "speed": 6, "spread": 180, "size": 0.05},
        "update": ["gravity", "noise", {"type": "collide", "report": true}],
        "on": [{"event": "death", "spawn": "1"}, {"event": "hit", "spawn": "1", "count": 2}])" +
                     std::string(more) + R"(},
        {"start": {"life": 0.2, "speed": 2, "spread": 90}, "update": [{"type": "collide", "response": "stick"}])");
}

/// Bodies of each kind. `move` turns and shifts one of them.
struct Arena {
    explicit Arena(World& world) {
        Bodies& bodies = world.bodies();
        (void)*bodies.add(geometry::Plane{{0, -2, 0}}, {.id = 1});
        paddle = *bodies.add(geometry::Box{{}, {3, 0.3F, 3}}, {.position = {0, -1, 0}, .id = 2});
        (void)*bodies.add(geometry::HeightField{2, 2, {0, 1, 0.3F, 0}, 4, 4},
                          {.position = {1, -2, 1}, .id = 3});
        (void)*bodies.add(
            geometry::TriangleMesh{{{-4, -1, 0}, {0, -1, -4}, {-4, 0, -4}}, {0, 1, 2}}, {.id = 4});
    }

    void move(World& world) const {
        const auto t = static_cast<float>(world.step_count());
        (void)world.bodies().move(paddle, {{t / 64, -1, 0}, rotation_about({1, 0, 1}, t * 3)});
    }

    Body paddle;
};

/// All that a host can see of the frames that it is shown.
struct Transcript {
    std::vector<std::uint64_t> hashes;
    std::vector<ParticleEvent> events;
    std::vector<std::uint64_t> ended;
    std::vector<std::size_t> pictures;

    void note(World& world, const Camera& camera = {}) {
        hashes.push_back(world.hash());
        for (const auto list : {world.births(), world.hits(), world.deaths()}) {
            events.insert(events.end(), list.begin(), list.end());
        }
        for (const Ended& each : world.ended()) ended.push_back(each.instance.id);
        for (const Batch& batch : world.draw_list(camera).batches)
            pictures.push_back(digest(batch));
    }

    static std::size_t digest(const Batch& batch) {
        return std::hash<std::string_view>()(
            {static_cast<const char*>(batch.data), batch.count * batch.stride});
    }
};

inline void expect_same(const Transcript& a, const Transcript& b) {
    EXPECT_EQ(a.hashes, b.hashes);
    EXPECT_TRUE(a.events == b.events);
    EXPECT_EQ(a.ended, b.ended);
    EXPECT_EQ(a.pictures, b.pictures);
}

inline std::vector<std::byte> saved(World& world, const SaveOptions& options = {}) {
    std::vector<std::byte> bytes;
    EXPECT_TRUE(world.save(bytes, options));
    return bytes;
}

inline std::vector<std::byte> saved(World& world, Instance instance) {
    std::vector<std::byte> bytes;
    EXPECT_TRUE(world.save(instance, bytes));
    return bytes;
}

} // namespace motes::test
