// Searching a `Bvh`.

/// Sets the probes of one vector: balls that go along a path.
MOTES_INLINE void put_probes(Probes& probes, std::size_t i, const Vector& from, const Vector& path,
                             Real radius) {
    if (!probes.move) {
        put(probes.low, i, least(from, from + path));
        put(probes.high, i, greatest(from, from + path));
        put(probes.reach, i, radius);
        return;
    }
    const Vector reach{radius, radius, radius};
    constexpr float tiny = 1e-20F;
    put(probes.low, i, from - reach);
    put(probes.high, i, from + reach);
    put(probes.inverse, i,
        {1.0F / select(abs(path.x) < tiny, tiny, path.x),
         1.0F / select(abs(path.y) < tiny, tiny, path.y),
         1.0F / select(abs(path.z) < tiny, tiny, path.z)});
}

/// The shares of a path between which it is inside something.
struct Stretch {
    Real enter;
    Real leave;
};

MOTES_INLINE Stretch narrowed(const Stretch& stretch, const float* low, const float* high,
                              Real probe_low, Real probe_high, Real inverse) {
    const Real a = (load(low) - probe_high) * inverse;
    const Real b = (load(high) - probe_low) * inverse;
    return {max(stretch.enter, min(a, b)), min(stretch.leave, max(a, b))};
}

/// Between two intervals; 0 if they overlap.
MOTES_INLINE Real gap_between(Real low, Real high, Real other_low, Real other_high) {
    return max(max(low - other_high, other_low - high), 0.0F);
}

template <bool move>
MOTES_INLINE Mask meets(const Bvh::Node& node, std::size_t i, const Probes& probes, std::size_t p) {
    const Vector low = spread(probes.low.get(p));
    const Vector high = spread(probes.high.get(p));
    if constexpr (!move) {
        const Vector gap{gap_between(load(&node.low[0][i]), load(&node.high[0][i]), low.x, high.x),
                         gap_between(load(&node.low[1][i]), load(&node.high[1][i]), low.y, high.y),
                         gap_between(load(&node.low[2][i]), load(&node.high[2][i]), low.z, high.z)};
        return dot(gap, gap) <= probes.reach[p] * probes.reach[p];
    }
    const Vector inverse = spread(probes.inverse.get(p));
    Stretch inside{0.0F, 1.0F};
    inside = narrowed(inside, &node.low[0][i], &node.high[0][i], low.x, high.x, inverse.x);
    inside = narrowed(inside, &node.low[1][i], &node.high[1][i], low.y, high.y, inverse.y);
    inside = narrowed(inside, &node.low[2][i], &node.high[2][i], low.z, high.z, inverse.z);
    return inside.enter <= inside.leave;
}

// Testing and listing are two loops, so that no test waits to learn where the last list ended.
template <bool move>
MOTES_INLINE std::size_t descend_with(const Bvh::Level& level, const Probes& probes,
                                      std::span<const Visit> visits, Visit* found) {
    const Bvh::Node* nodes = level.nodes.data();
    const std::uint16_t* present = level.present.data();
    std::array<std::uint16_t, 2 * batch_size> met;
    Visit* next = found;
    while (!visits.empty()) {
        const std::size_t count = std::min(visits.size(), met.size());
        for (std::size_t v = 0; v < count; ++v) {
            const std::uint32_t node = visits[v].index();
            std::uint32_t bits = 0;
            for (std::size_t i = 0; i < Bvh::width; i += lanes) {
                bits |= bits_of(meets<move>(nodes[node], i, probes, visits[v].probe())) << i;
            }
            met[v] = static_cast<std::uint16_t>(bits & present[node]);
        }
        for (std::size_t v = 0; v < count; ++v) {
            list_bits(met[v], visits[v].word + visits[v].index() * std::uint32_t{Bvh::width - 1},
                      next);
            next += std::popcount(std::uint32_t{met[v]});
        }
        visits = visits.subspan(count);
    }
    return static_cast<std::size_t>(next - found);
}

inline std::size_t descend(const Bvh::Level& level, const Probes& probes,
                           std::span<const Visit> visits, Visit* found) {
    return probes.move ? descend_with<true>(level, probes, visits, found)
                       : descend_with<false>(level, probes, visits, found);
}
