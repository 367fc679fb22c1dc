#include "lineup.hpp"

#include "c/c_api.hpp"
#include "corpus/corpus.hpp"
#include "engine.hpp"

#include <algorithm>

namespace motes::bench {
namespace {

/// The peers, the yardsticks, and what needs more than the public API.
std::vector<Entry> other_entries() {
    const Scene* jet = &fountain_scene;
    const auto two = sizes_to(100'000);
    const auto three = sizes_to(1'000'000);
    const auto four = sizes_to(10'000'000);
    return {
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
        {"depths", "motes", make_radix_sort, &sorting_scene, two, 100'000},
        {"std-sort", "std::sort", make_comparison_sort, &sorting_scene, two, 100'000},
        {"cpp", "Through C++", make_frame_in_cpp, &c_api_scene, {}},
        {"c", "Through C", make_frame_in_c, &c_api_scene, {}},
        {"chipmunk", "Chipmunk", make_chipmunk, &disc_scene, two, 100'000},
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
        std::vector<Entry> entries = motes_bench_engine()->entries();
        std::ranges::move(other_entries(), std::back_inserter(entries));
#ifdef MOTES_BENCH_IMPORT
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
