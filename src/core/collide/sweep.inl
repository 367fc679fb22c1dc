// Sweeping a batch of balls through a scene.

inline void sweep_vector(Sweeps& sweeps, std::size_t i, std::uint32_t chosen, Obstacle obstacle,
                         bool flat, SweepScratch& scratch) {
    NarrowPhase(sweeps, i, *obstacle.body, obstacle.number, flat).run(chosen, scratch);
}

MOTES_INLINE Ways ways_at(const Sweeps& sweeps, std::size_t i) {
    return {get(sweeps.from, i), get(sweeps.to, i), get(sweeps.radius, i) + get(sweeps.sag, i)};
}

MOTES_INLINE Mask is_inside(const Ways& ways, const Bounds& box) {
    return ways.low.x >= box.min.x && ways.low.y >= box.min.y && ways.low.z >= box.min.z &&
           ways.high.x <= box.max.x && ways.high.y <= box.max.y && ways.high.z <= box.max.z;
}

/// A plane that does not turn is swept as quickly as its slab is tested.
inline void sweep_plane(Sweeps& sweeps, Chosen chosen, Obstacle obstacle, bool flat) {
    Mover mover = mover_of(*obstacle.body);
    mover.bends = false;
    const HalfSpace plane = plane_of(*obstacle.body);
    const Trial trial{{0.0F, 1.0F}, obstacle.number, 0.0F, mask_of(flat ? every_lane : 0)};
    for (std::size_t i = first_vector(chosen); chosen != 0; i = next_vector(chosen, i)) {
        const Path path = path_in_body(sweeps, i, mover, trial.piece);
        Touch touch = no_touch();
        if (approach(plane, path, mask_of(lanes_at(chosen, i)), touch))
            keep(sweeps, i, mover, trial, path, touch);
    }
}

inline void sweep_obstacles(Sweeps& sweeps, Chosen active, std::span<const Obstacle> obstacles,
                            bool flat, SweepScratch& scratch) {
    for (const Obstacle& obstacle : obstacles) {
        const Placed& body = *obstacle.body;
        if (body.solid.kind == Solid::Kind::plane && !(body.motion.bend > 0)) {
            sweep_plane(sweeps, active, obstacle, flat);
            continue;
        }
        Chosen left = active;
        for (std::size_t i = first_vector(left); left != 0; i = next_vector(left, i)) {
            const std::uint32_t near =
                bits_of(is_near(body.slabs, ways_at(sweeps, i), flat)) & lanes_at(left, i);
            if (near != 0) sweep_vector(sweeps, i, near, obstacle, flat, scratch);
        }
    }
}

/// Those of the chosen whose paths keep within a box.
inline Chosen paths_inside(const Sweeps& sweeps, Chosen chosen, const Bounds& box) {
    Chosen inside = 0;
    for (std::size_t i = first_vector(chosen); chosen != 0; i = next_vector(chosen, i))
        inside |= Chosen{bits_of(is_inside(ways_at(sweeps, i), box)) & lanes_at(chosen, i)} << i;
    return inside;
}

/// Within this share of its coordinates, a ball can meet a body's box.
inline constexpr float box_share = 8 * skin_share;

inline std::span<const Visit> search_bodies(const Sweeps& sweeps, Chosen chosen, const Scene& scene,
                                            Bvh::Scratch& scratch) {
    if (scene.occupancy != nullptr) {
        const auto ways = [&](std::size_t i) { return ways_at(sweeps, i); };
        chosen &=
            near_occupied(*scene.occupancy, static_cast<std::size_t>(std::bit_width(chosen)), ways);
    }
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
        put_probes(probes, i, from, get(sweeps.to, i) - from,
                   radius + (magnitude(from) + radius) * box_share);
        if (!scene.flat) continue;
        put(probes.low.z, i, -1e30F);
        put(probes.high.z, i, 1e30F);
    }
    return scene.bvh->search(probes, chosen, &descend, scratch);
}

// Neighbours in a vector that are near the same body, as on a floor, are tried together.
inline void sweep_searched(Sweeps& sweeps, Chosen searching, const Scene& scene,
                           SweepScratch& scratch) {
    const std::span<const Visit> found = search_bodies(sweeps, searching, scene, scratch.bodies);
    for (std::size_t next = 0; next < found.size();) {
        const std::uint32_t index = found[next].index();
        const std::size_t i = found[next].probe() / lanes * lanes;
        std::uint32_t chosen = 0;
        for (; next < found.size(); ++next) {
            if (found[next].index() != index || found[next].probe() >= i + lanes) break;
            chosen |= 1U << (found[next].probe() - i);
        }
        if (scene.meets(index) &&
            (scene.occupancy == nullptr || !scene.occupancy->leaves_out(index)))
            sweep_vector(sweeps, i, chosen, scene.obstacle(index), scene.flat, scratch);
    }
}

inline void sweep(Sweeps& sweeps, const Scene& scene, SweepScratch& scratch) {
    sweeps.hit = 0;
    sweep_obstacles(sweeps, sweeps.active, scene.obstacles, scene.flat, scratch);
    Chosen searching = scene.meets_bvh() ? sweeps.active : 0;
    for (const PathGroup& group : scene.groups) {
        if ((sweeps.active & group.lanes) == 0) continue;
        sweep_obstacles(sweeps, sweeps.active & group.lanes, group.obstacles, scene.flat, scratch);
        if (searching != 0)
            searching &= ~paths_inside(sweeps, searching & group.lanes, group.covered);
    }
    if (searching != 0) sweep_searched(sweeps, searching, scene, scratch);
}
