#include "engine.hpp"

#include "features/features.hpp"

namespace motes::bench {
namespace {

std::vector<Entry> engine_entries() {
    const Scene* jet = &fountain_scene;
    const auto two = sizes_to(100'000);
    const auto three = sizes_to(1'000'000);
    std::vector<Entry> entries{
        {"motes", "motes", make_motes, jet, sizes_to(10'000'000)},
        {"avx2", "motes, on AVX2 alone", make_motes_avx2, jet, three},
        {"alpha", "motes, alpha blending (keeps order)", make_motes_alpha, jet, three},
        {"sorted", "That, sorted by depth", make_motes_sorted, jet, three},
        {"streaks", "motes, stretched along the velocity", make_motes_streaks, jet, three},
        {"between", "motes, drawn between steps", make_motes_between_steps, jet, three},
        {"instances", "motes, in instances of 50", make_motes_in_fifties, jet, two, 100'000},
        {"instances-5", "motes, in instances of 5", make_motes_in_fives, jet, two, 100'000},
        {"empty", "An empty instance", make_empty_instances, &idle_scene, {}},
        {"paused", "A paused instance of 50", make_paused_instances, &idle_scene, {}},
        {"battle", "A battle", make_battle, &battle_scene, {}},
        {"discs", "motes", make_motes_discs, &disc_scene, two, 100'000},
        {"bullets", "motes", make_motes_bullets, &bullet_scene, {100'000}, 100'000, 100'000},
    };
    add_features(entries);
    return entries;
}

} // namespace

const Engine* motes_bench_engine() {
    static constexpr Engine engine{engine_entries, play_preset, workload_groups};
    return &engine;
}

} // namespace motes::bench
