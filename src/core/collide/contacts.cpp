#include "core/collide/contacts.hpp"

#include "core/program/hashing.hpp"
#include "core/program/program.hpp"

#include <motes/limits.hpp>

#include <algorithm>
#include <bit>
#include <span>

namespace motes::detail {
namespace {

/// A cell with so many balls of about their size has some at the limit on contacts.
constexpr std::uint32_t most_in_a_cell = 8192;

// A pile would show the cells if they stood still, as its balls take their own cell's contacts
// first.
float shift_for(const Balls& balls) {
    std::uint64_t hash = 0;
    for (const std::size_t ball : {std::size_t{0}, balls.count / 2, balls.count - 1})
        hash = combine(hash, std::bit_cast<std::uint32_t>(balls.position[1][ball] + 0.0F));
    return static_cast<float>(hash >> 56U) / 256;
}

// Rounding must never put two balls that overlap two cells apart: a wide vector might still find
// them, and a narrow one would not. So cells grow with the coordinates, to at most twice their
// size.
float cell_size_for(const Balls& balls, float largest_radius) {
    std::int32_t farthest = 0; // The bits of a size are in the order of the sizes.
    for (const float* axis : balls.position) {
        for (const float coordinate : std::span(axis, axis != nullptr ? balls.count : 0))
            farthest = std::max(farthest, std::bit_cast<std::int32_t>(coordinate) & INT32_MAX);
    }
    const float size = 2.002F * largest_radius;
    return size + std::min(size, std::bit_cast<float>(farthest) * 0x1p-21F);
}

// The strides are shares of the ring that no small fraction comes near: the golden section, and its
// like for two axes. So the rows of a crowd of any shape fall evenly round the ring.
Lattice lattice_for(const Balls& balls, float largest_radius) {
    // So few are sooner tried all against all, in one bin.
    if (balls.count <= limits::contacts) return {};
    const auto bins = static_cast<std::uint32_t>(std::bit_ceil(balls.count));
    const bool flat = balls.position[2] == nullptr;
    const auto y = static_cast<std::uint32_t>((flat ? 0.381966011 : 0.754877666) * bins);
    const auto z = static_cast<std::uint32_t>(0.569840291 * bins);
    Lattice lattice{.cells_per_unit = 1 / cell_size_for(balls, largest_radius),
                    .shift = shift_for(balls),
                    .mask = bins - 1,
                    .stride_y = y,
                    .stride_z = z,
                    .rows = {0, y, 0 - y, z, 0 - z, z + y, 0 - z - y, z - y, y - z},
                    .row_count = flat ? 3U : 9U,
                    .max_bins = bins};
    for (std::size_t a = 0; a < lattice.row_count; ++a) {
        for (std::size_t b = 0; b < lattice.row_count; ++b) {
            const std::uint32_t apart = (lattice.rows[a] - lattice.rows[b]) & lattice.mask;
            if (a != b) lattice.max_bins = std::min(lattice.max_bins, apart - 2);
        }
    }
    return lattice;
}

} // namespace

bool Contacts::shares(std::size_t balls) const {
    return jobs_ != nullptr && balls >= min_shared;
}

template <class Work>
void Contacts::share(std::size_t balls, std::size_t pieces, Work work) const {
    if (shares(balls))
        return jobs_->run(pieces, [&](std::size_t /*worker*/, std::size_t piece) { work(piece); });
    for (std::size_t piece = 0; piece < pieces; ++piece) work(piece);
}

void Contacts::find(const Crowd& crowd) {
    const Balls& balls = crowd.balls;
    for (float* sums : {crowd.push[0], crowd.push[1], crowd.push[2], crowd.touches}) {
        if (sums != nullptr) std::fill_n(sums, balls.count, 0.0F);
    }
    float largest = kernels_->largest_radius(balls, max_radius);
    for (bool is_first = true; largest >= min_radius; is_first = false) {
        const Lattice lattice = lattice_for(balls, largest);
        const float too_small = lattice.mask != 0 ? largest / 4 : -1;
        const SortedBalls larger = sort(balls, lattice, {too_small, largest}, larger_);
        add_pushes({lattice, larger, larger, is_first, most_in_a_cell}, crowd);
        if (larger.count == balls.count) return;
        const SortedBalls smaller = sort(balls, lattice, {-1, too_small}, smaller_);
        add_pushes({lattice, larger, smaller}, crowd);
        add_pushes({lattice, smaller, larger, is_first, most_in_a_cell}, crowd);
        largest = kernels_->largest_radius(smaller, too_small);
    }
}

// A counting sort, which keeps the balls of one bin in their own order.
SortedBalls Contacts::sort(const Balls& balls, const Lattice& lattice, Radii radii,
                           Storage& storage) {
    std::uint32_t* const bins = at_least(balls.count + block_rows, storage.bins);
    std::uint32_t* const index = at_least(balls.count + block_rows, storage.index);
    kernels_->find_bins(balls, lattice, radii, bins);
    storage.starts.assign(lattice.mask + std::size_t{2}, 0);
    std::uint32_t* const starts = storage.starts.data();
    for (std::size_t i = 0; i < balls.count; ++i) ++starts[bins[i]];
    std::uint32_t sum = 0;
    for (std::uint32_t& start : storage.starts) start = sum += start;
    for (auto i = static_cast<std::uint32_t>(balls.count); i-- > 0;) index[--starts[bins[i]]] = i;

    SortedBalls sorted{{.count = starts[lattice.mask + 1]}, index, bins, starts};
    const std::size_t axes = balls.position[2] != nullptr ? 3 : 2;
    share(sorted.count, axes + 1, [&](std::size_t array) {
        const float* from = array == 0 ? balls.radius : balls.position[array - 1];
        float* to = at_least(sorted.count + block_rows, storage.numbers[array]);
        (array == 0 ? sorted.radius : sorted.position[array - 1]) = to;
        std::transform(index, index + sorted.count, to,
                       [from](std::uint32_t i) { return from[i]; });
    });
    kernels_->find_bins(sorted, lattice, radii, bins);
    return sorted;
}

// Each seeker writes only its own sums, so the pieces may end anywhere.
void Contacts::add_pushes(const Scan& scan, const Crowd& crowd) {
    const std::size_t count = scan.seekers.count;
    const Pieces pieces({0, count}, shares(count) ? jobs_->max_pieces() : 1, block_rows);
    share(count, scan.members.count != 0 ? pieces.count() : 0,
          [&](std::size_t piece) { kernels_->add_pushes(scan, pieces[piece], crowd); });
}

} // namespace motes::detail
