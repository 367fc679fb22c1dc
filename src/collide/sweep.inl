// Sweeping a batch of balls through a scene.

struct Pose {
    Vector position;
    Vector axis;
    Real w;
    Real scale;
    Real shrink; ///< 1 / `scale`.
    bool turned;
};

MOTES_INLINE Vector turn(const Pose& pose, const Vector& v, float sign = 1) {
    if (!pose.turned) return v;
    const Vector& axis = pose.axis;
    const Outputs<3> turned =
        body(Tag<Op::rotate>{}, axis.x, axis.y, axis.z, pose.w * sign, v.x, v.y, v.z);
    return {turned.at[0], turned.at[1], turned.at[2]};
}

MOTES_INLINE Vector into_world(const Pose& pose, const Vector& point) {
    return turn(pose, point) * pose.scale + pose.position;
}

MOTES_INLINE Vector into_body(const Pose& pose, const Vector& point) {
    return turn(pose, point - pose.position, -1) * pose.shrink;
}

/// One vector of balls against one body. The balls move along straight paths in the body's space.
class Encounter {
public:
    MOTES_INLINE Encounter(Sweeps& sweeps, std::size_t i, const Placed& body, float number,
                           bool still, bool flat)
        : sweeps_(sweeps), i_(i), solid_(body.solid), from_(still ? body.to : body.from),
          to_(body.to), number_(number), flat_(flat), turns_(from_.rotation != to_.rotation),
          grows_(from_.scale != to_.scale), path_(path_in_body()) {}

    MOTES_INLINE void run(std::uint32_t chosen, SweepScratch& scratch) {
        const Mask live = mask_of(chosen);
        switch (solid_.kind) {
        case Solid::Kind::plane: return meet(HalfSpace{spread(solid_.half), 0.0F}, live);
        case Solid::Kind::block: return meet(Block{half(), solid_.rounding}, live);
        case Solid::Kind::walls: return meet_walls(live);
        case Solid::Kind::surface: return meet_surface(chosen, scratch.triangles);
        }
    }

private:
    [[nodiscard]] MOTES_INLINE Vector half() const {
        return {solid_.half.x, solid_.half.y, flat_ ? 1e30F : solid_.half.z};
    }

    [[nodiscard]] MOTES_INLINE Pose pose_at(Real share) const {
        const Real back = 1.0F - share;
        const Vector end = spread(to_.position);
        const Quat a = from_.rotation;
        const Quat b = to_.rotation;
        const Real scale = grows_ ? to_.scale + (from_.scale - to_.scale) * back : to_.scale;
        Pose pose{end + (spread(from_.position) - end) * back, {b.x, b.y, b.z},      b.w, scale,
                  grows_ ? 1.0F / scale : Real(1 / to_.scale), turns_ || b != Quat{}};
        if (!turns_) return pose;
        const Vector axis = pose.axis + Vector{a.x - b.x, a.y - b.y, a.z - b.z} * back;
        const Real w = pose.w + (a.w - b.w) * back;
        const Real unit = 1.0F / sqrt(dot(axis, axis) + w * w);
        pose.axis = axis * unit;
        pose.w = w * unit;
        return pose;
    }

    /// The pose when the balls are this far along their paths.
    [[nodiscard]] MOTES_INLINE Pose pose_along(Real share) const {
        const Real start = get(sweeps_.start, i_);
        return pose_at(start + (get(sweeps_.end, i_) - start) * share);
    }

    [[nodiscard]] MOTES_INLINE Path path_in_body() const {
        const Pose first = pose_at(get(sweeps_.start, i_));
        const Vector from = get(sweeps_.from, i_);
        const Vector start = into_body(first, from);
        const Vector end = into_body(pose_at(get(sweeps_.end, i_)), get(sweeps_.to, i_));
        const Real shrink = first.shrink;
        const Real radius = get(sweeps_.radius, i_) * shrink;
        // Near the body this is the same for each of a row of tiles, so their seams do not show.
        const Real extent = max(magnitude(from) * shrink + (solid_.extent + least_extent),
                                magnitude(first.position) * shrink);
        const Real skin = (extent + radius) * skin_share;
        // Copied whole, a vector would go through memory in halves, which is slow to read back.
        return {{start.x, start.y, start.z},
                end - start,
                radius,
                skin,
                sweeps_.by_centre ? 0.0F - (skin + radius) : 0.0F - skin,
                sweeps_.settles ? skin * settling_skins : skin};
    }

    template <class Shape>
    MOTES_INLINE void meet(const Shape& shape, Mask live, Real part = 0.0F) {
        const Vector none{0.0F, 0.0F, 0.0F};
        Touch touch{live, 0.0F, 0.0F, 0.0F, none, none};
        if (approach(shape, path_, live, touch)) keep(touch, part);
    }

