// The shape of a beam, which is a function of its control point alone. It has no guard, as
// kernels.inl.

/// From 0 up to 1.
MOTES_INLINE Real draw_for(Bits seed, std::uint32_t what) {
    return to_real(shift_right<8>(scramble(seed + what))) * 0x1p-24F;
}

MOTES_INLINE Vector unit_or_zero(const Vector& v) {
    return v * inverse_or_zero(length(v));
}

/// A beam's trunk, or a branch, in each lane.
struct BeamLine {
    Vector from;
    Vector to;
    Real sag;
    Real jitter;
    Real segments;
    Bits seed;
    /// Two unit vectors across it. The second is zero in a 2D effect.
    Vector first{0.0F, 0.0F, 0.0F};
    Vector second{0.0F, 0.0F, 0.0F};

    MOTES_INLINE void find_sides(Real handedness, bool is_flat) {
        const Vector along = unit_or_zero(to - from);
        const Real is_along_z = if_less(along.x * along.x + along.y * along.y, 1e-6F, 1.0F, 0.0F);
        first = unit_or_zero(cross({0.0F, is_along_z, 1.0F - is_along_z}, along));
        if (!is_flat) second = cross(along, first);
        first = first * handedness;
    }

    /// Two numbers from -1 to 1, which are 0 at both ends. Each octave has twice the corners of the
    /// last and a little over half its height, as a spark's path has.
    [[nodiscard]] MOTES_INLINE Outputs<2> zigzag(Real share) const {
        Real sums[] = {0.0F, 0.0F};
        Real heights = 0.0F;
        Real height = 1.0F;
        for (std::uint32_t cells = 3; any(height > 0.0F); cells *= 2) {
            const Real pieces = min(static_cast<float>(cells), segments);
            const auto add_corner = [&](Real corner, Real weight) {
                const Bits draws = scramble((seed + cells) * 0x9e3779b1U ^ to_bits(corner));
                weight = select(corner > 0.0F && corner < pieces, weight * height, 0.0F);
                sums[0] = sums[0] + weight * (to_real(draws & 0xffffU) * 0x1p-15F - 1.0F);
                sums[1] = sums[1] + weight * (to_real(shift_right<16>(draws)) * 0x1p-15F - 1.0F);
            };
            const Real at = share * pieces;
            const Real below = floor(at);
            add_corner(below, 1.0F - (at - below));
            add_corner(below + 1.0F, at - below);
            heights = heights + height;
            height = if_less(pieces, segments, height * 0.6F, 0.0F);
        }
        // A sum of draws seldom comes near its limit, so this uses more of the range.
        const Real squared = heights * heights * 0.25F;
        return {sums[0] / sqrt(squared + sums[0] * sums[0]),
                sums[1] / sqrt(squared + sums[1] * sums[1])};
    }

    /// From 0 to `segments`.
    [[nodiscard]] MOTES_INLINE Vector point_at(Real index) const {
        const Real share = index / segments;
        Vector at = from * (1.0F - share) + to * share;
        at.y = at.y - sag * 4.0F * share * (1.0F - share);
        const Mask is_straight = equal(jitter, 0.0F);
        if (all(is_straight)) return at;
        const Outputs<2> swing = zigzag(share);
        const Vector aside = first * swing.at[0] + second * swing.at[1];
        return select(is_straight, at, at + aside * (jitter / sqrt(max(dot(aside, aside), 1.0F))));
    }
};

/// Makes the lanes whose `index` is not 0 those branches of their trunks. Returns the share of the
/// trunk at which each line starts.
MOTES_INLINE Real branch_off(BeamLine& line, const ControlLanes& own, Real index, bool is_flat) {
    const Mask is_branch = index > 0.0F;
    const Bits seed = scramble(line.seed ^ to_bits(index));
    const Real root = floor((0.1F + 0.7F * draw_for(seed, 0)) * line.segments + 0.5F);
    const Real share = own[control_point::branch_length] * (0.5F + 0.5F * draw_for(seed, 1));
    const Real part = if_less(share, 1.0F, max(share, 0.0F), 1.0F);
    const Vector way = line.to - line.from;
    const Vector aside = unit_or_zero(line.first * (draw_for(seed, 2) - 0.5F) +
                                      line.second * (draw_for(seed, 3) - 0.5F));
    const auto [sine, cosine] = sin_cos(own[control_point::branch_angle] * 0.017453292F);
    const Vector from = line.point_at(root);
    const Real start = select(is_branch, root / line.segments, 0.0F);
    line = {
        select(is_branch, from, line.from),
        select(is_branch, from + (way * cosine + aside * (sine * length(way))) * share, line.to),
        select(is_branch, 0.0F, line.sag),
        select(is_branch, line.jitter * sqrt(part) * 0.7F, line.jitter),
        select(is_branch, min(floor(part * line.segments) + 2.0F, line.segments), line.segments),
        to_bits(select(is_branch, from_bits(seed), from_bits(line.seed)))};
    line.find_sides(own[control_point::handedness], is_flat);
    return start;
}

/// A branch tapers to nothing, and goes on along the curves of its beam from where it leaves that.
MOTES_INLINE void taper_branches(const PointGrid& grid, const ControlLanes& own, Real index,
                                 Real root) {
    const Real whole = own[control_point::shading + strip_point::width];
    const Real share = own[control_point::branch_width];
    const Real width = finite_or_zero(if_less(share, farthest_point, whole * share, 0.0F));
    for (std::size_t i = own.column; i < grid.rows * grid.row_stride; i += grid.row_stride) {
        const Real along = load(grid[point::along] + i);
        store(if_less(0.0F, index, width * (1.0F - along), whole), grid[point::tapered_width] + i);
        store(root + (1.0F - root) * along, grid[point::along] + i);
    }
}

inline void lay_beams(const PointGrid& given, const Style& style) {
    const PointGrid grid = given;
    for (std::size_t column = 0; column < grid.columns; column += lanes) {
        const ControlLanes own{grid.controls, column};
        BeamLine line{own.vector(control_point::position),
                      own.vector(control_point::to),
                      own[control_point::sag],
                      own[control_point::jitter],
                      static_cast<float>(style.segments),
                      to_bits(own[control_point::shape])};
        line.find_sides(own[control_point::handedness], style.is_flat);
        float indices[lanes] = {};
        for (std::size_t lane = 0; lane < lanes && style.branches != 0; ++lane)
            indices[lane] = static_cast<float>((column + lane) % (style.branches + 1));
        const Real root =
            style.branches != 0 ? branch_off(line, own, load(indices), style.is_flat) : Real(0.0F);
        ColumnWriter writer(grid, column, line.point_at(0.0F));
        Mask is_shown = first_lanes(grid.columns - column) && is_near(writer.last()) &&
                        own[control_point::shading + strip_point::width] > 0.0F;
        for (std::uint32_t i = 1; i <= style.segments; ++i) {
            const Real index = static_cast<float>(i);
            writer.add(line.point_at(index), index <= line.segments);
            is_shown = is_shown && is_near(writer.last());
        }
        writer.finish(is_shown);
        if (style.branches != 0) taper_branches(grid, own, load(indices), root);
    }
}
