// One vector of balls against one body.

MOTES_INLINE Touch no_touch() {
    return {mask_of(0), 0.0F, 0.0F, 0.0F, 0.0F, {0.0F, 0.0F, 0.0F}, {0.0F, 0.0F, 0.0F}};
}

/// The balls go along straight paths, or chains of them, in the body's frame.
class NarrowPhase {
public:
    MOTES_INLINE NarrowPhase(Sweeps& sweeps, std::size_t i, const Placed& body, float number,
                             bool flat)
        : sweeps_(sweeps), i_(i), body_(body), number_(number), flat_(flat) {}

    MOTES_INLINE void run(std::uint32_t chosen, SweepScratch& scratch) {
        if (body_.motion.bend > 0) return run_in_pieces(chosen, scratch);
        path_ = path_in_body(sweeps_, i_, mover<false>(), piece_);
        meet_solid(chosen, scratch);
    }

private:
    template <bool bends>
    [[nodiscard]] MOTES_INLINE Mover mover() const {
        Mover mover = mover_of(body_);
        mover.bends = bends;
        return mover;
    }

    void run_in_pieces(std::uint32_t chosen, SweepScratch& scratch) {
        bends_ = true;
        const Real count = piece_count(sweeps_, i_, mover<true>(), mask_of(flat_ ? every_lane : 0));
        for (int index = 0;; ++index) {
            const auto done = static_cast<float>(index);
            piece_ = {done / count, (done + 1) / count};
            const Mask has_hit = mask_of(lanes_at(sweeps_.hit, i_)) &&
                                 max(get(sweeps_.order, i_), 0.0F) < piece_.first;
            chosen &= bits_of(done < count && !has_hit);
            if (chosen == 0) return;
            path_ = path_in_body(sweeps_, i_, mover<true>(), piece_);
            meet_solid(chosen, scratch);
        }
    }

    void meet_solid(std::uint32_t chosen, SweepScratch& scratch) {
        const Mask live = mask_of(chosen);
        switch (body_.solid.kind) {
        case Solid::Kind::plane: return meet_plane(plane_of(body_), live, 0.0F);
        case Solid::Kind::block:
            if (body_.solid.rounding > 0) return meet(rounded_block_of(body_, flat_), live);
            return meet(block_of(body_, flat_), live);
        case Solid::Kind::walls: return meet_walls(live);
        case Solid::Kind::surface: return meet_surface(chosen, scratch.triangles);
        }
    }

    template <class Shape>
    MOTES_INLINE void meet(const Shape& shape, Mask live, Real part = 0.0F) {
        Touch touch = no_touch();
        if (approach(shape, path_, live, touch)) keep_touch(touch, part);
    }

    HWY_NOINLINE void meet_plane(const HalfSpace& plane, Mask live, Real part) {
        meet(plane, live, part);
    }

    void keep_touch(const Touch& touch, Real part) {
        const Trial trial{piece_, number_, part, mask_of(flat_ ? every_lane : 0)};
        if (bends_) return keep(sweeps_, i_, mover<true>(), trial, path_, touch);
        keep(sweeps_, i_, mover<false>(), trial, path_, touch);
    }

    /// Those that do not keep well inside the box.
    [[nodiscard]] MOTES_INLINE std::array<Mask, 6> near_sides(const Block& box, Real margin) const {
        const Vector& from = path_.from;
        const Vector end = from + path_.way;
        return {
            min(from.x, end.x) <= box.low.x + margin, max(from.x, end.x) >= box.high.x - margin,
            min(from.y, end.y) <= box.low.y + margin, max(from.y, end.y) >= box.high.y - margin,
            min(from.z, end.z) <= box.low.z + margin, max(from.z, end.z) >= box.high.z - margin};
    }

    void meet_walls(Mask live) {
        const std::array near = near_sides(
            block_of(body_, flat_), path_.radius + (path_.skin + path_.widening) * settling_skins);
        const Vec3 low = body_.measures.low;
        const Vec3 high = body_.measures.high;
        const std::array offsets{low.x, -high.x, low.y, -high.y, low.z, -high.z};
        for (std::size_t wall = 0; wall < 6; ++wall) {
            if (!any(live && near[wall])) continue;
            std::array<float, 3> normal{};
            normal[wall / 2] = wall % 2 == 0 ? 1 : -1;
            meet_plane({{normal[0], normal[1], normal[2]}, offsets[wall]}, live && near[wall],
                       static_cast<float>(wall));
        }
    }

