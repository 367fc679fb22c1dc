#pragma once

#include "workloads/playback.hpp"

#include <string>
#include <string_view>
#include <vector>

// What games ask of the engine. This folder is also compiled against other revisions.
namespace motes::bench {

struct Workload {
    std::string name;
    /// Takes the name of a SIMD target. Throws std::runtime_error if it cannot start.
    std::function<Playback(const std::string& simd)> start;
};

enum class CostPer : std::uint8_t { particle, frame };

/// A row of the table of real effects.
struct WorkloadGroup {
    std::string_view name; ///< For --only.
    std::string_view label;
    CostPer cost_per;
    /// Gives none, and says why, if this machine lacks their files.
    std::vector<Workload> (*workloads)();
};

std::vector<WorkloadGroup> workload_groups();

/// Plays instances of a released preset whose rates, bursts and capacities are multiplied by
/// `factor`. If it ends by itself, they start again together, and a span holds only whole plays.
Playback play_preset(const std::string& name, std::size_t instances, std::uint32_t factor,
                     const std::string& simd);

std::vector<Workload> released_presets();
std::vector<Workload> imported_effects();
std::vector<Workload> ribbon_fountain();
std::vector<Workload> trail_fountain();
std::vector<Workload> sorted_fountain();
std::vector<Workload> resting_balls();
std::vector<Workload> released_pile();
std::vector<Workload> whole_battle();
std::vector<Workload> preset_loads();
std::vector<Workload> prewarmed_plays();

} // namespace motes::bench
