#pragma once

#include "core/material/trace_material.hpp"

#include <motes/draw_list.hpp>

#include <deque>
#include <memory>
#include <optional>
#include <string>
#include <vector>

namespace motes::detail {

/// What a style's records have beyond their layout. It is shared, as batches point into it.
struct Extras {
    std::shared_ptr<const TracedMaterial> material{}; ///< Null if it changes no pixel.
    std::string host_material{};
    /// The record's, and then the extras: the material's numbers, tint and glow, a strip's
    /// coordinates and frames, the host's, and the previous position.
    std::vector<VertexAttribute> attributes{};
    std::deque<std::string> names{}; ///< Of those.
    std::size_t words = 0;

    /// The floats that the words are made from. A strip's are interpolated along it.
    std::size_t values = 0;
    std::optional<std::size_t> frames_value{}; ///< The first of a strip's `frame_values`.
    std::optional<std::size_t>
        across_word{}; ///< A strip's upper edge has it, and the lower 1 less it.
    std::optional<std::size_t> previous_word{}; ///< A strip's is an offset, until it has vertices.

    Extras() = default;
    Extras(const Extras&) = delete;
    Extras& operator=(const Extras&) = delete;
};

/// The `frame`, `next_frame` and `frame_mix` of a `Sprite`.
inline constexpr std::size_t frame_values = 9;

} // namespace motes::detail
