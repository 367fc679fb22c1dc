// The kernels of drawing. It has no guard: each target's namespace includes it.

#include "core/draw/polylines.inl"

#include "core/draw/beams.inl"
#include "core/draw/splines.inl"
#include "core/draw/strips.inl"

inline std::array<std::uint32_t, 2> write_sort_keys(std::span<const float> numbers,
                                                    std::uint32_t* keys) {
    constexpr float infinity = std::numeric_limits<float>::infinity();
    Real least = infinity;
    Real most = -infinity;
    float each[lanes];
    const auto write = [&](const float* from, std::uint32_t* to) {
        const Real number = if_equal(load(from), load(from), load(from) + 0.0F, 0.0F);
        least = min(least, number);
        most = max(most, number);
        store(from_bits(to_bits(number) ^ where(number < 0.0F, ~0U, 0x80000000U)), each);
        std::memcpy(to, each, sizeof each);
    };
    std::size_t i = 0;
    for (; i + lanes <= numbers.size(); i += lanes) write(&numbers[i], keys + i);
    if (i < numbers.size()) {
        for (std::size_t lane = 0; lane < lanes; ++lane)
            each[lane] = numbers[std::min(i + lane, numbers.size() - 1)];
        write(each, keys + i);
    }
    store(least, each);
    const float first = std::ranges::min(each);
    store(most, each);
    return {sort_key(first), sort_key(std::ranges::max(each))};
}

// Records of 8 words are taken two at a time, and the last may be taken twice.
inline Extremes find_extremes(std::span<const float> records, std::size_t stride) {
    constexpr std::size_t width = 2 * record_words;
    Extremes found{};
    if (records.size() < width) {
        std::copy_n(records.data(), record_words, found.least.begin());
        return {found.least, found.least};
    }
    const std::size_t step = std::max(stride, width);
    const float* const last = records.data() + records.size() - step;
    for (std::size_t word = 0; word < width; word += lanes) {
        Real least = load(last + word);
        Real most = least;
        for (const float* record = records.data(); record < last; record += step) {
            least = min(least, load(record + word));
            most = max(most, load(record + word));
        }
        store(least, &found.least[word]);
        store(most, &found.most[word]);
    }
    for (std::size_t word = 0; word < record_words && stride < width; ++word) {
        found.least[word] = std::min(found.least[word], found.least[record_words + word]);
        found.most[word] = std::max(found.most[word], found.most[record_words + word]);
    }
    return found;
}

inline constexpr StripKernels table{&copy_arrays,    &find_breaks,     &lay_ribbons,  &lay_trails,
                                    &lay_beams,      &subdivide,       &find_sides,   &write_strips,
                                    &enclose_strips, &write_sort_keys, &find_extremes};
