// Flights that meet nothing.

inline void copy_numbers(const Numbers numbers, std::size_t count, float* to) {
    if (numbers.varies) {
        for (std::size_t i = 0; i < count; i += lanes) store(load(numbers.data + i), to + i);
    } else {
        const Real each = *numbers.data;
        for (std::size_t i = 0; i < count; i += lanes) store(each, to + i);
    }
}

inline void bypass(const Flights& flights, const Scene& scene, Chosen* near) {
    const std::size_t count = flights.count;
    for (std::size_t part = 0; part < 3; ++part) {
        copy_numbers(flights.in[flight::to + part], count, flights.out[landing::position + part]);
        copy_numbers(flights.in[flight::to_velocity + part], count,
                     flights.out[landing::velocity + part]);
    }
    constexpr float untouched = 0;
    copy_numbers({&untouched}, count, flights.out[landing::touched]);
    copy_numbers(flights.in[flight::steps], count, flights.out[landing::steps]);

    const bool sifts = scene.sieve != nullptr;
    const Sieve::Grid grid = sifts ? *scene.sieve : Sieve::Grid{};
    Sifting sifting(grid);
    for (std::size_t first = 0; first < count; first += batch_size) {
        const std::size_t size = std::min(batch_size, count - first);
        Chosen clear = 0;
        for (std::size_t i = 0; i < size; i += lanes) {
            const std::size_t at = first + i;
            const Ways ways{vector_in(flights, flight::from, at),
                            {load(flights.out[landing::position] + at),
                             load(flights.out[landing::position + 1] + at),
                             load(flights.out[landing::position + 2] + at)},
                            number_in(flights, flight::radius, at)};
            const Real reach = ways.reach(fence_share);
            std::uint32_t bits = every_lane;
            for (const Fence& fence : scene.fences)
                bits &= bits_of(keeps_clear(fence, ways, reach));
            clear |= Chosen{bits} << i;
            if (sifts) sifting.put_ways(i, ways, reach);
        }
        *near++ = (~clear | (sifts ? sifting.near(size) : 0)) & ~Chosen{0} >> (batch_size - size);
    }
}
