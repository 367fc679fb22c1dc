#pragma once

#include "bullets/bullets.hpp"
#include "contender.hpp"
#include "discs/discs.hpp"
#include "fountain/fountain.hpp"

#include <array>
#include <cstdint>
#include <string_view>

namespace motes::bench {

struct Scene {
    std::string_view heading;
    int settling_frames;
    bool draws; ///< Whether it is timed with draw data too.
    /// What `Census::mean` is, what physics says that it should be, and by what share it may miss.
    const char* checked;
    double (*expected)();
    double tolerance;
};

inline constexpr Scene fountain_scene{
    "The fountain, with additive blending: update / update and draw data.",
    130,
    true,
    "mean height",
    fountain::mean_height,
    0.1};
inline constexpr Scene disc_scene{"Discs of radius 5 to 15 that cover 40% of a square.",
                                  40,
                                  false,
                                  "mean speed",
                                  [] { return discs::mean_speed; },
                                  0.5};
inline constexpr Scene bullet_scene{
    "Bullets among 1,000 moving boxes.", 40, false, "share that hits in a step",
    [] { return bullets::hits_a_step; }, 0.5};
inline constexpr Scene sorting_scene{"Sorting depths.",  1, false, "share in order",
                                     [] { return 1.0; }, 0};
inline constexpr std::array scenes{&fountain_scene, &sorting_scene, &disc_scene, &bullet_scene};

struct Entry {
    std::string_view name; ///< For --only.
    std::string_view label;
    std::unique_ptr<Contender> (*make)(const Setup&);
    std::size_t max_live = SIZE_MAX;
    const Scene* scene = &fountain_scene;
    std::size_t min_live = 0;
};

/// The rows of the tables, in order.
inline constexpr std::array lineup{
    Entry{"motes", "motes", make_motes},
    Entry{"osg", "osgParticle", make_osg_particle},
    Entry{"irrlicht", "Irrlicht", make_irrlicht},
    Entry{"pool", "A plain pool of structs", make_pool},
    Entry{"tuned-pool", "The pool, with half floats by a bit trick", make_tuned_pool},
    Entry{"fused", "A hand-fused SIMD loop", make_fused_loop},
    Entry{"fused-nt", "The loop, with non-temporal stores", make_fused_loop_non_temporal},
    Entry{"limit", "The streaming limit", make_streaming_limit},
    Entry{"limit-nt", "The limit, with non-temporal stores", make_streaming_limit_non_temporal},
    Entry{"alpha", "motes, alpha blending (keeps order)", make_motes_alpha},
    Entry{"sorted", "That, sorted by depth", make_motes_sorted},
    Entry{"streaks", "motes, stretched along the velocity", make_motes_streaks},
    Entry{"between", "motes, drawn between steps", make_motes_between_steps},
    Entry{"instances", "motes, in instances of 50", make_motes_instances, 100'000},
    Entry{"depths", "motes", make_radix_sort, 100'000, &sorting_scene},
    Entry{"std-sort", "std::sort", make_comparison_sort, 100'000, &sorting_scene},
    Entry{"discs", "motes", make_motes_discs, 100'000, &disc_scene},
    Entry{"chipmunk", "Chipmunk", make_chipmunk, 100'000, &disc_scene},
    Entry{"bullets", "motes", make_motes_bullets, 100'000, &bullet_scene, 100'000},
    Entry{"bullet", "Bullet, one ray test each", make_bullet, 100'000, &bullet_scene, 100'000},
};

} // namespace motes::bench
