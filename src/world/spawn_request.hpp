#pragma once

#include "program/job_runner.hpp"
#include "world/instance.hpp"

#include <motes/math.hpp>

#include <cstdint>
#include <tuple>
#include <vector>

namespace motes::detail {

/// Where and when a parent's children are born: at one moment, or spread along its way.
struct SpawnPath {
    float time = 0; ///< In steps from the span's start.
    float steps = 0;
    Vec3 place{};
    Vec3 way{};
    float first = 0; ///< The share of the way at which the first is born.
    float interval = 0;
};

/// The children that one rule gives one parent at one event, in their emitter's space.
struct SpawnRequest {
    InstanceState* instance = nullptr;
    std::uint64_t count = 0;
    std::uint64_t order = 0; ///< Settles ties in time: by the parent's emitter, rule and row.
    SpawnPath path{};
    std::uint32_t emitter = 0; ///< The children's.
    std::uint32_t key = 0;
    std::uint32_t lineage = 0; ///< The same for all the requests of a rule and a parent.
    Quat rotation{};
    float scale = 1;
    Vec3 velocity{};
    float size = 1;
    Color color{};
};

/// For two of one emitter in one instance.
[[nodiscard]] inline bool is_born_before(const SpawnRequest& a, const SpawnRequest& b) {
    return std::tie(a.path.time, a.order, a.key) < std::tie(b.path.time, b.order, b.key);
}

/// Writes some of its children to the arrays of `Bank::birth`, but for their ids.
void describe_children(const SpawnRequest& request, Range children, const Schedule& schedule,
                       float* arrays);

/// Of the requests from `first` on, keeps those for the earliest `most` children of each emitter.
/// The rest become one that only counts them, and comes last.
void drop_latest(std::vector<SpawnRequest>& requests, std::size_t first, std::uint64_t most);

} // namespace motes::detail
