// Finding the balls that overlap, and their pushes.

/// The radius, or -1 for a ball that touches nothing.
MOTES_INLINE Real sound_radius(const Balls& balls, std::size_t i) {
    const Real radius = load(balls.radius + i);
    Real taint = load(balls.position[0] + i) * 0.0F + load(balls.position[1] + i) * 0.0F;
    if (balls.position[2] != nullptr) taint = taint + load(balls.position[2] + i) * 0.0F;
    return select(radius >= taint && mask_of(first_lanes(balls.count - i)), radius, -1.0F);
}

inline float largest_radius(const Balls& balls, float bound) {
    Real largest = -1.0F;
    for (std::size_t i = 0; i < balls.count; i += lanes) {
        const Real radius = sound_radius(balls, i);
        largest = max(largest, select(radius <= bound, radius, -1.0F));
    }
    return greatest_lane(largest);
}

/// Counts cells from an origin that does not matter.
MOTES_INLINE Bits cell_along(const float* coordinates, const Lattice& lattice) {
    const Real cells =
        min(max(load(coordinates) * lattice.cells_per_unit + lattice.shift, -0x1p21F), 0x1p21F);
    return to_bits(floor(cells) + 0x1.8p23F);
}

inline void find_bins(const Balls& balls, const Lattice& lattice, Radii radii,
                      std::uint32_t* bins) {
    const auto [x, y, z] = balls.position;
    const Lattice grid = lattice;
    for (std::size_t i = 0; i < balls.count; i += lanes) {
        Bits sum = cell_along(x + i, grid) + cell_along(y + i, grid) * grid.stride_y;
        if (z != nullptr) sum = sum + cell_along(z + i, grid) * grid.stride_z;
        const Real radius = sound_radius(balls, i);
        store_bits(select(radius > radii.above && radius <= radii.most, from_bits(sum & grid.mask),
                          from_bits(grid.mask + 1)),
                   bins + i);
    }
}

/// Consecutive members.
struct MemberRun {
    std::uint32_t first;
    std::uint32_t end;
};

/// At most a vector of consecutive seekers, and the members that they look at, in order. The order
/// in which one seeker meets those that it overlaps does not depend on the other seekers.
class Neighbors {
public:
    MOTES_INLINE Neighbors(const Scan& scan, Range left) : scan_(scan) {
        const SortedBalls& all = scan.seekers;
        const Lattice& lattice = scan.lattice;
        seekers_ = {left.first, std::min(left.first + lanes, left.end)};
        const std::uint32_t bin = all.bins[left.first];
        if (is_crowded(bin)) {
            look_round_crowded(bin);
            return;
        }
        end_at(all.starts[std::min(bin + lattice.max_bins, lattice.mask + 1)]);
        if (const std::uint32_t last = all.bins[seekers_.end - 1]; is_crowded(last))
            end_at(all.starts[last]);
        const std::uint32_t bins = all.bins[seekers_.end - 1] - bin + 3;
        for (std::size_t row = 0; row < lattice.row_count; ++row)
            add_bins(bin + lattice.rows[row] - 1, std::min(bins, lattice.mask + 1));
    }

    [[nodiscard]] Range seekers() const { return seekers_; }
    [[nodiscard]] std::span<const MemberRun> members() const { return {members_.data(), count_}; }

private:
    /// Whether its seekers may well reach the limit on contacts.
    [[nodiscard]] MOTES_INLINE bool is_crowded(std::uint32_t bin) const {
        const std::uint32_t* starts = scan_.seekers.starts;
        return starts[bin + 1] - starts[bin] >= limits::contacts / 4 && scan_.lattice.mask != 0;
    }

    MOTES_INLINE void end_at(std::size_t end) { seekers_.end = std::min(seekers_.end, end); }

