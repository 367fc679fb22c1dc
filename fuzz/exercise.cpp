#include "exercise.hpp"

#include "targets.hpp"

#include <motes/effect_file.hpp>
#include <motes/material.hpp>

#include <algorithm>
#include <array>
#include <cmath>
#include <deque>

namespace motes::fuzz {
namespace {

bool is_finite(double number) {
    return std::isfinite(number);
}

bool is_finite(Vec3 v) {
    return std::isfinite(v.x) && std::isfinite(v.y) && std::isfinite(v.z);
}

bool is_finite(const TextureRect& rect) {
    return is_finite(Vec3{rect.x, rect.y, rect.width}) && is_finite(rect.height);
}

bool is_finite(const std::array<float, 4>& color) {
    return is_finite(Vec3{color[0], color[1], color[2]}) && is_finite(color[3]);
}

template <class... Parts>
bool are_finite(const Parts&... parts) {
    return (is_finite(parts) && ...);
}

void check_batch(const Batch& batch) {
    for (const Billboard& it : batch.billboards()) {
        require(are_finite(it.position, it.width, it.height, it.rotation, unpack_color(it)),
                "billboards are finite");
    }
    for (const Sprite& it : batch.sprites()) {
        require(are_finite(it.position, it.right, it.up, it.front, unpack_color(it), it.frame,
                           it.next_frame, it.frame_mix, it.erosion),
                "sprites are finite");
    }
    for (const RibbonVertex& it : batch.ribbon_vertices()) {
        require(are_finite(it.position, it.u, it.v, unpack_half(it.erosion), unpack_half(it.width),
                           unpack_color(it)),
                "ribbons are finite");
    }
    for (const VertexAttribute& attribute : batch.attributes) {
        for (std::size_t i = 0; i < batch.count && attribute.stream == VertexStream::extras; ++i)
            require(is_finite(batch.read(attribute, i)), "extras are finite");
    }
    if (batch.compiled_material != nullptr)
        require(make_shader(batch, {}).inputs.size() <= 16, "a shader has at most 16 inputs");
}

void check_events(const World& world) {
    for (const auto events : {world.births(), world.hits(), world.deaths()}) {
        for (const ParticleEvent& it : events) {
            require(are_finite(it.time, it.point, it.normal, it.velocity), "events are finite");
        }
    }
}

void check_instance(const World& world, Instance instance) {
    const Counts counts = world.counts(instance);
    require(counts.spawned == counts.live + counts.died, "spawned = live + died");
    for (const Particle& it : world.particles(instance, 0)) {
        require(are_finite(it.position, it.velocity, it.size, it.rotation), "particles are finite");
    }
    if (const std::optional<Bounds> box = world.bounds(instance)) {
        require(are_finite(box->min, box->max), "bounds are finite");
    }
}

} // namespace

World small_world(double step_rate) {
    return *World::create({.step_rate = step_rate, .max_frame_seconds = 60, .max_particles = 48});
}

void check_frame(World& world, double steps, std::span<const Instance> instances) {
    world.advance(steps / world.settings().step_rate);
    require(world.counts().live <= world.settings().max_particles, "max_particles holds");
    check_events(world);
    const Camera camera = perspective_camera({.eye = {1, 2, 10}}, {640, 480});
    for (const Batch& batch : world.draw_list(camera, {.motion_vectors = steps < 3}).batches)
        check_batch(batch);
    for (const Instance instance : instances) check_instance(world, instance);
}

void check_snapshot(World& world) {
    const std::uint64_t hash = world.hash();
    std::vector<std::byte> bytes;
    require(static_cast<bool>(world.save(bytes)), "a world can be saved");
    const Status restored = world.restore(bytes);
    require(static_cast<bool>(restored), "what is saved restores: " + restored.error().message);
    require(world.hash() == hash, "a restored world has the same hash");
}

void check_playing(const CompiledEffect& effect) {
    const bool prewarms_long = std::ranges::any_of(
        effect.source().emitters, [](const Emitter& emitter) { return emitter.prewarm > 2; });
    World world = small_world(prewarms_long ? 1 : 4);
    const std::array played{world.play(effect, {.seed = 1})};
    world.move(played[0], {{1, 0.5F, 0}, rotation_about({0, 0, 1}, 30), 2});
    check_frame(world, 2.5, played);
    check_snapshot(world);
    check_frame(world, 3, played);
    world.stop(played[0]);
    check_frame(world, 1, played);
}

void check_effect(const CompiledEffect& effect, const Loaders& loaders) {
    static std::deque<Effect> checked;
    if (std::ranges::find(checked, effect.source()) != checked.end()) return;
    checked.push_front(effect.source());
    if (checked.size() > 256) checked.pop_back();

    check_playing(effect);
    const Result<std::string> text = write_effect(effect.source());
    require(static_cast<bool>(text), "an effect that loads can be written");
    const Result<CompiledEffect> again =
        read_effect(*text, {.file = effect.source().folder / "again.json", .loaders = loaders});
    if (!again) require(false, "what is written reads: " + again.error().message);
    require(again->source() == effect.source(), "what is written reads as an equal effect");
}

bool check_import(const Result<Imported>& imported, const Loaders& loaders) {
    if (!imported) {
        check_message(imported.error());
        return false;
    }
    for (const Error& warning : imported->warnings) check_message(warning);
    check_effect(imported->effect, loaders);
    return true;
}

void check_message(const Error& error) {
    const std::string text = error.text();
    require(!error.message.empty(), "an error has a cause");
    require(std::ranges::none_of(text, [](unsigned char c) { return c < ' '; }),
            "a message has no control characters");
}

} // namespace motes::fuzz
