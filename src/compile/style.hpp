#pragma once

#include "program/program.hpp"

#include <motes/draw_list.hpp>

#include <cstdint>
#include <filesystem>

namespace motes::detail {

/// The parts of a layer, in the order in which they are drawn.
enum class Phase : std::uint8_t { solid, by_depth, as_listed, distorting };

/// What an emitter's `draw` section says about all its particles alike.
struct Style {
    DrawType type = DrawType::billboard;
    Facing facing = Facing::camera;
    Layout layout = Layout::billboard;
    Texture texture{};
    MeshName mesh{};
    Blend blend{};
    SizeUnit size_unit = SizeUnit::world; ///< Of its records.
    Material material{};
    std::uint64_t batch_key = 0; ///< Equal for styles whose records can share a batch.

    std::int32_t layer = 0;
    Phase phase = Phase::as_listed;
    bool newest_first = false;

    float tile_length = 0;
    std::uint32_t trail_points = 0;
    Program strip{}; ///< For a ribbon or a trail: its width and colour at a point.

    /// What multiplies the lengths of its material in an instance of this scale: 1 if it has none.
    [[nodiscard]] float material_scale(float instance_scale) const {
        return material.softness > 0 || material.distortion > 0 ? instance_scale : 1;
    }

    /// The 32-bit words of one record.
    [[nodiscard]] std::size_t words() const {
        return layout == Layout::sprite || layout == Layout::mesh ? sprite_words : record_words;
    }
};

/// Whether the picture depends on the order in which the particles are stored.
[[nodiscard]] bool shows_order(const Draw& draw);

/// All but its program.
[[nodiscard]] Style style_of(const Draw& draw, const std::filesystem::path& folder);

} // namespace motes::detail
