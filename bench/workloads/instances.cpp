#include "workloads/instances.hpp"

#include "effects.hpp"
#include "stopwatch.hpp"
#include "workloads/renderer_options.hpp"

#include <algorithm>
#include <cmath>
#include <memory>

namespace motes::bench {
namespace {

bool ends_by_itself(const CompiledEffect& effect) {
    World world;
    const Instance instance = world.play(effect);
    for (int step = 0; step < 600 && world.is_playing(instance); ++step) world.step();
    return !world.is_playing(instance);
}

bool emits_by_distance(const CompiledEffect& effect) {
    return std::ranges::any_of(effect.source().emitters, [](const Emitter& emitter) {
        return emitter.emit.per_distance != Value(0);
    });
}

class InstanceRows {
public:
    InstanceRows(const CompiledEffect& effect, std::size_t instances, const Camera& camera,
                 const std::string& simd)
        : world_(value_or_throw(World::create({.simd = simd}))), camera_(camera), effect_(effect),
          instances_(instances), one_shot_(ends_by_itself(effect)),
          circles_(emits_by_distance(effect)) {
        // A prewarm may end before the children of children have reached their full count.
        for (int frame = 0; !one_shot_ && frame < 2 * host_frame_rate; ++frame) advance();
    }

    Span run() {
        constexpr std::uint64_t enough_particles = 2'000'000;
        constexpr std::size_t enough_frames = std::size_t{10} * host_frame_rate;
        Span span;
        const double start = processor_seconds();
        while ((span.particles < enough_particles && span.frames < enough_frames) ||
               (one_shot_ && playing_ != 0)) {
            advance();
            (void)world_.draw_list(camera_, renderer_options());
            ++span.frames;
            span.particles += world_.counts().live;
        }
        span.seconds = processor_seconds() - start;
        return span;
    }

private:
    void advance() {
        if (playing_ == 0) play_all();
        if (circles_) {
            const float angle = 2 * static_cast<float>(++frames_) / host_frame_rate;
            offset_ = {2 * std::sin(angle), 0, 2 - 2 * std::cos(angle)};
            for (std::size_t i = 0; i < instances_.size(); ++i)
                world_.move_to(instances_[i], place_of(i));
        }
        world_.advance(1.0 / host_frame_rate);
        playing_ -= world_.ended().size();
    }

    void play_all() {
        for (Instance& instance : instances_)
            instance = world_.play(effect_, {.position = place_of(playing_++)});
    }

    [[nodiscard]] Vec3 place_of(std::size_t index) const {
        const std::size_t row = index / 10;
        return {offset_.x + 3 * static_cast<float>(index % 10), 0,
                offset_.z - 3 * static_cast<float>(row)};
    }

    World world_;
    Camera camera_;
    CompiledEffect effect_;
    std::vector<Instance> instances_;
    bool one_shot_;
    bool circles_;
    Vec3 offset_{};
    std::size_t playing_ = 0;
    std::size_t frames_ = 0;
};

} // namespace

Playback play_instances(const CompiledEffect& effect, std::size_t instances, const Camera& camera,
                        const std::string& simd) {
    const auto rows = std::make_shared<InstanceRows>(effect, instances, camera, simd);
    return [rows] { return rows->run(); };
}

} // namespace motes::bench
