#include "lineup.hpp"

#include "corpus/corpus.hpp"
#include "features/features.hpp"

#include <algorithm>

namespace motes::bench {
namespace {

std::vector<Entry> fixed_entries() {
    const std::vector<std::size_t> two{10'000, 100'000};
    const std::vector<std::size_t> three{10'000, 100'000, 1'000'000};
    const std::vector<std::size_t> four{10'000, 100'000, 1'000'000, 10'000'000};
    const Scene* jet = &fountain_scene;
    return {
        {"motes", "motes", make_motes, jet, four},
        {"avx2", "motes, on AVX2 alone", make_motes_avx2, jet, three},
        {"osg", "osgParticle", make_osg_particle, jet, three},
        {"irrlicht", "Irrlicht", make_irrlicht, jet, three},
        {"pool", "A plain pool of structs", make_pool, jet, three},
        {"tuned-pool", "The pool, with half floats by a bit trick", make_tuned_pool, jet, three},
        {"fused", "A hand-fused SIMD loop", make_fused_loop, jet, four},
        {"fused-nt", "The loop, with non-temporal stores", make_fused_loop_non_temporal, jet, four},
        {"limit", "The streaming limit", make_streaming_limit, jet, four},
        {"limit-nt", "The limit, with non-temporal stores", make_streaming_limit_non_temporal, jet,
         four},
        {"two-pass", "That, in two passes", make_two_pass_limit, jet, four},
        {"alpha", "motes, alpha blending (keeps order)", make_motes_alpha, jet, three},
        {"sorted", "That, sorted by depth", make_motes_sorted, jet, three},
        {"streaks", "motes, stretched along the velocity", make_motes_streaks, jet, three},
        {"between", "motes, drawn between steps", make_motes_between_steps, jet, three},
        {"instances", "motes, in instances of 50", make_motes_instances, jet, two, 100'000},
        {"battle", "A battle", make_battle, &battle_scene, {}},
        {"depths", "motes", make_radix_sort, &sorting_scene, two, 100'000},
        {"std-sort", "std::sort", make_comparison_sort, &sorting_scene, two, 100'000},
        {"discs", "motes", make_motes_discs, &disc_scene, two, 100'000},
        {"chipmunk", "Chipmunk", make_chipmunk, &disc_scene, two, 100'000},
        {"bullets", "motes", make_motes_bullets, &bullet_scene, {100'000}, 100'000, 100'000},
        {"bullet",
         "Bullet, one ray test each",
         make_bullet,
         &bullet_scene,
         {100'000},
         100'000,
         100'000},
    };
}

} // namespace

std::span<const Entry> lineup() {
    static const std::vector<Entry> all = [] {
        std::vector<Entry> entries = fixed_entries();
        add_features(entries);
#ifdef MOTES_BENCH_CORPUS
        add_corpus(entries);
#endif
        return entries;
    }();
    return all;
}

void add_yardstick(std::vector<const Entry*>& entries) {
    static const Entry yardstick{"motes", "motes", make_motes};
    const auto needs_it = [](const Entry* entry) { return entry->scene->beside_fountain; };
    if (std::ranges::any_of(entries, needs_it) && entries.front()->name != yardstick.name)
        entries.insert(entries.begin(), &yardstick);
}

} // namespace motes::bench
