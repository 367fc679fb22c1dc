// Sweeping a batch of balls through a scene.

inline void sweep_body(Sweeps& sweeps, std::size_t i, std::uint32_t chosen, const Scene& scene,
                       std::ptrdiff_t number, SweepScratch& scratch) {
    const bool own = number < 0;
    const Placed& body = own ? scene.own[-number - 1] : scene.bodies[number - 1];
    if ((body.layers & (own ? all_layers : scene.layers)) == 0) return;
    NarrowPhase(sweeps, i, body, static_cast<float>(number), scene.still && !own, scene.flat)
        .run(chosen, scratch);
}

/// Within this share of its coordinates, a ball can meet a body's box.
inline constexpr float box_share = 8 * skin_share;

MOTES_INLINE Ways ways_at(const Sweeps& sweeps, std::size_t i) {
    return {get(sweeps.from, i), get(sweeps.to, i), get(sweeps.radius, i) + get(sweeps.sag, i)};
}

/// Those of the active balls that may be near a body.
inline Chosen near_occupied(const Sweeps& sweeps, const OccupancyGrid::Cells& grid) {
    const auto ways = [&](std::size_t i) { return ways_at(sweeps, i); };
    return near_occupied(grid, static_cast<std::size_t>(std::bit_width(sweeps.active)), ways) &
           sweeps.active;
}

inline std::span<const Visit> find_candidates(const Sweeps& sweeps, const Scene& scene,
                                              Bvh::Scratch& scratch) {
    if (!scene.meets_bvh()) return {};
    const Chosen chosen =
        scene.occupancy != nullptr ? near_occupied(sweeps, *scene.occupancy) : sweeps.active;
    if (chosen == 0) return {};
    const auto count = static_cast<std::size_t>(std::bit_width(chosen));
    Chosen long_paths = 0;
    for (std::size_t i = 0; i < count; i += lanes) {
        const Real length = magnitude(get(sweeps.to, i) - get(sweeps.from, i));
        long_paths |= chosen_at(length > scene.bvh->short_path(), i);
    }
    Probes probes;
    probes.move = (long_paths & chosen) != 0;
    for (std::size_t i = 0; i < count; i += lanes) {
        const Vector from = get(sweeps.from, i);
        const Real radius = get(sweeps.radius, i) + get(sweeps.sag, i);
        const Real reach = radius + (magnitude(from) + radius) * box_share;
        put_probes(probes, i, from, get(sweeps.to, i) - from,
                   {reach, reach, scene.flat ? Real(1e30F) : reach});
    }
    return scene.bvh->search(probes, chosen, &descend, scratch);
}

inline void sweep(Sweeps& sweeps, const Scene& scene, SweepScratch& scratch) {
    sweeps.hit = 0;
    const auto count = static_cast<std::size_t>(std::bit_width(sweeps.active));
    const auto ways = [&](std::size_t i) { return ways_at(sweeps, i); };
    for (const BoundingSlabs& bounds : scene.bounding_slabs) {
        Chosen near = near_slabs(bounds, count, ways) & sweeps.active;
        while (near != 0) {
            const std::size_t i = static_cast<std::size_t>(std::countr_zero(near)) / lanes * lanes;
            sweep_body(sweeps, i, lanes_at(near, i), scene, bounds.number, scratch);
            near &= ~(Chosen{every_lane} << i);
        }
    }
    // Neighbours in a vector that are near the same body, as on a floor, are tried together.
    const std::span<const Visit> candidates = find_candidates(sweeps, scene, scratch.bodies);
    for (std::size_t next = 0; next < candidates.size();) {
        const Visit first = candidates[next];
        const std::size_t i = first.probe() / lanes * lanes;
        std::uint32_t chosen = 0;
        for (; next < candidates.size(); ++next) {
            const Visit visit = candidates[next];
            if (visit.index() != first.index() || visit.probe() >= i + lanes) break;
            chosen |= 1U << (visit.probe() - i);
        }
        if (scene.occupancy == nullptr || !scene.occupancy->leaves_out(first.index()))
            sweep_body(sweeps, i, chosen, scene, first.index() + 1, scratch);
    }
}
