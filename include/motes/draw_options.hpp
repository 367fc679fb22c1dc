#pragma once

#include <motes/instance.hpp>

#include <cstddef>
#include <cstdint>
#include <limits>
#include <optional>
#include <span>

namespace motes {

/// How the instances of one layer and one sort key follow each other in a draw list.
enum class InstanceOrder : std::uint8_t {
    /// Far to near. 2D effects that a parallel projection sees are in the order played.
    automatic,
    far_to_near, ///< Far to near by position, and in the order played at equal depths.
    as_played,   ///< In the order of the calls to `World::play`.
    /// Effect by effect and emitter by emitter, whatever the sort keys. This order gives the fewest
    /// batches.
    by_effect,
};

/// What goes into a draw list, in which order, and where its records are written.
struct DrawListOptions {
    /// Leaves out the instances that are outside the frustum. Turn it off for a list that other
    /// cameras draw too.
    bool cull = true;
    /// The lowest layer whose batches and lights are in the list.
    std::int32_t min_layer = std::numeric_limits<std::int32_t>::min();
    /// The highest layer whose batches and lights are in the list.
    std::int32_t max_layer = std::numeric_limits<std::int32_t>::max();
    /// The list has only the instances whose camera mask shares a bit with this mask.
    std::uint32_t camera_mask = ~std::uint32_t{0};
    /// If set, the list has only these instances. Stale handles are ignored.
    std::optional<std::span<const Instance>> instances{};
    InstanceOrder order = InstanceOrder::automatic;
    /// Gives each record the extra attribute `previous_position`: where its particle was one
    /// `advance` ago.
    bool motion_vectors = false;
    /// Where to write the records, such as a mapped buffer. The world never reads this memory. If
    /// it starts at a multiple of 16 bytes and holds `DrawStorage::bytes`, all the batches point
    /// into it; otherwise none does.
    std::span<std::byte> memory{};
    /// Allows layouts that are smaller and quicker to make: `Layout::ribbon_points` for most
    /// strips. Our renderers, the render plan, `make_shader` and `build_quads` take them all.
    bool compact = false;
};

} // namespace motes
