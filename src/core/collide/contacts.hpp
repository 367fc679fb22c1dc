#pragma once

#include "core/collide/grid.hpp"
#include "core/collide/kernels.hpp"
#include "core/memory/array.hpp"
#include "core/program/job_runner.hpp"

#include <array>
#include <cstdint>

namespace motes::detail {

/// Finds which balls overlap. Those of about one size set the cells of a grid, into which the
/// smaller ones are sorted too.
class Contacts {
public:
    /// A crowd of so many is worth other threads.
    static constexpr std::size_t min_shared = 8192;

    explicit Contacts(const CollideKernels& kernels) : kernels_(&kernels) {}

    /// Its threads then help with large crowds.
    void share_with(const JobRunner& jobs) { jobs_ = &jobs; }

    /// Fills in `push` and `touches`.
    void find(const Crowd& crowd);

private:
    /// What a `SortedBalls` points to.
    struct Storage {
        Array<std::uint32_t> index{};
        Array<std::uint32_t> bins{};
        Array<std::uint32_t> starts{};
        std::array<Array<float>, 4> numbers{}; ///< The radius, and then the position.
    };

    SortedBalls sort(const Balls& balls, const Lattice& lattice, Radii radii, Storage& storage);
    void add_pushes(const Scan& scan, const Crowd& crowd);

    [[nodiscard]] bool shares(std::size_t balls) const;

    /// Calls `work(piece)` for each, on several threads if there are so many `balls`.
    template <class Work>
    void share(std::size_t balls, std::size_t pieces, Work work) const;

    const CollideKernels* kernels_;
    const JobRunner* jobs_ = nullptr;
    Storage larger_;
    Storage smaller_;
};

} // namespace motes::detail
