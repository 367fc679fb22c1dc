#pragma once

#include "core/collide/batch.hpp"
#include "core/collide/swept_paths.hpp"
#include "core/program/job_runner.hpp"
#include "core/program/memory.hpp"

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>

// The paths of a chunk where they lie, and a copy of the few that may meet something.
namespace motes::detail {

/// The operands of `Op::collide`, for a chunk. An output may be an input, so none is written until
/// all paths have been read. A path that is not finite hits nothing.
struct PathOperands {
    PathOperands() { repeated_blocks.fill(repeated.data()); }
    PathOperands(const PathOperands&) = delete;
    PathOperands& operator=(const PathOperands&) = delete;
    ~PathOperands() = default;

    std::size_t rows = 0;
    Response response = Response::bounce;
    std::array<Memory::Varying, swept_path::count> in{};
    std::array<Memory::Varying, path_end::count> out{};
    std::array<float*, chunk_blocks> repeated_blocks{}; ///< Of the inputs that do not vary.
    alignas(64) std::array<float, swept_path::count * block_rows> repeated{};

    /// Gives an input one value for all rows.
    void repeat(std::size_t input, float value) {
        in[input] = {repeated_blocks.data(), input * block_rows};
        std::fill_n(in[input][0], block_rows, value);
    }

    [[nodiscard]] bool varies(std::size_t input) const {
        return in[input].blocks != repeated_blocks.data();
    }
    [[nodiscard]] float at(std::size_t input, std::size_t row) const { return *in[input].row(row); }

    /// How many of the first ones the response uses.
    [[nodiscard]] std::size_t inputs() const {
        return response == Response::stick ? swept_path::count : swept_path::layers;
    }
    [[nodiscard]] std::size_t outputs() const {
        if (response == Response::stick) return path_end::count;
        return response == Response::kill ? path_end::anchor : path_end::steps;
    }
};

/// Some of a chunk's rows.
struct RowSet {
    Range extent{}; ///< From the first to the last.
    std::array<Chosen, chunk_size / batch_size> words{};

    /// Adds rows after the last.
    void add(Range rows) {
        extent = {extent.end == 0 ? rows.first : extent.first, rows.end};
        for (std::size_t row = rows.first; row < rows.end; row += batch_size - row % batch_size)
            words[row / batch_size] |= first_of_batch(rows.end - row) << row % batch_size;
    }
};

/// The candidates among one vector of a chunk's rows.
struct Pick {
    std::uint16_t row;   ///< That the vector starts at.
    std::uint16_t lanes; ///< A bit for each.
    std::uint32_t first; ///< Their place in `SweptPaths`.
};

/// What paths that are swept together have in common.
struct PathTiming {
    float span = 1; ///< In steps.
    float step_seconds = 0;
    float time_lapse = 1; ///< Bodies go this many times as far as their speed would take them.
    /// The steps, at most 1, over which a body's speed was measured. Its rounding grows as they
    /// shrink.
    float body_step = 1;
};

/// A number for each candidate of a chunk.
struct alignas(64) Column : std::array<float, chunk_size + block_rows> {};

/// The candidates, side by side, so that they fill the vectors.
struct SweptPaths : PathTiming {
    Response response = Response::bounce;
    std::array<Column, swept_path::count> in;
    std::array<Column, path_end::count> out;
    Column row; ///< In the chunk.
};

} // namespace motes::detail
