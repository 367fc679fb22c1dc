#pragma once

#include <motes/draw_list.hpp>
#include <motes/material.hpp>
#include <motes/take.hpp>

#include <cstdint>
#include <vector>

// What stands round the effect in the viewport. None of it is part of the file.
namespace motes::editor {

enum class Sky : std::uint8_t { studio, day, night };

struct SceneSettings {
    bool floor = false;
    bool figure = false;
    Sky sky = Sky::studio;
    float light_bearing = -40; ///< Degrees about +y from +z, of where the light comes from.
    float light_height = 50;   ///< Degrees above the horizon.

    bool operator==(const SceneSettings&) const = default;
};

/// Nothing for the studio, whose background the user chooses.
[[nodiscard]] std::optional<Color> color_of(Sky sky);
[[nodiscard]] SceneLight light_of(const SceneSettings& settings);

/// Gives the floor's texture, and otherwise what `load_texture` does.
Result<Image> load_scenery_texture(std::string_view source);

/// A floor of tiles that are a round number of units wide, and a person who is 1.8 tall.
class Scenery {
public:
    /// `lights` are the effect's, and fall on the floor. The list is valid until the next call.
    [[nodiscard]] DrawList build(const SceneSettings& settings, const bake::View& view,
                                 std::span<const PointLight> lights);

private:
    void add_floor(const bake::View& view, Color color, std::span<const PointLight> lights);
    void add_figure(bool has_shadow);
    void add_batch(std::span<const Sprite> records, Batch batch);

    std::vector<Sprite> records_;
    std::vector<Batch> batches_;
};

} // namespace motes::editor
