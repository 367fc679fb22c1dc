// Instances of the fountain that give the engine no particle to move.
#include "contender.hpp"
#include "effects.hpp"
#include "fountain/fountain.hpp"

#include <motes/world.hpp>

#include <algorithm>

namespace motes::bench {
namespace {

class Idle final : public Contender {
public:
    /// Instances that have particles are paused once they are full.
    Idle(const Setup& setup, std::size_t live_each)
        : world_(value_or_throw(World::create({.simd = setup.simd}))) {
        const CompiledEffect effect = load_scene("fountain");
        for (Instance& instance : instances_) {
            instance =
                world_.play(effect, {.parameters = {{"rate", fountain::rate_for(live_each)}}});
        }
        for (int step = 0; step < 130; ++step) world_.step();
        for (const Instance instance : instances_) world_.set_paused(instance, live_each != 0);
        settled_ = world_.counts();
    }

    void frame(bool draw) override {
        world_.advance(1 / 60.0);
        if (draw) (void)world_.draw_list({});
    }

    /// It counts instances, so that the figures are for one of them.
    [[nodiscard]] Census census() const override {
        if (world_.counts() != settled_) throw std::runtime_error("an idle instance did work");
        const auto plays = [&](Instance instance) { return world_.is_playing(instance); };
        return {static_cast<std::size_t>(std::ranges::count_if(instances_, plays))};
    }

private:
    World world_;
    std::vector<Instance> instances_ = std::vector<Instance>(2000);
    Counts settled_;
};

} // namespace

std::unique_ptr<Contender> make_empty_instances(const Setup& setup) {
    return std::make_unique<Idle>(setup, 0);
}

std::unique_ptr<Contender> make_paused_instances(const Setup& setup) {
    return std::make_unique<Idle>(setup, 50);
}

} // namespace motes::bench