    // The first contacts stand for all, so they are a fair sample: each block of seekers starts at
    // another member of its own bin, and which side comes next is left to chance.
    void look_round_crowded(std::uint32_t bin) {
        const Range own{scan_.seekers.starts[bin], scan_.seekers.starts[bin + 1]};
        const std::size_t before = (seekers_.first - own.first) / block_rows * block_rows;
        end_at(std::min(own.first + before + block_rows, own.end));
        const MemberRun members{scan_.members.starts[bin], scan_.members.starts[bin + 1]};
        const auto middle = static_cast<std::uint32_t>(
            members.first + before % std::max(members.end - members.first, 1U));
        members_[count_++] = {middle, members.end};
        members_[count_++] = {members.first, middle};
        const std::uint32_t side = (own.size() + before / block_rows) % 2 == 0 ? 1U : ~0U;
        for (const std::uint32_t along : {0U, side, 0 - side}) {
            for (std::size_t row = along == 0 ? 1 : 0; row < scan_.lattice.row_count; ++row)
                add_bins(bin + along + side * scan_.lattice.rows[row], 1);
        }
        for (MemberRun& some : std::span(members_).first(count_))
            some.end = some.first + std::min(some.end - some.first, scan_.max_candidates);
    }

    MOTES_INLINE void add_bins(std::uint32_t first, std::uint32_t count) {
        const std::uint32_t* starts = scan_.members.starts;
        const std::uint32_t ring = scan_.lattice.mask + 1;
        first &= scan_.lattice.mask;
        members_[count_++] = {starts[first], starts[std::min(first + count, ring)]};
        if (first + count > ring) members_[count_++] = {0, starts[first + count - ring]};
    }

    const Scan& scan_;
    Range seekers_;
    std::array<MemberRun, 28> members_; ///< For 27 cells, of which one is in two parts.
    std::size_t count_ = 0;
};

/// The way in which the first of two balls on one point leaves the second, of any length.
template <bool flat>
MOTES_INLINE Vector parting(Bits first, Bits second) {
    const Bits own = scramble(first * 0x9e3779b8U + second);
    const Bits other = scramble(second * 0x9e3779b8U + first);
    const auto part = [&](std::uint32_t odd) {
        return to_real(shift_right<8>(own * odd)) - to_real(shift_right<8>(other * odd));
    };
    return {part(1), part(0x85ebca6bU), flat ? Real(0.0F) : part(0xc2b2ae35U)};
}

/// A ball in each lane, which sums the pushes of one member at a time. So a sum has the same order
/// for any width of vector.
template <bool flat>
class Seekers {
public:
    MOTES_INLINE Seekers(const Scan& scan, Range which, const Crowd& crowd)
        : scan_(scan), members_(scan.members), first_(which.first),
          own_first_(scan.seekers.index == scan.members.index ? first_ : scan.members.count),
          centre_{load(scan.seekers.position[0] + first_), load(scan.seekers.position[1] + first_),
                  flat ? Real(0.0F) : load(scan.seekers.position[2] + first_)},
          radius_(load(scan.seekers.radius + first_)) {
        const std::uint32_t* index = scan.seekers.index + first_;
        if (!scan.is_first) {
            std::array<float, lanes> each{};
            for (std::size_t lane = 0; lane < which.size(); ++lane)
                each[lane] = crowd.touches[index[lane]];
            earlier_ = load(each.data());
        }
        // The lanes past the last count as full.
        touches_ = earlier_ =
            select(mask_of(first_lanes(which.size())), earlier_, float{limits::contacts});
    }

    // Most members touch no lane, so those that do are listed first, in a loop without a branch.
    MOTES_INLINE void meet(std::span<const MemberRun> runs) {
        constexpr std::uint32_t enough = 48;
        std::array<Touching, std::size_t{2} * enough> listed;
        std::uint32_t next = runs[0].first;
        while (!runs.empty() && close_full_lanes()) {
            Touching* out = listed.data();
            while (!runs.empty() && out < &listed[enough]) {
                const std::uint32_t end = std::min(runs[0].end, next + enough);
                const bool has_own = next < own_first_ + lanes && end > own_first_;
                out = has_own ? list<true>({next, end}, out) : list<false>({next, end}, out);
                next = end;
                if (end != runs[0].end) continue;
                runs = runs.subspan(1);
                if (!runs.empty()) next = runs[0].first;
            }
            for (const Touching* each = listed.data(); each != out; ++each) take_push(*each);
        }
    }