    void meet_walls(Mask live) {
        const Vector end = path_.from + path_.way;
        const Real margin = path_.radius + path_.skin * settling_skins;
        const Vector room = half() - Vector{margin, margin, margin};
        const Mask near[] = {max(abs(path_.from.x), abs(end.x)) >= room.x,
                             max(abs(path_.from.y), abs(end.y)) >= room.y,
                             max(abs(path_.from.z), abs(end.z)) >= room.z};
        if (!any(live && (near[0] || near[1] || near[2]))) return;
        const std::array widths{solid_.half.x, solid_.half.y, solid_.half.z};
        for (std::size_t wall = 0; wall < 6; ++wall) {
            const std::size_t axis = wall / 2;
            if (!any(live && near[axis])) continue;
            std::array<float, 3> normal{};
            normal[axis] = wall % 2 == 0 ? 1 : -1;
            meet(HalfSpace{{normal[0], normal[1], normal[2]}, -widths[axis]}, live && near[axis],
                 static_cast<float>(wall));
        }
    }

    void meet_surface(std::uint32_t chosen, BoxTree::Scratch& scratch) {
        const Surface& surface = *solid_.surface;
        const Real reach = path_.radius + path_.skin * (settling_skins + 1);
        const Real longest = magnitude(path_.way);
        Probes probes;
        const bool is_local = surface.is_terrain() &&
                              !any(mask_of(chosen) && longest + reach * 2.0F > surface.cell_size());
        probes.move = !is_local && any(mask_of(chosen) && longest > surface.tree().short_path());
        put_probes(probes, 0, path_.from, path_.way, {reach, reach, reach});
        const std::span<const Visit> found =
            is_local ? cells_reached(surface, probes, chosen, scratch[0])
                     : surface.tree().search(probes, chosen, &descend, scratch);
        if (is_local && found.empty()) return;
        Candidates candidates(surface, found);
        if (is_local) chosen = candidates.lanes_left();
        Triangles triangles;
        while (candidates.deal(triangles)) meet_triangles(triangles);
        if (surface.is_terrain()) unearth(chosen, triangles);
    }

    MOTES_INLINE void meet_triangles(const Triangles& triangles) {
        const bool two_sided = !solid_.surface->is_terrain();
        const Facet facet = triangles.facet(two_sided ? Real(0.0F) : 0.0F - path_.skin);
        const Real first = dot(path_.from - facet.corners[0], facet.normal);
        const Real last = first + dot(path_.way, facet.normal);
        const Real reach = path_.radius + path_.skin * settling_skins;
        const Mask in_front = two_sided ? max(first, last) >= 0.0F - reach : first > facet.front;
        const Mask live = mask_of(triangles.dealt) && min(first, last) <= reach && in_front;
        if (any(live)) meet(facet, live, triangles.indices());
    }

    /// A ball under the terrain meets the plane of the triangle over it.
    void unearth(std::uint32_t chosen, Triangles& triangles) {
        Rows starts;
        put(starts, 0, path_.from);
        triangles.dealt = 0;
        for (; chosen != 0; chosen &= chosen - 1) {
            const auto lane = static_cast<std::size_t>(std::countr_zero(chosen));
            const std::optional<std::uint32_t> index =
                solid_.surface->triangle_over(starts.get(lane));
            if (index) triangles.set(lane, *solid_.surface, *index);
        }
        if (triangles.dealt == 0) return;
        const Facet facet = triangles.facet(0.0F - path_.skin);
        const Mask under = dot(path_.from - facet.corners[0], facet.normal) <= facet.front;
        meet(HalfSpace{facet.normal, dot(facet.corners[0], facet.normal)},
             mask_of(triangles.dealt) && under, triangles.indices());
    }

    /// Whether it comes before what the ball has met so far. The order of trials does not matter.
    [[nodiscard]] MOTES_INLINE Mask comes_first(Real order, Real part) const {
        const Real best = get(sweeps_.order, i_);
        const Real body = get(sweeps_.body, i_);
        const Mask wins_tie =
            number_ < body || (equal(number_, body) && part < get(sweeps_.part, i_));
        return !mask_of(lanes_at(sweeps_.hit, i_)) || order < best ||
               (equal(order, best) && wins_tie);
    }

