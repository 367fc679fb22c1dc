// How the costs of a world's bookkeeping grow with the number of effects in it.
#include "scaling/scaling.hpp"

#include "effects.hpp"
#include "stopwatch.hpp"
#include "table.hpp"

#include <motes/world.hpp>

#include <fmt/format.h>

namespace motes::bench {
namespace {

/// Fountains of about 5 particles, no two with the same content.
std::vector<CompiledEffect> distinct_effects(std::size_t count) {
    Effect effect = load_scene("fountain").source();
    effect.emitters[0].emit.rate = 3;
    std::vector<CompiledEffect> effects;
    effects.reserve(count);
    for (std::size_t i = 0; i < count; ++i) {
        effect.emitters[0].start.speed = 1 + i;
        effects.push_back(value_or_throw(compile(effect)));
    }
    return effects;
}

/// Milliseconds, round by round. Each includes the next step, to which work may be put off.
struct Churn {
    std::vector<CompiledEffect> effects;
    std::vector<double> plays{};
    std::vector<double> kills{};

    void take_a_round(std::size_t count) {
        World world;
        std::vector<Instance> instances(count);
        plays.push_back(milliseconds_of([&] {
            for (std::size_t i = 0; i < count; ++i)
                instances[i] = world.play(effects[i % effects.size()]);
            world.step();
        }));
        kills.push_back(milliseconds_of([&] {
            for (const Instance instance : instances) world.kill(instance);
            world.step();
        }));
        if (world.ended().size() != count) throw std::runtime_error("not every instance ended");
    }
};

/// A world with an instance of each effect, and its snapshot.
class SavedWorld {
public:
    explicit SavedWorld(std::size_t effects) : effects_(distinct_effects(effects)) {
        for (const CompiledEffect& effect : effects_) world_.play(effect);
        for (int step = 0; step < 130; ++step) world_.step();
        must(world_.save(bytes_));
    }

    double milliseconds_to_restore() {
        const std::uint64_t hash = world_.hash();
        world_.step();
        const double time = milliseconds_of([&] { must(world_.restore(bytes_, effects_)); });
        if (world_.hash() != hash) throw std::runtime_error("a restore did not undo a step");
        return time;
    }

private:
    std::vector<CompiledEffect> effects_;
    World world_;
    std::vector<std::byte> bytes_;
};

} // namespace

void print_plays_table(std::size_t instances, std::size_t rounds) {
    Churn one{distinct_effects(1)};
    Churn ten{distinct_effects(10)};
    for (std::size_t round = 0; round < rounds; ++round) {
        one.take_a_round(instances);
        ten.take_a_round(instances);
    }
    const auto row = [&](const char* label, std::vector<double> Churn::* times) -> Table::Row {
        return {label, figure(median(one.*times)), figure(median(ten.*times)),
                figure(median_ratio(ten.*times, one.*times))};
    };
    Table{fmt::format("{} calls and the step that follows, in ms.", with_commas(instances)),
          {"Call", "Of one effect", "Of ten in turn", "Ten / one"},
          {row("play", &Churn::plays), row("kill", &Churn::kills)}}
        .print();
}

void print_restores_table(std::size_t rounds) {
    Table table{"Restoring a world that has one small instance of each effect.",
                {"Effects", "ms", "Microseconds for each"}};
    for (const std::size_t effects : {100, 2000}) {
        SavedWorld world(effects);
        std::vector<double> times(rounds);
        for (double& time : times) time = world.milliseconds_to_restore();
        table.rows.push_back({with_commas(effects), figure(median(times)),
                              figure(1e3 * median(times) / static_cast<double>(effects))});
    }
    table.print();
}

} // namespace motes::bench
