#pragma once

#include <motes/gpu.hpp>
#include <motes/math.hpp>

#include <array>
#include <cstddef>
#include <cstdint>

// The memory that the world shares with its shaders. shaders/common.hpp declares the same, and
// gives each field's meaning. All are made of 32-bit words, with vectors on multiples of four, so
// that std140 and std430 pad nothing.
namespace motes::detail {

/// The rows that one group works on.
inline constexpr std::uint32_t tile_rows = Gpu::group_size;

/// Where a column is in a tile, in words.
struct ColumnPlace {
    std::uint32_t first = 0;
    std::uint32_t stride = 1;
};

/// A tile holds its rows' first four columns as vectors, then the next four, and then those that
/// are left one by one. So a group reads and writes whole runs of memory, and nothing is padding.
constexpr ColumnPlace place_in_tile(std::uint32_t column, std::uint32_t columns) {
    if (column / 4 == columns / 4) return {column * tile_rows, 1};
    return {column / 4 * 4 * tile_rows + column % 4, 4};
}

/// In the column of the age, this marks a row whose particle has died.
inline constexpr std::uint32_t hole_mark = 0xffffffffU;

/// The words before the first draw record of a buffer, and which of them counts the records.
inline constexpr std::size_t records_header = 32;
inline constexpr std::size_t records_count_word = 2;

inline constexpr std::size_t request_vectors = 7;
inline constexpr std::size_t sort_digits = 256;

/// The places in `Gpu::Dispatch::buffers`.
namespace binding {
inline constexpr std::size_t tallies = 0;
inline constexpr std::size_t source = 1;
inline constexpr std::size_t target = 2;
inline constexpr std::size_t side = 3; ///< Tiles' holes, or what a sort needs.
inline constexpr std::size_t table_rows = 4;
inline constexpr std::size_t heights = 5;
inline constexpr std::size_t spawn_queue = 6;
} // namespace binding

using Words4 = std::array<float, 4>;

/// The start of every kernel's uniform block. The numbers of its programs follow.
struct KernelArguments {
    std::array<Words4, 4> poses{};
    Words4 carried{};
    Words4 eye{};
    Words4 back{};
    float zero = 0;
    float span = 0;
    float step_seconds = 0;
    float progress = 0;
    float progress_per_step = 0;
    float amount = 0;
    std::uint32_t emitter = 0;
    std::uint32_t seed = 0;
    std::array<std::uint32_t, 2> instance_steps{};
    std::uint32_t planar = 0;
    std::uint32_t own_bodies = 0;
    std::uint32_t bodies = 0;
    std::uint32_t first_stretch = 0;
    std::uint32_t count = 0;
    std::uint32_t mode = 0;
    std::uint32_t piece = 0;
    std::uint32_t size = 0;
    std::array<std::uint32_t, 2> padding{};
};
static_assert(sizeof(KernelArguments) % sizeof(Words4) == 0);

/// Which births a dispatch is about, in `KernelArguments::mode`.
enum class Births : std::uint8_t { none, own, children, preview };

inline std::uint32_t at_most_32_bits(std::uint64_t count) {
    return count < 0xffffffffU ? static_cast<std::uint32_t>(count) : 0xffffffffU;
}

/// A 64-bit count, low half first.
struct WideCount {
    std::uint32_t low = 0;
    std::uint32_t high = 0;

    static WideCount of(std::uint64_t count) {
        return {static_cast<std::uint32_t>(count), static_cast<std::uint32_t>(count >> 32U)};
    }
    [[nodiscard]] std::uint64_t value() const { return std::uint64_t{high} << 32U | low; }
};

/// What the GPU counts for one emitter.
struct Tally {
    std::uint32_t rows = 0;
    std::uint32_t holes = 0;
    WideCount spawned{};
    WideCount dropped{};
    std::uint32_t non_finite = 0;
    std::uint32_t most_children = 0;
    std::uint32_t max_requests = 0;
    std::array<std::uint32_t, 3> row_groups{};   ///< For an indirect dispatch.
    std::array<std::uint32_t, 3> birth_groups{}; ///< Likewise.
    std::array<std::uint32_t, 11> scratch{};     ///< The world touches none of these.
};

/// What one emitter is asked for, and has room for.
struct Admission {
    WideCount wanted{};
    std::uint32_t max_live = 0;
    std::uint32_t most_rows = 0;
    std::uint32_t most_children = 0;
    std::array<std::uint32_t, 3> padding{};
};

/// Births at even intervals, up to the next stretch's first.
struct BirthStretch {
    std::uint32_t first = 0; ///< Among those of the span.
    float rest = 0;
    float interval = 0;
    float progress = 0;
    float progress_per_step = 0;
    float burst_size = 0; ///< 0 if they are no burst.
    std::array<std::uint32_t, 2> padding{};
};

/// Where an emitter's requests wait in the spawn queue, in vectors, and how many fit.
struct QueueLayout {
    std::uint32_t requests = 0;
    std::uint32_t request_room = 0;
    std::uint32_t tickets = 0;
    std::uint32_t ticket_room = 0;
};

/// A `Placed`.
struct GpuBody {
    Words4 position{}; ///< Of the frame, with its scale.
    Words4 rotation{};
    Words4 back{}; ///< With the growth.
    Words4 arm{};  ///< With the bend.
    Words4 turn{};
    Words4 low{};    ///< With the excess.
    Words4 high{};   ///< With the excess in 2D.
    Words4 core{};   ///< With the travel.
    Words4 origin{}; ///< With the generation.
    Words4 size{};   ///< With the rounding. Of terrain: its spacing along x and z.
    Words4 least{};  ///< Of the box round all that it covers. With the reach.
    Words4 most{};
    std::uint32_t kind = 0;
    std::uint32_t first_height = 0;
    std::uint32_t columns = 0;
    std::uint32_t rows = 0;
};

/// The `kind` of a body that is not met. The others are those of `Solid::Kind`.
inline constexpr std::uint32_t absent_body = 0xff;

} // namespace motes::detail