    MOTES_INLINE void add_to(const Crowd& crowd) const {
        std::array<std::array<float, lanes>, 4> sums;
        store(push_.x, sums[0].data());
        store(push_.y, sums[1].data());
        store(push_.z, sums[2].data());
        store(touches_, sums[3].data());
        for (std::uint32_t left = bits_of(touches_ > earlier_); left != 0; left &= left - 1) {
            const auto lane = static_cast<std::size_t>(std::countr_zero(left));
            const std::uint32_t ball = scan_.seekers.index[first_ + lane];
            for (std::size_t axis = 0; axis < (flat ? 2 : 3); ++axis)
                crowd.push[axis][ball] =
                    sums[axis][lane] + (scan_.is_first ? 0 : crowd.push[axis][ball]);
            crowd.touches[ball] = sums[3][lane];
        }
    }

private:
    /// A member, and a bit for each lane that overlaps it.
    struct Touching {
        std::uint32_t member;
        std::uint32_t lanes;
    };

    [[nodiscard]] MOTES_INLINE Mask has_room() const { return touches_ < float{limits::contacts}; }

    [[nodiscard]] MOTES_INLINE Vector away_from(std::size_t member) const {
        return {centre_.x - members_.position[0][member], centre_.y - members_.position[1][member],
                flat ? Real(0.0F) : centre_.z - members_.position[2][member]};
    }

    [[nodiscard]] MOTES_INLINE static Real square_of(const Vector& v) {
        return flat ? v.x * v.x + v.y * v.y : dot(v, v);
    }

    /// Moves the balls that are at the limit out of all reach. False if none is left.
    MOTES_INLINE bool close_full_lanes() {
        centre_.x = select(has_room(), centre_.x, std::numeric_limits<float>::infinity());
        return any(has_room());
    }

    template <bool has_own>
    MOTES_INLINE Touching* list(MemberRun run, Touching* out) const {
        for (std::size_t member = run.first; member < run.end; ++member) {
            const Real reach = radius_ + members_.radius[member];
            std::uint32_t bits = bits_of(square_of(away_from(member)) < reach * reach);
            if constexpr (has_own) bits &= ~(1U << std::min(member - own_first_, lanes));
            out->member = static_cast<std::uint32_t>(member);
            out->lanes = bits;
            out += bits != 0 ? 1 : 0;
        }
        return out;
    }

    MOTES_INLINE void take_push(Touching touching) {
        const std::size_t member = touching.member;
        const Mask overlaps = mask_of(touching.lanes);
        Vector away = away_from(member);
        const Real square = square_of(away);
        const Real reach = radius_ + members_.radius[member];
        Real distance = sqrt(square);
        const Real depth = reach - distance;
        if (const Mask coincides = overlaps && square <= min_radius * min_radius; any(coincides)) {
            const Vector way =
                parting<flat>(load_bits(scan_.seekers.index + first_), scan_.members.index[member]);
            away = select(coincides, way, away);
            distance = select(coincides, max(sqrt(square_of(way)), 1.0F), distance);
        }
        const Mask counts = overlaps && has_room();
        const Vector push = push_ + away * (depth / distance);
        push_ = {select(counts, push.x, push_.x), select(counts, push.y, push_.y),
                 flat ? push_.z : select(counts, push.z, push_.z)};
        touches_ = select(counts, touches_ + 1.0F, touches_);
    }

    const Scan& scan_;
    Balls members_;
    std::size_t first_;
    std::size_t own_first_; ///< Among the members, or past them if they are other balls.
    Vector centre_;
    Real radius_;
    Vector push_{0.0F, 0.0F, 0.0F};
    Real earlier_ = 0.0F; ///< The contacts from other scans.
    Real touches_ = 0.0F;
};

template <bool flat>
void add_pushes_in(const Scan& scan, Range left, const Crowd& crowd) {
    while (left.first < left.end) {
        const Neighbors neighbors(scan, left);
        Seekers<flat> seekers(scan, neighbors.seekers(), crowd);
        seekers.meet(neighbors.members());
        seekers.add_to(crowd);
        left.first = neighbors.seekers().end;
    }
}

inline void add_pushes(const Scan& scan, Range seekers, const Crowd& crowd) {
    const bool flat = crowd.balls.position[2] == nullptr;
    (flat ? add_pushes_in<true> : add_pushes_in<false>)(scan, seekers, crowd);
}
