#pragma once

#include "core/effect/conditions.hpp"
#include "core/effect/field.hpp"

#include <motes/limits.hpp>

#include <array>
#include <string_view>

/// The fields of motes/draw.hpp, in the manner of fields.hpp.
namespace motes::detail::fields {

inline constexpr std::array<std::string_view, 8> draw_types{"billboard", "none", "disc", "ribbon",
                                                            "trail",     "mesh", "beam", "light"};
inline constexpr std::array<std::string_view, 2> size_units{"world", "pixels"};
inline constexpr std::array<std::string_view, 4> blends{"alpha", "add", "multiply", "screen"};
inline constexpr std::array<std::string_view, 5> facings{"camera", "velocity", "axis", "flat",
                                                         "fixed"};
inline constexpr std::array<std::string_view, 3> orders{"oldest_first", "newest_first", "depth"};
inline constexpr Field draw_type{
    .name = "type",
    .words = draw_types,
    .help = "A `billboard` is a textured rectangle, and a `disc` a circle with a smooth edge. A "
            "`ribbon` is a strip through the particles in the order of their births, and a `trail` "
            "a strip behind each. A `beam` is a strip from each to a point. A `light` is a point "
            "light for the game, which reaches half its size. With `none`, particles are simulated "
            "and not drawn."};
inline constexpr Field draw_texture{
    .name = "texture",
    .help = "`builtin:NAME`, the path of an image from the effect's folder, or an image file in a "
            "base64 `data:` URI. If it is left out, a strip has `builtin:beam` "
            "and a mesh `builtin:white`.",
    .when = &when::textured};
inline constexpr std::array<std::string_view, 2> filters{"linear", "nearest"};
inline constexpr Field draw_filter{
    .name = "filter",
    .words = filters,
    .help = "`linear` blends between texels. `nearest` keeps them sharp, for pixel art.",
    .group = "Texture",
    .when = &when::textured};
inline constexpr std::array<std::string_view, 3> wraps{"clamp", "repeat", "mirror"};
inline constexpr Field draw_wrap{
    .name = "wrap",
    .words = wraps,
    .help = "What lies past the texture's edges. By default it repeats along an axis on which it "
            "scrolls or tiles, or on which a mesh's own coordinates leave it, and is clamped along "
            "any other.",
    .group = "Texture",
    .when = &when::may_wrap};
inline constexpr Field draw_mesh{
    .name = "mesh",
    .help = "For the type `mesh`: `builtin:NAME`, or the path of an OBJ, glTF or FBX file, or such "
            "a file in a base64 `data:` URI. It is "
            "scaled about its origin to fit a cube as wide as the particle's size.",
    .when = &when::mesh};
inline constexpr Field draw_blend{.name = "blend", .words = blends, .help = "The blend mode."};
inline constexpr Field draw_additive{
    .name = "additive",
    .min = 0,
    .max = 1,
    .help =
        "Mixes the blend `alpha` toward `add` by this fraction, so that a flame can become smoke.",
    .group = "Shading",
    .when = &when::alpha_blend};
inline constexpr Field draw_size_unit{
    .name = "size_unit",
    .words = size_units,
    .help = "With `pixels`, the size on screen is fixed and does not fall with distance.",
    .group = "Proportions"};
inline constexpr Field draw_aspect{.name = "aspect",
                                   .min = 0,
                                   .help = "Height over width, before `width` and `height`.",
                                   .group = "Proportions",
                                   .when = &when::no_strip};
inline constexpr Field draw_width{
    .name = "width", .min = 0, .help = "Multiplies the width alone.", .group = "Proportions"};
inline constexpr Field draw_height{.name = "height",
                                   .min = 0,
                                   .help = "Multiplies the height alone.",
                                   .group = "Proportions",
                                   .when = &when::no_strip};
inline constexpr Field draw_depth{.name = "depth",
                                  .min = 0,
                                  .help = "Multiplies a mesh's depth alone.",
                                  .group = "Proportions",
                                  .when = &when::mesh};
inline constexpr Field draw_pivot{
    .name = "pivot",
    .type = FieldType::pair,
    .help = "The point that is at the particle's position, and that it turns about, in widths and "
            "heights from its middle. `[0, -0.5]` stands it on its lower edge.",
    .group = "Proportions",
    .when = &when::no_strip};
inline constexpr Field draw_facing{
    .name = "facing",
    .words = facings,
    .help =
        "`camera`, the default; `velocity`, with its top the way that it moves or last moved; "
        "`axis`, upright "
        "along `axis` and turned about it to the camera; `flat`, lying across `axis`; or `fixed`, "
        "the default of a mesh, with the instance's axes and its `rotation` about `axis`. A "
        "ribbon's or a trail's width faces the `camera`, lies along the `axis`, or lies `flat`."};
inline constexpr Field draw_axis{.name = "axis",
                                 .type = FieldType::vector,
                                 .help = "For `facing`. It is turned as the instance was at the "
                                         "particle's birth; in local `space`, as it is now.",
                                 .when = &when::facing_axis};
inline constexpr Field draw_angles{.name = "angles",
                                   .type = FieldType::vector,
                                   .unit = "degrees",
                                   .help = "Turns the particle about its own x, then y, then z "
                                           "axis, before `facing` and `rotation` do.",
                                   .group = "Orientation",
                                   .when = &when::no_strip};
inline constexpr std::array<std::string_view, 2> rotation_orders{"xyz", "zxy"};
inline constexpr Field draw_rotation_order{
    .name = "rotation_order",
    .words = rotation_orders,
    .help = "The order of the Euler angles in `angles`, and in a vector `rotation` or `spin`. "
            "`zxy` is roll, then pitch, then yaw.",
    .group = "Orientation",
    .when = &when::no_strip};
inline constexpr std::array<std::string_view, 4> fronts{"top", "left", "bottom", "right"};
inline constexpr Field draw_front{.name = "front",
                                  .words = fronts,
                                  .help = "With `facing` `velocity`, the edge of the texture that "
                                          "leads. The height is still along the velocity.",
                                  .group = "Orientation",
                                  .when = &when::facing_velocity};
inline constexpr Field draw_stretch{.name = "stretch",
                                    .min = 0,
                                    .unit = "seconds",
                                    .help = "With `facing` `velocity`, stretches the particle: "
                                            "adds its speed times this time to the height.",
                                    .when = &when::facing_velocity};
inline constexpr Field draw_ribbon{
    .name = "ribbon", .help = "The shape of a ribbon, a trail or a beam.", .when = &when::strip};
inline constexpr Field draw_flipbook{.name = "flipbook",
                                     .help = "Shows one frame of the texture at a time.",
                                     .when = &when::textured};
inline constexpr Field draw_scroll{
    .name = "scroll",
    .type = FieldType::pair,
    .unit = "textures a second",
    .help = "Moves the texture to the right and up as the particle ages; on a ribbon, as the "
            "instance does. The right of a ribbon or a trail is its tail.",
    .group = "Texture",
    .when = &when::whole_texture};
inline constexpr Field draw_tiles{.name = "tiles",
                                  .type = FieldType::pair,
                                  .help = "How often the texture repeats across and up.",
                                  .group = "Texture",
                                  .when = &when::whole_texture};
inline constexpr Field draw_erosion{.name = "erosion",
                                    .min = 0,
                                    .max = 1,
                                    .help =
                                        "Texels whose alpha is below this are gone. A curve from 0 "
                                        "to 1 dissolves the particle, its thin parts first.",
                                    .group = "Texture"};
inline constexpr Field draw_erosion_edge{
    .name = "erosion_edge",
    .min = 0.001F,
    .max = 1,
    .help = "The range of alpha over which erosion fades a texel out.",
    .group = "Texture",
    .when = &when::eroding};
inline constexpr Field draw_softness{
    .name = "softness",
    .min = 0,
    .unit = "units",
    .help = "Soft particles: fades the particle out within this distance of the scene behind it. "
            "The game must supply the scene's depth.",
    .group = "Shading"};
inline constexpr Field draw_lighting{
    .name = "lighting",
    .min = 0,
    .max = 1,
    .help = "The share of the colour that depends on the game's directional and ambient light.",
    .group = "Shading"};
inline constexpr Field draw_distortion{
    .name = "distortion",
    .min = 0,
    .unit = "units",
    .help = "Above 0, the particle has no colour, and shifts the picture behind it by up to this "
            "distance. The texture's red and green give the direction, as in a normal map such as "
            "`builtin:haze`, and alpha the strength.",
    .group = "Shading"};
inline constexpr Field draw_solid{
    .name = "solid",
    .help = "Writes depth, and so hides what is drawn later behind it. "
            "The default is `true` for a mesh with the blend `alpha`, "
            "unless it is `additive`, or its edges or its material fade it.",
    .group = "Sorting"};
inline constexpr Field draw_layer{
    .name = "layer",
    .min = -1000,
    .max = 1000,
    .help = "Lower layers are drawn first, across all the effects of a world.",
    .group = "Sorting"};
inline constexpr Field draw_order{
    .name = "order",
    .words = orders,
    .help = "Which particles are drawn first. With `depth` the farthest are, among all such "
            "emitters of the layer. A layer has its solid emitters first and those that distort "
            "last. Between them come its instances from far to near, each with its `depth` "
            "emitters before the rest.",
    .group = "Sorting"};
inline constexpr Field draw_allow_roll{
    .name = "allow_roll",
    .help = "If false, a particle that faces the camera stays upright in the world when that "
            "rolls, as a headset does.",
    .group = "Orientation",
    .when = &when::facing_camera};
inline constexpr Field draw_min_pixels{.name = "min_pixels",
                                       .min = 0,
                                       .unit = "pixels",
                                       .help =
                                           "The minimum size on screen, so that a far spark does "
                                           "not flicker. It applies before `width` and `height`.",
                                       .group = "Proportions"};
inline constexpr Field draw_max_pixels{
    .name = "max_pixels",
    .min = 0,
    .unit = "pixels",
    .help = "The maximum size on screen, so that a near puff does not fill it. 0 sets no limit.",
    .group = "Proportions"};
inline constexpr Field draw_fog{.name = "fog",
                                .min = 0,
                                .max = 1,
                                .help = "The share of the game's fog that it takes.",
                                .group = "Shading"};
inline constexpr std::array<std::string_view, 3> culls{"none", "back", "front"};
inline constexpr Field draw_cull{.name = "cull",
                                 .words = culls,
                                 .help = "Face culling: the side that is not drawn, of a mesh or "
                                         "of a quad that does not face the camera.",
                                 .group = "Orientation",
                                 .when = &when::has_sides};
inline constexpr Field draw_beam{
    .name = "beam", .help = "The path of a beam.", .when = &when::beam};
inline constexpr Field draw_material{
    .name = "material", .help = "What shades each pixel, beyond one texture times a colour."};

inline constexpr Field material_textures{
    .name = "textures",
    .type = FieldType::name,
    .max = limits::material_textures,
    .help = "More images by name, for `sample`. Each is given as `texture` is.",
    .group = "Pixel expression",
    .when = &when::material_reads};
inline constexpr Field material_variables{
    .name = "variables",
    .type = FieldType::any,
    .max = limits::material_variables,
    .help = "Values by name, which `color`, the layers and other variables can read.",
    .group = "Pixel expression",
    .when = &when::material_reads};
inline constexpr Field material_color{
    .name = "color",
    .type = FieldType::tint,
    .help = "The pixel's colour with straight alpha, in place of `texel * color`. `over_life` and "
            "the game's tint still multiply it.",
    .group = "Pixel expression"};
inline constexpr Field material_layers{
    .name = "layers", .max = limits::material_layers, .help = "Steps that change the pixel."};
inline constexpr Field material_name{
    .name = "name",
    .help = "A material of the game's own, for its renderer to look up.",
    .group = "The game's own material"};
inline constexpr Field material_attributes{.name = "attributes",
                                           .max = limits::material_attributes,
                                           .help = "What each record carries to that material.",
                                           .group = "The game's own material"};

inline constexpr Field attribute_name{
    .name = "name", .required = true, .help = "The attribute's name in the draw batch."};
inline constexpr Field attribute_value{
    .name = "value",
    .type = FieldType::any,
    .help = "Computed for each particle. By default it is the variable of that name."};
inline constexpr std::array<std::string_view, 6> attribute_kinds{"number", "point", "vector",
                                                                 "length", "color", "angle"};
inline constexpr Field attribute_kind{
    .name = "kind",
    .words = attribute_kinds,
    .help = "A point, a vector or a length is taken from the emitter's `space` to the game's axes "
            "and unit, a colour is premultiplied, and an angle is in radians. The default suits "
            "`position`, `velocity`, `speed`, `size` and `color`, and is otherwise `number`."};

inline constexpr Field beam_from{.name = "from",
                                 .type = FieldType::vector,
                                 .unit = "units",
                                 .help = "Its head. By default it is at the particle's position."};
inline constexpr Field beam_to{.name = "to",
                               .type = FieldType::vector,
                               .unit = "units",
                               .help = "Its tail, such as a parameter that the game moves."};
inline constexpr Field beam_world{
    .name = "world",
    .help = "`from` and `to` are in world space. Otherwise the instance places them."};
inline constexpr Field beam_segments{.name = "segments",
                                     .min = 1,
                                     .max = limits::beam_segments,
                                     .help = "The straight pieces that it has."};
inline constexpr Field beam_sag{.name = "sag",
                                .unit = "units",
                                .help =
                                    "How far its middle hangs down. A negative one is an arch."};
inline constexpr Field beam_jitter{.name = "jitter",
                                   .min = 0,
                                   .unit = "units",
                                   .help =
                                       "The largest random sideways offset. The ends do not move."};
inline constexpr Field beam_jitter_rate{.name = "jitter_rate",
                                        .min = 0,
                                        .unit = "a second",
                                        .help = "How often it takes a new shape, and new branches.",
                                        .when = &when::changing_beam};
inline constexpr Field beam_branches{
    .name = "branches",
    .max = limits::beam_branches,
    .help = "Forks that leave it at random places, and taper to nothing."};
inline constexpr Field beam_branch_length{
    .name = "branch_length",
    .min = 0,
    .help = "The length of the longest branch, as a fraction of the beam's.",
    .when = &when::forked};
inline constexpr Field beam_branch_angle{.name = "branch_angle",
                                         .min = 0,
                                         .max = 180,
                                         .unit = "degrees",
                                         .help = "Between a branch and the beam.",
                                         .when = &when::forked};
inline constexpr Field beam_branch_width{
    .name = "branch_width",
    .min = 0,
    .help = "A branch's width at its root, as a fraction of the beam's.",
    .when = &when::forked};

inline constexpr std::array<std::string_view, 3> playbacks{"life", "rate", "random"};
inline constexpr Field flipbook_columns{
    .name = "columns",
    .min = 1,
    .max = limits::frames,
    .help = "The columns of the sprite sheet, which is read in rows from the top left.",
    .when = &when::grid};
inline constexpr Field flipbook_rows{.name = "rows",
                                     .min = 1,
                                     .max = limits::frames,
                                     .help = "The rows of the sprite sheet.",
                                     .when = &when::grid};
inline constexpr Field flipbook_frames{
    .name = "frames",
    .min = 1,
    .help = "How many frames there are, if the last cells are not used.",
    .group = "Frames"};
inline constexpr Field flipbook_atlas{.name = "atlas",
                                      .max = limits::frames,
                                      .help = "The frames, in place of a grid.",
                                      .group = "Frames"};
inline constexpr Field flipbook_play{
    .name = "play",
    .words = playbacks,
    .help = "`life` plays the frames `cycles` times over the particle's life, `rate` at so many a "
            "second, and `random` gives each particle one to keep."};
inline constexpr Field flipbook_rate{.name = "rate",
                                     .unit = "frames a second",
                                     .help = "For `play` `rate`.",
                                     .when = &when::at_rate};
inline constexpr Field flipbook_cycles{
    .name = "cycles", .help = "For `play` `life`.", .when = &when::over_life};
inline constexpr Field flipbook_start{
    .name = "start", .unit = "frames", .help = "Added to the frame's number, which counts from 0."};
inline constexpr Field flipbook_loop{
    .name = "loop",
    .help = "After the last frame comes the first; otherwise the last one stays. It also stays "
            "after one cycle over life with no `start`.",
    .when = &when::playing};
inline constexpr Field flipbook_blend{
    .name = "blend", .help = "Fades each frame into the next.", .when = &when::playing};

inline constexpr Field frame_x{
    .name = "x", .min = 0, .max = 1, .help = "Its left edge, as a share of the texture's width."};
inline constexpr Field frame_y{
    .name = "y",
    .min = 0,
    .max = 1,
    .help = "Its top edge, as a share of the texture's height from the top."};
inline constexpr Field frame_width{
    .name = "width", .min = 0, .max = 1, .help = "Its width, as a share of the texture's."};
inline constexpr Field frame_height{
    .name = "height", .min = 0, .max = 1, .help = "Its height, as a share of the texture's."};

inline constexpr Field ribbon_width{.name = "width",
                                    .min = 0,
                                    .help = "Multiplies the width, which is the particle's size. A "
                                            "curve runs from the head, at 0, to the tail.",
                                    .curve_axis = "length, from head to tail"};
inline constexpr Field ribbon_color{
    .name = "color",
    .type = FieldType::tint,
    .min = 0,
    .help = "Multiplies the colour. A curve runs from the head, at 0, to the tail.",
    .curve_axis = "length, from head to tail"};
inline constexpr Field ribbon_tile_length{
    .name = "tile_length",
    .min = 0,
    .unit = "units",
    .help =
        "The texture repeats at this length, from its `anchor`. With 0, it is stretched from the "
        "head, its left, to the tail.",
    .group = "Tiles and smoothness"};
inline constexpr Field ribbon_strand{
    .name = "strand",
    .help = "A ribbon joins only particles for which this is equal: `mod(id, 3)` makes three. Each "
            "parent's children are a ribbon of their own, and a teleport starts a new one.",
    .when = &when::ribbon};
inline constexpr Field ribbon_seconds{.name = "seconds",
                                      .min = 0.001F,
                                      .max = 3600,
                                      .unit = "seconds",
                                      .help = "How far back a trail reaches.",
                                      .when = &when::trail};
inline constexpr Field ribbon_points{
    .name = "points",
    .min = 2,
    .max = limits::trail_points,
    .help = "How many places a trail remembers. Each takes 12 bytes a particle.",
    .group = "Tiles and smoothness",
    .when = &when::trail};
inline constexpr Field ribbon_subdivisions{
    .name = "subdivisions",
    .min = 1,
    .max = limits::subdivisions,
    .help = "Above 1, the strip is a smooth spline through its points, with so many pieces from "
            "each to the next.",
    .group = "Tiles and smoothness"};
inline constexpr std::array<std::string_view, 2> texture_anchors{"head", "ground"};
inline constexpr Field ribbon_anchor{
    .name = "anchor",
    .words = texture_anchors,
    .help = "With `ground`, the tiles stay where they were laid down, as a tyre's track does.",
    .group = "Tiles and smoothness",
    .when = &when::tiled_strip};
inline constexpr Field ribbon_run_out{
    .name = "run_out",
    .help = "A trail outlasts its particle, until its tail has caught up. The particle dies at its "
            "time, but counts as live until then.",
    .when = &when::trail};

inline constexpr std::array<std::string_view, 11> blend_factors{"zero",
                                                                "one",
                                                                "source_color",
                                                                "one_minus_source_color",
                                                                "source_alpha",
                                                                "one_minus_source_alpha",
                                                                "destination_alpha",
                                                                "one_minus_destination_alpha",
                                                                "destination_color",
                                                                "one_minus_destination_color",
                                                                "source_alpha_saturate"};
inline constexpr Field blend_source{.name = "source",
                                    .required = true,
                                    .words = blend_factors,
                                    .help = "The weight of the particle."};
inline constexpr Field blend_destination{
    .name = "destination",
    .required = true,
    .words = std::span(blend_factors).first<blend_factors.size() - 1>(),
    .help = "The weight of the framebuffer."};
inline constexpr Field blend_premultiply{
    .name = "premultiply",
    .help = "Multiplies the particle's colour by its alpha first, as the named blends do."};

} // namespace motes::detail::fields
