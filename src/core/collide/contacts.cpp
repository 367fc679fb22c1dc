#include "core/collide/contacts.hpp"

#include "core/geometry/pose.hpp"
#include "core/program/hashing.hpp"
#include "core/program/program.hpp"
#include "core/program/scalar.hpp"

#include <hwy/cache_control.h>

#include <algorithm>
#include <bit>
#include <cmath>

namespace motes::detail {
namespace {

/// Outside these, the square of a radius is not a normal float.
constexpr float least_radius = 1e-18F;
constexpr float most_radius = 1e18F;

template <class T>
void make_room(Array<T>& array, std::size_t size) {
    if (array.size() < size + block_rows) array.resize(size + size / 8 + block_rows);
}

// The strides are shares of the ring that no small fraction comes near: the golden section, and its
// like for two axes. So the rows of a crowd of any shape fall evenly round the ring.
Lattice lattice_for(const Balls& balls, float largest) {
    const std::size_t bins = std::bit_ceil(std::max<std::size_t>(balls.count, 128));
    const auto stride = [&](double share) {
        return static_cast<std::uint32_t>(share * static_cast<double>(bins));
    };
    const bool flat = balls.position[2] == nullptr;
    return {.largest = largest,
            .smallest = largest / 4,
            .cells_per_unit = 1 / (2.002F * largest),
            .mask = static_cast<std::uint32_t>(bins - 1),
            .stride_y = stride(flat ? 0.381966011 : 0.754877666),
            .stride_z = stride(0.569840291)};
}

/// The way in which the first of two balls on one point leaves the second.
Vec3 parting(float first, float second, bool flat) {
    const auto a = std::bit_cast<std::uint32_t>(first);
    const auto b = std::bit_cast<std::uint32_t>(second);
    const std::uint64_t bits = combine(combine(0, std::min(a, b)), std::max(a, b));
    const auto [sin, cos] =
        scalar::sin_cos(static_cast<float>(bits >> 40U) * (0x1p-24F * 6.2831853F));
    const float z = flat ? 0 : static_cast<float>(bits & 0xffffffU) * 0x1p-23F - 1;
    const float across = std::sqrt(1 - z * z);
    return Vec3{cos * across, sin * across, z} * (a < b ? 1.0F : -1.0F);
}

template <bool flat>
Vec3 centre_of(const Balls& balls, std::size_t i) {
    return {balls.position[0][i], balls.position[1][i], flat ? 0 : balls.position[2][i]};
}

template <bool flat>
void add_push(const Crowd& crowd, std::size_t i, Vec3 push) {
    if (crowd.touches[i] >= limits::contacts) return;
    crowd.touches[i] += 1;
    crowd.push[0][i] += push.x;
    crowd.push[1][i] += push.y;
    if constexpr (!flat) crowd.push[2][i] += push.z;
}

/// Adds `count` pushes in order. Their sums are all over memory, so each is fetched ahead.
template <bool flat, class BallsAt, class PushAt>
void add_pushes(const Crowd& crowd, std::size_t count, BallsAt balls_at, PushAt push_at) {
    for (std::size_t at = 0; at < count; ++at) {
        const auto soon = balls_at(std::min(at + 12, count - 1));
        for (const std::uint32_t ball : {soon.seeker, soon.member}) {
            for (std::size_t axis = 0; axis < (flat ? 2 : 3); ++axis)
                hwy::Prefetch(crowd.push[axis] + ball);
            hwy::Prefetch(crowd.touches + ball);
        }
        const auto [a, b] = balls_at(at);
        const Vec3 push = push_at(at);
        add_push<flat>(crowd, a, push);
        add_push<flat>(crowd, b, push * -1);
    }
}

/// Of seekers that one thread takes at a time. It bounds the pushes that wait to be added.
constexpr std::size_t seekers_in_a_piece = 2048;

} // namespace

bool Contacts::shares(std::size_t balls) const {
    return jobs_ != nullptr && balls >= least_shared;
}

void Contacts::find(const Crowd& crowd) {
    const Balls& balls = crowd.balls;
    for (float* sums : {crowd.push[0], crowd.push[1], crowd.push[2], crowd.touches}) {
        if (sums != nullptr) std::fill_n(sums, balls.count, 0.0F);
    }
    for (auto* array : {&bins_, &order_}) make_room(*array, balls.count);
    float largest = kernels_->largest_radius(balls, most_radius);
    while (largest >= least_radius) {
        const Lattice lattice = lattice_for(balls, largest);
        if (find_in(crowd, lattice) == 0) return;
        largest = kernels_->largest_radius(balls, lattice.smallest);
    }
}

/// Returns how many balls are too small for the lattice.
std::size_t Contacts::find_in(const Crowd& crowd, const Lattice& lattice) {
    const Balls& balls = crowd.balls;
    const bool flat = balls.position[2] == nullptr;
    kernels_->find_bins(balls, lattice, true, bins_.data());
    sort_by_bin(balls.count, lattice);
    const std::uint32_t members = starts_[lattice.small_bin()];
    const std::uint32_t smaller = starts_[lattice.spare_bin()] - members;
    // The ring is closed by repeating its first bins.
    for (std::size_t i = 0; i < 3; ++i) starts_[lattice.mask + 1 + i] = members + starts_[i];

    const std::uint32_t y = lattice.stride_y;
    const std::uint32_t z = lattice.stride_z;
    std::array rows{y, z, z + y, z - y, 0U, 0 - y, 0 - z, 0 - z - y, y - z};
    if (flat) rows = {y, 0, 0 - y};
    for (std::uint32_t& row : rows) --row;

    const std::span<const std::uint32_t> order = order_;
    const Balls held = gather(balls, order.first(members), starts_[2], lattice, members_);
    Scan scan{held, members_.cells.data(), held, starts_.data(), lattice.mask, true, rows};
    const auto push = flat ? &Contacts::push_apart<true> : &Contacts::push_apart<false>;
    (this->*push)(crowd, scan, members_);

    scan.seekers = gather(balls, order.subspan(members, smaller), 0, lattice, smaller_);
    scan.cells = smaller_.cells.data();
    scan.among_themselves = false;
    (this->*push)(crowd, scan, smaller_);
    return smaller;
}

/// Leaves the start of each bin in `starts_`, and the balls of one bin in their own order.
void Contacts::sort_by_bin(std::size_t count, const Lattice& lattice) {
    starts_.assign(lattice.spare_bin() + std::size_t{3}, 0);
    std::uint32_t* const starts = starts_.data();
    const std::uint32_t* const bins = bins_.data();
    std::uint32_t* const order = order_.data();
    for (std::size_t i = 0; i < count; ++i) ++starts[bins[i]];
    std::uint32_t sum = 0;
    for (std::uint32_t& start : starts_) start = sum += start;
    for (auto i = static_cast<std::uint32_t>(count); i-- > 0;) order[--starts[bins[i]]] = i;
}

Balls Contacts::gather(const Balls& balls, std::span<const std::uint32_t> which, std::size_t again,
                       const Lattice& lattice, Sorted& sorted) {
    const std::size_t axes = balls.position[2] != nullptr ? 3 : 2;
    const auto copy = [&](std::size_t /*worker*/, std::size_t array) {
        const float* from = array < axes ? balls.position[array] : balls.radius;
        Array<float>& to = array < axes ? sorted.position[array] : sorted.radius;
        make_room(to, which.size() + again);
        float* next = to.data();
        for (const std::uint32_t index : which) *next++ = from[index];
        std::copy_n(to.data(), again, next);
    };
    if (shares(which.size())) {
        jobs_->run(axes + 1, copy);
    } else {
        for (std::size_t array = 0; array <= axes; ++array) copy(0, array);
    }
    make_room(sorted.index, which.size() + again);
    std::copy_n(which.begin(), again, std::ranges::copy(which, sorted.index.begin()).out);
    Balls gathered{.count = which.size(), .radius = sorted.radius.data()};
    for (std::size_t axis = 0; axis < axes; ++axis) {
        gathered.position[axis] = sorted.position[axis].data();
    }
    make_room(sorted.cells, which.size());
    kernels_->find_bins(gathered, lattice, false, sorted.cells.data());
    return gathered;
}

/// Lists the pairs one by one, so that the loops over them have no branch that is hard to foresee.
std::span<const Contacts::Pair> Contacts::list_pairs(std::size_t touchings, Search& search) {
    make_room(search.pairs, search.found.size() * block_rows);
    Pair* next = search.pairs.data();
    std::uint32_t last = ~0U;
    std::uint32_t room = 0;
    for (const auto& [seeker, first, all] : std::span(search.found).first(touchings)) {
        room = seeker == last ? room : std::uint32_t{limits::contacts};
        last = seeker;
        std::uint32_t count = 0;
        for (std::uint32_t bits = all; bits != 0;) {
            for (int twice = 0; twice < 2; ++twice, bits &= bits - 1) {
                next[count] = {seeker, first + std::countr_zero(bits | 1U << 31U)};
                count += bits != 0 ? 1 : 0;
            }
        }
        next += std::min(count, room);
        room -= std::min(count, room);
    }
    return {search.pairs.data(), next};
}

template <bool flat, class Use>
void Contacts::find_pairs(const Crowd& crowd, Scan scan, const Sorted& seekers, Range range,
                          Search& search, Use use) const {
    make_room(search.found, 1024);
    scan.seekers.count = range.end;
    for (std::size_t next = range.first; next < range.end;) {
        const std::span<const Pair> pairs =
            list_pairs(kernels_->scan(scan, next, search.found), search);
        const auto balls_at = [&](std::size_t at) {
            return Pair{seekers.index[pairs[at].seeker], members_.index[pairs[at].member]};
        };
        const auto push_at = [&](std::size_t at) {
            const auto [i, j] = pairs[at];
            const Vec3 away = centre_of<flat>(scan.seekers, i) - centre_of<flat>(scan.members, j);
            const float distance = std::sqrt(dot(away, away));
            const float depth = (scan.seekers.radius[i] + scan.members.radius[j]) - distance;
            if (distance > least_radius) return away * (depth / distance);
            const auto [a, b] = balls_at(at);
            return parting(crowd.id[a], crowd.id[b], flat) * depth;
        };
        use(pairs.size(), balls_at, push_at);
    }
}

// Threads find the pushes, and one adds them up, in the order in which it would have found them.
template <bool flat>
void Contacts::push_apart(const Crowd& crowd, const Scan& scan, const Sorted& seekers) {
    const std::size_t count = scan.seekers.count;
    if (!shares(count)) {
        return find_pairs<flat>(crowd, scan, seekers, {0, count}, searches_[0],
                                [&](auto... found) { add_pushes<flat>(crowd, found...); });
    }
    searches_.resize(jobs_->most_pieces());
    const std::size_t wave = searches_.size() * seekers_in_a_piece;
    for (std::size_t first = 0; first < count; first += wave) {
        const Pieces pieces({first, std::min(first + wave, count)}, searches_.size());
        jobs_->run(pieces.count(), [&](std::size_t /*worker*/, std::size_t piece) {
            Array<Push>& pushes = searches_[piece].pushes;
            pushes.clear();
            find_pairs<flat>(crowd, scan, seekers, pieces[piece], searches_[piece],
                             [&](std::size_t found, auto balls_at, auto push_at) {
                                 for (std::size_t at = 0; at < found; ++at)
                                     pushes.push_back({balls_at(at), push_at(at)});
                             });
        });
        for (const Search& search : std::span(searches_).first(pieces.count())) {
            add_pushes<flat>(
                crowd, search.pushes.size(),
                [&](std::size_t at) { return search.pushes[at].balls; },
                [&](std::size_t at) { return search.pushes[at].push; });
        }
    }
}

} // namespace motes::detail
