// Between a chunk's blocks and the packed copy of its candidates.

MOTES_INLINE float* vector_at(Memory::Varying array, std::size_t i) {
    return array[i / block_rows] + i % block_rows / lanes * lanes;
}

/// A vector input of the paths, with its addresses at hand.
class VectorInput {
public:
    MOTES_INLINE VectorInput(const PathOperands& operands, std::size_t input)
        : x_(operands.in[input]), y_(operands.in[input + 1]), z_(operands.in[input + 2]) {}

    [[nodiscard]] MOTES_INLINE Vector at(std::size_t i) const {
        return {load(vector_at(x_, i)), load(vector_at(y_, i)), load(vector_at(z_, i))};
    }

private:
    Memory::Varying x_;
    Memory::Varying y_;
    Memory::Varying z_;
};

/// For each lane, how many of those up to it are chosen.
MOTES_INLINE Real running_count(std::uint32_t chosen) {
    const Real lane = lane_numbers();
    Real count = select(mask_of(chosen), 1.0F, 0.0F);
    for (std::size_t step = 1; step < lanes; step *= 2) {
        const Real before = from_lanes(count, lane + static_cast<float>(lanes - step));
        count = select(lane >= static_cast<float>(step), count + before, count);
    }
    return count;
}

/// The numbers of the chosen lanes, in the first lanes.
MOTES_INLINE Real chosen_lanes(std::uint32_t chosen) {
    const Real count = running_count(chosen);
    Real found = 0.0F;
    for (std::size_t step = lanes / 2; step > 0; step /= 2) {
        const Real reached = from_lanes(count, found + static_cast<float>(step - 1));
        found = select(reached <= lane_numbers(), found + static_cast<float>(step), found);
    }
    return found;
}

inline void gather(const PathOperands& operands, std::span<const Pick> picks, SweptPaths& paths) {
    struct Copy {
        Memory::Varying from;
        float* to;
    };
    std::array<Copy, swept_path::count> copies;
    std::size_t count = 0;
    const std::size_t end = picks.back().first + std::popcount(picks.back().lanes);
    for (std::size_t input = 0; input < operands.inputs(); ++input) {
        if (operands.varies(input)) {
            copies[count++] = {operands.in[input], paths.in[input].data()};
            continue;
        }
        for (std::size_t i = picks[0].first / lanes * lanes; i < end + lanes - 1; i += lanes)
            put(paths.in[input], i, load(operands.in[input][0]));
    }
    for (const Pick pick : picks) {
        const Real chosen = chosen_lanes(pick.lanes);
        put(paths.row, pick.first, chosen + static_cast<float>(pick.row));
        for (const Copy& copy : std::span(copies).first(count))
            store(from_lanes(load(vector_at(copy.from, pick.row)), chosen), copy.to + pick.first);
    }
}

/// Writes the outputs, but for the anchors, as if nothing were in the way.
MOTES_INLINE void end_freely(const PathOperands& operands) {
    const VectorInput to(operands, swept_path::to);
    const VectorInput velocity(operands, swept_path::to_velocity);
    const Memory::Varying steps = operands.in[swept_path::steps];
    const auto& out = operands.out;
    const bool kills = operands.response == Response::kill;
    const bool stays = std::ranges::equal(std::span(operands.in).subspan(swept_path::to, 6),
                                          std::span(operands.out).first(6));
    for (std::size_t i = 0, rows = operands.rows; i < rows; i += lanes) {
        const Real all_steps = kills ? load(vector_at(steps, i)) : Real(0.0F);
        if (!stays) {
            const Vector p = to.at(i);
            const Vector v = velocity.at(i);
            std::size_t output = path_end::position;
            for (const Real part : {p.x, p.y, p.z, v.x, v.y, v.z})
                store(part, vector_at(out[output++], i));
        }
        store(0.0F, vector_at(out[path_end::touched], i));
        if (kills) store(all_steps, vector_at(out[path_end::steps], i));
    }
}

inline void scatter(const SweptPaths& paths, std::span<const Pick> picks,
                    const PathOperands& operands) {
    end_freely(operands);
    const std::size_t outputs = operands.outputs();
    for (const Pick pick : picks) {
        const Mask chosen = mask_of(pick.lanes);
        const Real places = running_count(pick.lanes) + static_cast<float>(lanes - 1);
        for (std::size_t output = 0; output < outputs; ++output) {
            float* const to = vector_at(operands.out[output], pick.row);
            store(select(chosen, from_lanes(get(paths.out[output], pick.first), places), load(to)),
                  to);
        }
    }
}
