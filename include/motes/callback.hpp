#pragma once

#include <motes/instance.hpp>
#include <motes/math.hpp>

#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <span>
#include <string_view>
#include <utility>

namespace motes {

/// A vector for each particle, as an array for each part.
struct Vec3Span {
    std::span<float> x{};
    std::span<float> y{};
    std::span<float> z{};

    [[nodiscard]] Vec3 get(std::size_t i) const { return {x[i], y[i], z[i]}; }

    void set(std::size_t i, Vec3 value) const {
        x[i] = value.x;
        y[i] = value.y;
        z[i] = value.z;
    }
};

/// A colour for each particle, as an array for each part.
struct ColorSpan {
    std::span<float> r{};
    std::span<float> g{};
    std::span<float> b{};
    std::span<float> a{};

    [[nodiscard]] Color get(std::size_t i) const { return {r[i], g[i], b[i], a[i]}; }

    void set(std::size_t i, Color value) const {
        r[i] = value.r;
        g[i] = value.g;
        b[i] = value.b;
        a[i] = value.a;
    }
};

/// One of an emitter's own attributes. The parts that it lacks are empty.
struct AttributeSpan {
    std::string_view name{};
    std::array<std::span<float>, 4> parts{};

    [[nodiscard]] std::span<float> number() const { return parts[0]; }
    [[nodiscard]] Vec3Span vector() const { return {parts[0], parts[1], parts[2]}; }
    [[nodiscard]] ColorSpan color() const { return {parts[0], parts[1], parts[2], parts[3]}; }
};

/// Copies of some of one emitter's particles, as they are stored: in the emitter's space, and
/// before `over_life`. Each span has `count` elements, and is valid during the callback. What the
/// callback changes is written back when it returns.
struct Chunk {
    Instance instance{};
    std::size_t emitter = 0;
    std::size_t count = 0;
    float dt = 0;    ///< The length of a step.
    double time = 0; ///< The instance's age as the step begins.

    Vec3Span position{};
    /// The particles' own velocities, without the motion that modules or a moving instance add.
    Vec3Span velocity{};
    std::span<float> life{}; ///< Seconds. A life of 0 ends the particle in this step.
    std::span<float> size{};
    std::span<float> rotation{};
    std::span<float> spin{};
    ColorSpan color{};
    std::span<const float> age{};
    std::span<const std::uint64_t> id{};
    std::span<const std::uint64_t> user_data{};
    std::span<const AttributeSpan> attributes{};

    /// One of the emitter's own attributes. All its parts are empty if there is none of this name.
    [[nodiscard]] AttributeSpan attribute(std::string_view name) const {
        for (const AttributeSpan& each : attributes) {
            if (each.name == name) return each;
        }
        return {};
    }
};

/// The game's own code for a `callback` module: see `World::set_callback`. It must not throw. It
/// may query the world's bodies; its other calls to the world are refused.
using Callback = std::function<void(const Chunk& chunk)>;

/// A copy of one particle of a chunk. The members that are not const are written back.
struct ChunkParticle {
    Vec3 position;
    Vec3 velocity;
    float life;
    float size;
    float rotation;
    float spin;
    Color color;
    const float age;
    const std::uint64_t id;
    const std::uint64_t user_data;
    const Chunk& chunk;
    const std::size_t index; ///< The particle's index in the chunk.

    /// A part of one of the emitter's own attributes. Null if there is none such.
    [[nodiscard]] float* attribute(std::string_view name, std::size_t part = 0) const {
        const AttributeSpan found = chunk.attribute(name);
        return part < found.parts.size() && !found.parts[part].empty() ? &found.parts[part][index]
                                                                       : nullptr;
    }
};

/// The callback that calls `visit(ChunkParticle&)` for each particle, in a loop that inlines it.
template <class Visit>
Callback for_each_particle(Visit visit) {
    return [visit = std::move(visit)](const Chunk& chunk) mutable {
        // Only what differs from the chunk is stored, so the compiler drops all that `visit` leaves
        // alone.
        const auto update = [](float& stored, float before, float after) {
            if (std::bit_cast<std::uint32_t>(before) != std::bit_cast<std::uint32_t>(after))
                stored = after;
        };
        const auto read = [&chunk](std::size_t i) {
            return ChunkParticle{chunk.position.get(i),
                                 chunk.velocity.get(i),
                                 chunk.life[i],
                                 chunk.size[i],
                                 chunk.rotation[i],
                                 chunk.spin[i],
                                 chunk.color.get(i),
                                 chunk.age[i],
                                 chunk.id[i],
                                 chunk.user_data[i],
                                 chunk,
                                 i};
        };
        for (std::size_t i = 0; i < chunk.count; ++i) {
            ChunkParticle particle = read(i);
            visit(particle);
            const ChunkParticle old = read(i);
            update(chunk.position.x[i], old.position.x, particle.position.x);
            update(chunk.position.y[i], old.position.y, particle.position.y);
            update(chunk.position.z[i], old.position.z, particle.position.z);
            update(chunk.velocity.x[i], old.velocity.x, particle.velocity.x);
            update(chunk.velocity.y[i], old.velocity.y, particle.velocity.y);
            update(chunk.velocity.z[i], old.velocity.z, particle.velocity.z);
            update(chunk.life[i], old.life, particle.life);
            update(chunk.size[i], old.size, particle.size);
            update(chunk.rotation[i], old.rotation, particle.rotation);
            update(chunk.spin[i], old.spin, particle.spin);
            update(chunk.color.r[i], old.color.r, particle.color.r);
            update(chunk.color.g[i], old.color.g, particle.color.g);
            update(chunk.color.b[i], old.color.b, particle.color.b);
            update(chunk.color.a[i], old.color.a, particle.color.a);
        }
    };
}

} // namespace motes
