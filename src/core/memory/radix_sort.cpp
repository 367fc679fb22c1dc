#include "core/memory/radix_sort.hpp"

#include <array>
#include <numeric>

// An entry is one word, so that the arrays stay in the cache: an index, and above it the digit for
// the next pass. Only a third pass goes back to the keys.
namespace motes::detail {
namespace {

// Many processors let no load pass a store whose address is not yet known, so each loop here reads
// a few items before it writes any. That is more than twice as fast.
constexpr std::size_t block = 4;

/// Calls `use` with what `read` gives for each index, in arrays of a block or of one.
template <class Read, class Use>
void in_blocks(std::size_t count, Read read, Use use) {
    std::size_t i = 0;
    for (; i + block <= count; i += block)
        use(std::array{read(i), read(i + 1), read(i + 2), read(i + 3)});
    for (; i < count; ++i) use(std::array{read(i)});
}

struct Scattered {
    std::uint32_t digit;
    std::uint32_t entry;
};

template <class MoveAt>
void scatter(std::size_t count, MoveAt move_at, std::uint32_t* places, std::uint32_t* to) {
    in_blocks(count, move_at, [=](auto moves) {
        for (Scattered& move : moves) move.digit = places[move.digit]++;
        for (const Scattered& move : moves) to[move.digit] = move.entry;
    });
}

/// Up to this many keys, inserting each in its place is less work than a pass.
constexpr std::size_t few_keys = 24;
constexpr unsigned widest_digit = 13;

} // namespace

void RadixSort::reserve(std::size_t count) {
    at_least(count, keys_);
    entries_.resize(keys_.size());
    spare_.resize(keys_.size());
    places_.reserve(std::min(std::size_t{2} << widest_digit, 4 * keys_.size()));
}

std::span<const std::uint32_t> RadixSort::order() {
    const std::size_t count = count_;
    reserve(count);
    if (least_ >= most_) {
        std::iota(entries_.data(), entries_.data() + count, 0U);
        return {entries_.data(), count};
    }
    if (count <= few_keys) {
        for (std::uint32_t i = 0; i < count; ++i) {
            std::size_t place = i;
            for (; place > 0 && keys_[entries_[place - 1]] > keys_[i]; --place)
                entries_[place] = entries_[place - 1];
            entries_[place] = i;
        }
        return {entries_.data(), count};
    }
    // A digit has at most about as many values as there are keys, and few enough for the cache.
    const auto index_bits = static_cast<unsigned>(std::bit_width(count - 1));
    const unsigned widest = std::min({index_bits, widest_digit, 32 - index_bits});
    const auto bits = static_cast<unsigned>(std::bit_width(most_ - least_));
    const unsigned passes = (bits + widest - 1) / widest;
    const unsigned width = (bits + passes - 1) / passes;
    const std::uint32_t digits = 1U << width;
    const std::uint32_t index_mask = (1U << index_bits) - 1;
    const auto rest_of = [=, keys = keys_.data(), least = least_](std::size_t index,
                                                                  unsigned pass) {
        return (keys[index] - least) >> (pass * width);
    };

    for (unsigned pass = 0; pass < passes; ++pass) {
        // One reading of the keys counts the digits of two passes.
        if (pass % 2 == 0) {
            places_.assign(std::size_t{2} * digits, 0);
            in_blocks(
                count, [=](std::size_t i) { return rest_of(i, pass); },
                [=, counts = places_.data()](auto rests) {
                    for (const std::uint32_t rest : rests) {
                        ++counts[rest & (digits - 1)];
                        ++counts[digits + (rest >> width & (digits - 1))];
                    }
                });
        }
        std::uint32_t* places = places_.data() + std::size_t{pass % 2} * digits;
        std::exclusive_scan(places, places + digits, places, 0U);
        const std::uint32_t* from = entries_.data();
        const auto entry_for = [=](std::size_t index) {
            return (rest_of(index, pass) >> width & (digits - 1)) << index_bits |
                   static_cast<std::uint32_t>(index);
        };
        const auto run = [&](auto move_at) { scatter(count, move_at, places, spare_.data()); };
        if (pass == 0) {
            run([=](std::size_t i) {
                return Scattered{rest_of(i, 0) & (digits - 1), entry_for(i)};
            });
        } else if (pass + 1 < passes) {
            run([=](auto i) {
                return Scattered{from[i] >> index_bits, entry_for(from[i] & index_mask)};
            });
        } else {
            run([=](std::size_t i) {
                return Scattered{from[i] >> index_bits, from[i] & index_mask};
            });
        }
        entries_.swap(spare_);
    }
    return {entries_.data(), count};
}

} // namespace motes::detail