    void keep(const Touch& touch, Real part) {
        Mask kept = touch.hit && comes_first(touch.order, part);
        if (!any(kept)) return;
        const Vector from = get(sweeps_.from, i_);
        const Pose pose = pose_along(max(touch.order, 0.0F));
        Vector normal = turn(pose, touch.normal);
        Vector point = into_world(pose, touch.point);
        Vector place = from + (get(sweeps_.to, i_) - from) * touch.share;
        Vector drift = spread(to_.position) - spread(from_.position);
        if (turns_ || grows_) {
            drift = into_world(pose_at(1.0F), touch.point) - into_world(pose_at(0.0F), touch.point);
            const Vector carried =
                into_world(pose_along(touch.share), path_.from + path_.way * touch.share);
            place = select(touch.share > 0.0F, carried, from);
        }
        if (flat_) {
            const Nearest level = along({normal.x, normal.y, 0.0F}, normal);
            kept = kept && level.distance > 1e-3F;
            normal = level.normal;
            point.z = place.z = from.z;
            drift.z = 0.0F;
        }
        sweeps_.hit |= chosen_at(kept, i_);
        put_where(kept, sweeps_.order, i_, touch.order);
        put_where(kept, sweeps_.body, i_, Real(number_));
        put_where(kept, sweeps_.part, i_, part);
        put_where(kept, sweeps_.share, i_, touch.share);
        put_where(kept, sweeps_.skin, i_, path_.skin * pose.scale);
        put_where(kept, sweeps_.place, i_, place + normal * (touch.lift * pose.scale));
        put_where(kept, sweeps_.point, i_, point);
        put_where(kept, sweeps_.normal, i_, normal);
        put_where(kept, sweeps_.drift, i_, drift);
    }

    Sweeps& sweeps_;
    std::size_t i_;
    const Solid& solid_;
    const Transform& from_;
    const Transform& to_;
    float number_;
    bool flat_;
    bool turns_;
    bool grows_;
    Path path_;
};

inline void encounter(Sweeps& sweeps, std::size_t i, std::uint32_t chosen, const Scene& scene,
                      std::ptrdiff_t number, SweepScratch& scratch) {
    const bool own = number < 0;
    const Placed& body = own ? scene.own[-number - 1] : scene.bodies[number - 1];
    if ((body.layers & (own ? all_layers : scene.layers)) == 0) return;
    Encounter(sweeps, i, body, static_cast<float>(number), scene.still && !own, scene.flat)
        .run(chosen, scratch);
}

/// Within this share of its coordinates, a ball can meet a body's box.
inline constexpr float box_share = 8 * skin_share;

MOTES_INLINE Ways ways_at(const Sweeps& sweeps, std::size_t i) {
    return {get(sweeps.from, i), get(sweeps.to, i), get(sweeps.radius, i)};
}

/// Those of the active balls that may be near a body.
inline Chosen sift(const Sweeps& sweeps, const Sieve::Grid& grid) {
    const auto ways = [&](std::size_t i) { return ways_at(sweeps, i); };
    return sift(grid, static_cast<std::size_t>(std::bit_width(sweeps.active)), ways) &
           sweeps.active;
}

inline std::span<const Visit> find_candidates(const Sweeps& sweeps, const Scene& scene,
                                              BoxTree::Scratch& scratch) {
    if (!scene.meets_tree()) return {};
    const Chosen chosen = scene.sieve != nullptr ? sift(sweeps, *scene.sieve) : sweeps.active;
    if (chosen == 0) return {};
    const auto count = static_cast<std::size_t>(std::bit_width(chosen));
    Chosen long_paths = 0;
    for (std::size_t i = 0; i < count; i += lanes) {
        const Real length = magnitude(get(sweeps.to, i) - get(sweeps.from, i));
        long_paths |= chosen_at(length > scene.tree->short_path(), i);
    }
    Probes probes;
    probes.move = (long_paths & chosen) != 0;
    for (std::size_t i = 0; i < count; i += lanes) {
        const Vector from = get(sweeps.from, i);
        const Real radius = get(sweeps.radius, i);
        const Real reach = radius + (magnitude(from) + radius) * box_share;
        put_probes(probes, i, from, get(sweeps.to, i) - from,
                   {reach, reach, scene.flat ? Real(1e30F) : reach});
    }
    return scene.tree->search(probes, chosen, &descend, scratch);
}

inline void sweep(Sweeps& sweeps, const Scene& scene, SweepScratch& scratch) {
    sweeps.hit = 0;
    const auto count = static_cast<std::size_t>(std::bit_width(sweeps.active));
    const auto ways = [&](std::size_t i) { return ways_at(sweeps, i); };
    for (const Fence& fence : scene.fences) {
        Chosen near = near_fence(fence, count, ways) & sweeps.active;
        while (near != 0) {
            const std::size_t i = static_cast<std::size_t>(std::countr_zero(near)) / lanes * lanes;
            encounter(sweeps, i, lanes_at(near, i), scene, fence.number, scratch);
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
        if (scene.sieve == nullptr || !scene.sieve->leaves_out(first.index()))
            encounter(sweeps, i, chosen, scene, first.index() + 1, scratch);
    }
}
