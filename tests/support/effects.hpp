#pragma once

#include <motes/effect_file.hpp>
#include <motes/world.hpp>

#include <gmock/gmock.h>

#include <algorithm>
#include <cmath>
#include <ostream>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

namespace motes {

inline void PrintTo(const Vec3& v, std::ostream* out) {
    *out << '(' << v.x << ", " << v.y << ", " << v.z << ')';
}

} // namespace motes

namespace motes::test {

/// The text of an effect with one emitter. Both arguments are fields without their braces.
inline std::string effect_text(std::string_view emitter, std::string_view effect = {}) {
    std::string text = R"({"motes": 1, )";
    if (!effect.empty()) text.append(effect).append(", ");
    return text.append(R"("emitters": [{)").append(emitter).append("}]}");
}

inline CompiledEffect effect_of(std::string_view emitter, std::string_view effect = {}) {
    Result<CompiledEffect> read = read_effect(effect_text(emitter, effect));
    if (!read) throw std::runtime_error(read.error().text());
    return *std::move(read);
}

/// The message with which the effect is refused.
inline std::string refusal_of(std::string_view emitter, std::string_view effect = {}) {
    const Result<CompiledEffect> read = read_effect(effect_text(emitter, effect));
    return read ? "accepted" : read.error().message;
}

inline constexpr std::string_view flat = R"("dimensions": 2)";

/// An emitter that gives birth to `count` at once, with these further fields.
inline std::string burst_of(int count, std::string_view fields) {
    return std::string(R"("emit": {"bursts": [{"count": )")
        .append(std::to_string(count))
        .append("}]}, ")
        .append(fields);
}

inline void take_steps(World& world, int steps) {
    for (int i = 0; i < steps; ++i) world.step();
}

/// An emitter's particles, from the first born to the last.
inline std::vector<Particle> by_id(const World& world, Instance instance, std::size_t emitter = 0) {
    std::vector<Particle> particles = world.particles(instance, emitter);
    std::ranges::sort(particles, {}, &Particle::id);
    return particles;
}

/// The first emitter's particles after some steps of a new world.
inline std::vector<Particle> after_steps(const CompiledEffect& effect, int steps,
                                         const PlayOptions& options = {}) {
    World world;
    const Instance instance = world.play(effect, options);
    take_steps(world, steps);
    return by_id(world, instance);
}

inline std::vector<Billboard> drawn(World& world) {
    std::vector<Billboard> all;
    for (const Batch& batch : world.draw_list({}).batches) {
        all.insert(all.end(), batch.billboards().begin(), batch.billboards().end());
    }
    return all;
}

inline double length(Vec3 v) {
    return std::hypot(double{v.x}, double{v.y}, double{v.z});
}

inline double distance(Vec3 a, Vec3 b) {
    return length({a.x - b.x, a.y - b.y, a.z - b.z});
}

inline double dot(Vec3 a, Vec3 b) {
    return double{a.x} * b.x + double{a.y} * b.y + double{a.z} * b.z;
}

inline testing::Matcher<Vec3> is_near(Vec3 v, float tolerance = 1e-4F) {
    using testing::FloatNear;
    return testing::FieldsAre(FloatNear(v.x, tolerance), FloatNear(v.y, tolerance),
                              FloatNear(v.z, tolerance));
}

/// The share of the particles for which the condition holds.
template <class Condition>
double share_of(const std::vector<Particle>& particles, Condition condition) {
    return static_cast<double>(std::ranges::count_if(particles, condition)) /
           static_cast<double>(particles.size());
}

} // namespace motes::test
