// Flights that meet nothing.

/// A vector input of the flights, with its addresses at hand.
class VectorInput {
public:
    MOTES_INLINE VectorInput(const Flights& flights, std::size_t input)
        : x_(flights.in[input]), y_(flights.in[input + 1]), z_(flights.in[input + 2]) {}

    [[nodiscard]] MOTES_INLINE Vector at(std::size_t i) const {
        return {number_at(x_, i), number_at(y_, i), number_at(z_, i)};
    }

private:
    Numbers x_;
    Numbers y_;
    Numbers z_;
};

inline void screen(const Flights& flights, const Scene& scene, Chosen* near) {
    const VectorInput from(flights, flight::from);
    const VectorInput to(flights, flight::to);
    const Numbers radius = flights.in[flight::radius];
    for (std::size_t first = 0; first < flights.count; first += batch_size) {
        const std::size_t size = std::min(batch_size, flights.count - first);
        const auto ways = [&](std::size_t i) {
            return Ways{from.at(first + i), to.at(first + i), number_at(radius, first + i)};
        };
        Chosen met = scene.sieve != nullptr ? sift(*scene.sieve, size, ways) : 0;
        for (const Fence& fence : scene.fences) met |= near_fence(fence, size, ways);
        *near++ = met & ~Chosen{0} >> (batch_size - size);
    }
}

inline void bypass(const Flights& flights, std::size_t first, std::size_t end) {
    const VectorInput to(flights, flight::to);
    const VectorInput velocity(flights, flight::to_velocity);
    const Numbers steps = flights.in[flight::steps];
    const std::array out = flights.out;
    for (std::size_t i = first; i < end; i += lanes)
        put_landing(out, i, end - i, {to.at(i), velocity.at(i), 0.0F, number_at(steps, i)});
}
