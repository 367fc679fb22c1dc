#include "c/c_api.hpp"

#include "effects.hpp"

#include <motes/motes.h>
#include <motes/world.hpp>

#include <algorithm>
#include <array>
#include <bit>

namespace motes::bench {
namespace {

/// What a host does with either API, and what it has read.
class HostFrame : public Contender {
public:
    [[nodiscard]] Census census() const override {
        if (events_ == 0 || !(reach_ > 0)) throw std::runtime_error("the host has read no event");
        return {records_, static_cast<double>(records_) / instance_count};
    }

protected:
    static constexpr std::size_t instance_count = 2000;

    /// The instances stand in rows, and slide along them.
    template <class Position>
    [[nodiscard]] Position place(std::size_t index) const {
        const std::size_t row = index / 50;
        const float slide = static_cast<float>(frames_ % 64) / 64;
        return {static_cast<float>(index % 50) + slide, 0, -static_cast<float>(row)};
    }

    void read(const auto* events, std::size_t count) {
        for (std::size_t i = 0; i < count; ++i) reach_ += events[i].point.x + events[i].size;
        events_ += count;
    }

    Camera camera_ = perspective_camera({.eye{25, 20, 50}, .target{25, 0, -20}}, {1920, 1080});
    std::size_t frames_ = 0;
    std::size_t records_ = 0;

private:
    std::size_t events_ = 0;
    double reach_ = 0;
};

class FrameInCpp final : public HostFrame {
public:
    explicit FrameInCpp(const Setup& setup)
        : world_(value_or_throw(World::create({.simd = setup.simd}))) {
        const CompiledEffect effect = load_scene("c/flare");
        for (std::size_t i = 0; i < instance_count; ++i) {
            instances_[i] = world_.play(effect, {.position = place<Vec3>(i)});
            if (i % 50 == 0) world_.step(); // So that births are spread over the frames.
        }
    }

    void frame(bool draw) override {
        ++frames_;
        for (std::size_t i = 0; i < instance_count; ++i)
            world_.move_to(instances_[i], place<Vec3>(i));
        world_.advance(1 / 60.0);
        for (const std::span events : {world_.births(), world_.deaths()})
            read(events.data(), events.size());
        if (!draw) return;
        records_ = 0;
        for (const Batch& batch : world_.draw_list(camera_).batches) records_ += batch.count;
    }

private:
    World world_;
    std::array<Instance, instance_count> instances_{};
};

class FrameInC final : public HostFrame {
public:
    explicit FrameInC(const Setup& setup) {
        motes_world_settings settings{};
        settings.struct_size = sizeof settings;
        settings.simd = setup.simd.c_str();
        motes_world* world = nullptr;
        check(motes_world_create(&settings, &world, nullptr));
        world_.reset(world);

        motes_effect* effect = nullptr;
        check(motes_effect_load(MOTES_BENCH_DIR "/c/flare.json", nullptr, &effect, nullptr));
        const std::unique_ptr<motes_effect, void (*)(motes_effect*)> owner(effect,
                                                                           motes_effect_destroy);
        motes_play_options options{};
        options.struct_size = sizeof options;
        for (std::size_t i = 0; i < instance_count; ++i) {
            options.position = place<motes_vec3>(i);
            check(motes_world_play(world, effect, &options, &instances_[i], nullptr));
            if (i % 50 == 0) check(motes_world_step(world));
        }
    }

    void frame(bool draw) override {
        ++frames_;
        motes_world* world = world_.get();
        for (std::size_t i = 0; i < instance_count; ++i)
            motes_instance_move_to(world, instances_[i], place<motes_vec3>(i));
        check(motes_world_advance(world, 1 / 60.0, nullptr));
        for (const motes_event_type type : {MOTES_EVENT_BIRTH, MOTES_EVENT_DEATH}) {
            std::size_t count = 0;
            const motes_particle_event* events = motes_world_events(world, type, &count);
            read(events, count);
        }
        if (!draw) return;

        motes_camera camera{{}, {}, camera_.viewport.width, camera_.viewport.height};
        std::ranges::copy(camera_.view, camera.view);
        std::ranges::copy(camera_.projection, camera.projection);
        const motes_draw_list* list = nullptr;
        check(motes_world_draw_list(world, &camera, nullptr, &list));
        records_ = 0;
        motes_batch batch{};
        batch.struct_size = sizeof batch;
        for (std::size_t i = 0; motes_draw_list_batch(list, i, &batch) == MOTES_OK; ++i)
            records_ += batch.count;
    }

private:
    static void check(motes_status status) {
        if (status != MOTES_OK) throw std::runtime_error(motes_status_text(status));
    }

    std::unique_ptr<motes_world, void (*)(motes_world*)> world_{nullptr, motes_world_destroy};
    std::array<motes_instance, instance_count> instances_{};
};

} // namespace

std::unique_ptr<Contender> make_frame_in_cpp(const Setup& setup) {
    return std::make_unique<FrameInCpp>(setup);
}

std::unique_ptr<Contender> make_frame_in_c(const Setup& setup) {
    return std::make_unique<FrameInC>(setup);
}

} // namespace motes::bench
