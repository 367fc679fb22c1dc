// motes, through its public API, from the effect file.
#include "contender.hpp"
#include "effects.hpp"
#include "fountain/fountain.hpp"
#include "fountain/records.hpp"

#include <motes/world.hpp>

#include <algorithm>
#include <utility>
#include <vector>

namespace motes::bench {
namespace {

class Motes final : public Contender {
public:
    Motes(const CompiledEffect& effect, const Setup& setup, std::size_t instances)
        : world_(value_or_throw(World::create({.simd = setup.simd}))) {
        const double rate = fountain::rate_for(setup.live) / static_cast<double>(instances);
        for (std::size_t i = 0; i < instances; ++i) {
            // Their starts are spread over the time between two births, so that the count is
            // steady.
            const double share = static_cast<double>(i) / static_cast<double>(instances);
            while (static_cast<double>(world_.step_count() + 1) <= share * 60 / rate) world_.step();
            const Vec3 position{static_cast<float>(share * row_length), 0, 0};
            world_.play(effect, {.position = position, .parameters = {{"rate", rate}}});
        }
    }

    /// Each later frame then ends halfway between two steps.
    void take_half_a_step() { world_.advance(1 / 120.0); }

    void frame(bool draw) override {
        world_.advance(1 / 60.0);
        if (draw) list_ = world_.draw_list(camera_);
    }

    [[nodiscard]] Census census() const override {
        if (list_.batches.size() == 1) return census_of(list_.batches[0].billboards());
        std::vector<Billboard> records;
        for (const Batch& batch : list_.batches)
            records.insert(records.end(), batch.billboards().begin(), batch.billboards().end());
        return census_of(records);
    }

private:
    static constexpr double row_length = 500;

    World world_;
    /// It sees the whole row of instances.
    Camera camera_ =
        perspective_camera({.eye{-25, 8, 10}, .target{0, 2, 0}, .fov_degrees = 60}, {1920, 1080});
    DrawList list_{};
};

CompiledEffect fountain_drawn_as(const Draw& draw) {
    Effect effect = load_scene("fountain").source();
    effect.emitters.front().draw = draw;
    return value_or_throw(compile(std::move(effect)));
}

} // namespace

std::unique_ptr<Contender> make_motes(const Setup& setup) {
    return std::make_unique<Motes>(load_scene("fountain"), setup, 1);
}

std::unique_ptr<Contender> make_motes_avx2(const Setup& setup) {
    if (std::ranges::count(simd_targets(), "avx2") == 0) return nullptr;
    return make_motes({setup.live, "avx2"});
}

std::unique_ptr<Contender> make_motes_alpha(const Setup& setup) {
    return std::make_unique<Motes>(fountain_drawn_as({}), setup, 1);
}

std::unique_ptr<Contender> make_motes_sorted(const Setup& setup) {
    return std::make_unique<Motes>(fountain_drawn_as({.order = Order::depth}), setup, 1);
}

std::unique_ptr<Contender> make_motes_streaks(const Setup& setup) {
    return std::make_unique<Motes>(
        fountain_drawn_as({.blend = blend::add, .facing = Facing::velocity, .stretch = 0.05}),
        setup, 1);
}

std::unique_ptr<Contender> make_motes_between_steps(const Setup& setup) {
    auto motes = std::make_unique<Motes>(load_scene("fountain"), setup, 1);
    motes->take_half_a_step();
    return motes;
}

std::unique_ptr<Contender> make_motes_in_fifties(const Setup& setup) {
    return std::make_unique<Motes>(load_scene("fountain"), setup, setup.live / 50);
}

std::unique_ptr<Contender> make_motes_in_fives(const Setup& setup) {
    return std::make_unique<Motes>(load_scene("fountain"), setup, setup.live / 5);
}

} // namespace motes::bench
