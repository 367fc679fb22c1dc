#include "workloads/workloads.hpp"

namespace motes::bench {

std::vector<WorkloadGroup> workload_groups() {
    using enum CostPer;
    return {
        {"real-presets", "The presets of 0.1.0, each as 100 instances", particle, released_presets},
#ifdef MOTES_BENCH_IMPORT
        {"real-imported", "Imported effects, each as 100 instances", particle, imported_effects},
#endif
        {"real-battle", "The battle", particle, whole_battle},
        {"real-ribbons", "A fountain of 100,000 as ribbons", particle, ribbon_fountain},
        {"real-trails", "A fountain of 100,000 with trails", particle, trail_fountain},
        {"real-sorted", "A fountain of 100,000, sorted by depth", particle, sorted_fountain},
        {"real-resting", "1,000 balls at rest on fine terrain", particle, resting_balls},
        {"real-pile", "100,000 discs released from a pile", particle, released_pile},
        {"real-load", "Loading a preset", frame, preset_loads},
        {"real-prewarm", "Playing a preset that has a prewarm", frame, prewarmed_plays},
    };
}

} // namespace motes::bench