    void meet_surface(std::uint32_t chosen, Bvh::Scratch& scratch) {
        const Surface& surface = *body_.solid.surface;
        if (surface.is_terrain()) meet_terrain_sides(mask_of(chosen));
        // The BVH is in the solid's own space, where coordinates may be larger.
        const Vector from = path_.from + spread(rounded(body_.origin));
        const Real rounding = (magnitude(from) + body_.solid.extent) * skin_share;
        const Real touching = path_.radius + (path_.skin + min(path_.widening, rounding * 2.0F)) *
                                                 (settling_skins + 1);
        const Real reach = touching + rounding;
        const Mask live = mask_of(chosen);
        Probes probes;
        probes.move = any(live && magnitude(path_.way) > surface.bvh().short_path());
        put_probes(probes, 0, from, path_.way, reach);
        const float cell = std::min(surface.field().spacing_x, surface.field().spacing_z);
        const bool is_local =
            surface.is_terrain() && !probes.move &&
            !any(live && reach + magnitude(path_.way) > cell * max_cells_in_reach);
        const std::span<const Visit> found =
            is_local ? cells_reached(surface, probes, chosen, scratch[0])
                     : surface.bvh().search(probes, chosen, &descend, scratch);
        if (is_local && found.empty()) return;
        TriangleCandidates candidates(surface, found);
        if (is_local) chosen = candidates.lanes_left();
        Triangles triangles(body_);
        while (candidates.deal(triangles)) meet_triangles(triangles, touching);
        if (surface.is_terrain()) unearth(chosen, triangles);
    }

    MOTES_INLINE void meet_triangles(Triangles& triangles, Real reach) {
        const bool two_sided = !body_.solid.surface->is_terrain();
        const Facet facet = triangles.facet(two_sided ? Real(0.0F) : 0.0F - path_.skin);
        const Real first = dot(path_.from, facet.normal) - facet.offset;
        const Real last = first + dot(path_.way, facet.normal);
        const Mask in_front = two_sided ? max(first, last) >= 0.0F - reach : first > facet.front;
        const Mask live = mask_of(triangles.dealt) && min(first, last) <= reach && in_front;
        if (any(live)) meet(facet, live, triangles.indices());
    }

    /// A ball beside or below the terrain's box meets that, where it is under the surface.
    void meet_terrain_sides(Mask live) {
        const Block box = block_of(body_, false);
        const std::array beyond = near_sides(box, 0.0F);
        if (!any(live && (beyond[0] || beyond[1] || beyond[2] || beyond[4] || beyond[5]))) return;
        Touch touch = no_touch();
        if (!approach(box, path_, live && nearest_to(box, path_.from).distance > 0.0F, touch))
            return;
        Rows points;
        put(points, 0, touch.point);
        std::uint32_t buried = 0;
        for_each_chosen(bits_of(touch.hit && touch.normal.y <= 0.0F), [&](std::size_t lane) {
            buried |= body_.solid.surface->is_over(in_solid(points.get(lane))) ? 1U << lane : 0;
        });
        touch.hit = mask_of(buried);
        keep_touch(touch, -1.0F);
    }

    /// A ball under the terrain meets the plane of the triangle over it.
    void unearth(std::uint32_t chosen, Triangles& triangles) {
        Rows starts;
        put(starts, 0, path_.from);
        triangles.dealt = 0;
        for_each_chosen(chosen, [&](std::size_t lane) {
            const std::optional<std::uint32_t> index =
                body_.solid.surface->triangle_over(in_solid(starts.get(lane)));
            if (index) triangles.set(lane, *index);
        });
        if (triangles.dealt == 0) return;
        const Facet facet = triangles.facet(0.0F - path_.skin);
        const Mask under = dot(path_.from, facet.normal) - facet.offset <= facet.front;
        meet_plane({facet.normal, facet.offset}, mask_of(triangles.dealt) && under,
                   triangles.indices());
    }

    [[nodiscard]] Vec3d in_solid(Vec3 point) const {
        return detail::operator+(widened(point), body_.origin);
    }

    Sweeps& sweeps_;
    std::size_t i_;
    const Placed& body_;
    float number_;
    bool flat_;
    bool bends_ = false;
    Piece piece_{0.0F, 1.0F};
    Path path_{{0.0F, 0.0F, 0.0F}, {0.0F, 0.0F, 0.0F}, 0.0F, 0.0F, 0.0F, 0.0F, 0.0F, 0.0F};
};
