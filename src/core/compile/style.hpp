#pragma once

#include "core/compile/extras.hpp"
#include "core/program/program.hpp"

#include <motes/draw_list.hpp>

#include <cstdint>
#include <filesystem>

namespace motes::detail {

/// The parts of a layer, in the order in which they are drawn.
enum class Phase : std::uint8_t { lights, solid, by_depth, as_listed, distorting };

/// What an emitter's `draw` or `head` says about all its particles alike.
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

    std::shared_ptr<const Extras> extras{};
    std::size_t extra_words = 0; ///< As `Extras::words`.
    std::size_t index = 0;       ///< Of its programs, in `ParticleProgram::drawings`.
    std::shared_ptr<const Style>
        with_motion{}; ///< The same, whose records have a previous position.
    /// The same in a smaller layout, for `DrawListOptions::compact`. Null if none holds it.
    std::shared_ptr<const Style> compact{};

    // These are a strip's.
    float tile_length = 0;
    std::uint32_t trail_points = 0;
    std::uint32_t subdivisions = 1;
    std::uint32_t segments = 0; ///< Of a beam.
    std::uint32_t branches = 0;
    bool is_flat = false;          ///< Its effect is 2D.
    bool measures_ribbons = false; ///< The world fills in `slot::travelled`.
    bool runs_out = false;
    Program strip{}; ///< Its width, colour and extras at a point.

    /// Also joins them to the batch key.
    void set_extras(std::shared_ptr<const Extras> planned);

    [[nodiscard]] const Style& variant(bool has_motion) const {
        return has_motion && with_motion ? *with_motion : *this;
    }

    [[nodiscard]] bool is_strip() const {
        return layout == Layout::ribbon || layout == Layout::ribbon_points;
    }

    /// What multiplies the lengths of its material in an instance of this scale: 1 if it has none.
    [[nodiscard]] float material_scale(float instance_scale) const {
        return material.softness > 0 || material.distortion > 0 ? instance_scale : 1;
    }

    /// The 32-bit words of its layout's record.
    [[nodiscard]] std::size_t layout_words() const {
        return layout == Layout::sprite || layout == Layout::mesh ? sprite_words : record_words;
    }

    /// Those of one record with its extras, which follow it until the list is batched.
    [[nodiscard]] std::size_t words() const {
        return layout_words() + (extra_words + record_words - 1) / record_words * record_words;
    }

    /// The results of a strip's `control_point`, before the values of its extras.
    [[nodiscard]] std::size_t control_values() const;
};

/// Whether drawing two particles in either order gives the same picture.
[[nodiscard]] bool commutes(const Blend& blend);

/// Whether the picture depends on the order in which the particles are stored.
[[nodiscard]] bool shows_order(const Emitter& emitter);

/// The name of its main texture, after the defaults.
[[nodiscard]] std::string_view texture_of(const Draw& draw);

/// The texture that it has if it names none.
[[nodiscard]] std::string_view default_texture(const Draw& draw);

/// All but its extras and its program. `material` may be null.
[[nodiscard]] Style style_of(const Draw& draw, const std::filesystem::path& folder,
                             const CompiledMaterial* material);

} // namespace motes::detail
