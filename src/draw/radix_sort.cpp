#include "draw/radix_sort.hpp"

#include <numeric>

namespace motes::detail {

std::span<const RadixSort::Entry> RadixSort::sorted() {
    if (least_ >= most_) return {entries_.data(), count_};
    // A digit has at most about as many values as there are entries, and few enough for the cache.
    const unsigned widest = std::clamp(static_cast<unsigned>(std::bit_width(count_)), 4U, 12U);
    const auto bits = static_cast<unsigned>(std::bit_width(most_ - least_));
    const unsigned passes = (bits + widest - 1) / widest;
    const unsigned width = (bits + passes - 1) / passes;
    const std::uint32_t digits = 1U << width;
    const std::uint32_t least = least_;

    spare_.resize(entries_.size());
    places_.reserve(std::size_t{2} << widest);
    places_.assign(std::size_t{2} * digits, 0);
    std::uint32_t* places = places_.data();
    std::uint32_t* next_places = places + digits;
    for (const Entry& entry : std::span(entries_).first(count_))
        ++places[(entry.key - least) & (digits - 1)];
    for (unsigned shift = 0; shift < bits; shift += width) {
        std::exclusive_scan(places, places + digits, places, 0U);
        Entry* to = spare_.data();
        const std::span from(entries_.data(), count_);
        if (shift + width < bits) {
            std::fill_n(next_places, digits, 0U);
            for (const Entry entry : from) {
                const std::uint32_t rest = (entry.key - least) >> shift;
                to[places[rest & (digits - 1)]++] = entry;
                ++next_places[rest >> width & (digits - 1)];
            }
        } else {
            for (const Entry entry : from) to[places[(entry.key - least) >> shift]++] = entry;
        }
        std::swap(places, next_places);
        entries_.swap(spare_);
    }
    return {entries_.data(), count_};
}

} // namespace motes::detail
