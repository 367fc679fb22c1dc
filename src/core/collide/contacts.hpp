#pragma once

#include "core/collide/grid.hpp"
#include "core/collide/kernels.hpp"
#include "core/memory/array.hpp"
#include "core/program/job_runner.hpp"

#include <array>
#include <cstdint>
#include <span>

namespace motes::detail {

/// The balls of one emitter. One that is not finite, or whose radius is negative, touches nothing.
struct Crowd {
    Balls balls{};
    const float* id = nullptr; ///< Integers in floats' bits, all different.

    /// For each ball, the sum over those that it overlaps of the depth of the overlap times the
    /// unit vector away from the other. Two on one point part in a direction hashed from their ids.
    /// For discs there is no z.
    std::array<float*, 3> push{};
    float* touches = nullptr; ///< How many it overlaps: at most `limits::contacts`.
};

/// Finds which balls overlap. Those of about one size share a grid, in which smaller ones look too.
class Contacts {
public:
    /// A crowd of so many is worth other threads.
    static constexpr std::size_t least_shared = 8192;

    explicit Contacts(const CollideKernels& kernels) : kernels_(&kernels) {}

    /// Its threads then help with large crowds.
    void share_with(const JobRunner& jobs) { jobs_ = &jobs; }

    /// Fills in `push` and `touches`.
    void find(const Crowd& crowd);

private:
    /// Some of the crowd, in the order of their bins.
    struct Sorted {
        Array<std::uint32_t> index{}; ///< In the crowd.
        Array<std::uint32_t> cells{};
        std::array<Array<float>, 3> position{};
        Array<float> radius{};
    };

    struct Pair {
        std::uint32_t seeker;
        std::uint32_t member;
    };

    /// What a contact gives the first of two balls of the crowd. The second gets the opposite.
    struct Push {
        Pair balls;
        Vec3 push;
    };

    /// What one thread needs for some of the seekers.
    struct Search {
        Array<Touching> found{};
        Array<Pair> pairs{};
        Array<Push> pushes{};
    };

    [[nodiscard]] bool shares(std::size_t balls) const;
    std::size_t find_in(const Crowd& crowd, const Lattice& lattice);
    void sort_by_bin(std::size_t count, const Lattice& lattice);

    /// Copies the balls that `which` lists, then the first `again` of them once more.
    Balls gather(const Balls& balls, std::span<const std::uint32_t> which, std::size_t again,
                 const Lattice& lattice, Sorted& sorted);

    static std::span<const Pair> list_pairs(std::size_t touchings, Search& search);

    /// Calls `use(count, balls_at, push_at)` for some contacts at a time, in the order of the
    /// seekers.
    template <bool flat, class Use>
    void find_pairs(const Crowd& crowd, Scan scan, const Sorted& seekers, Range range,
                    Search& search, Use use) const;

    template <bool flat>
    void push_apart(const Crowd& crowd, const Scan& scan, const Sorted& seekers);

    const CollideKernels* kernels_;
    Array<std::uint32_t> bins_;
    Array<std::uint32_t> starts_;
    Array<std::uint32_t> order_;
    Sorted members_;
    Sorted smaller_;
    const JobRunner* jobs_ = nullptr;
    Array<Search> searches_{1};
};

} // namespace motes::detail
