// Flights that meet nothing.

inline void copy_numbers(const Numbers numbers, std::size_t count, float* to) {
    if (numbers.varies) {
        for (std::size_t i = 0; i < count; i += lanes) store(load(numbers.data + i), to + i);
    } else {
        const Real each = *numbers.data;
        for (std::size_t i = 0; i < count; i += lanes) store(each, to + i);
    }
}

MOTES_INLINE Ways ways_at(const Flights& flights, std::size_t i) {
    const float* const* to = &flights.out[landing::position];
    return {vector_in(flights, flight::from, i),
            {load(to[0] + i), load(to[1] + i), load(to[2] + i)},
            number_in(flights, flight::radius, i)};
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
    Sifting sifting(sifts ? *scene.sieve : Sieve::Grid{});
    for (std::size_t first = 0; first < count; first += batch_size) {
        const std::size_t size = std::min(batch_size, count - first);
        Chosen met = 0;
        for (const Fence& fence : scene.fences) {
            for (std::size_t i = 0; i < size; i += lanes) {
                met |= chosen_at(!keeps_clear(fence, ways_at(flights, first + i)), i);
            }
        }
        for (std::size_t i = 0; sifts && i < size; i += lanes)
            sifting.put_ways(i, ways_at(flights, first + i));
        *near++ = (met | (sifts ? sifting.near(size) : 0)) & ~Chosen{0} >> (batch_size - size);
    }
}
