#include "core/effect/suggest.hpp"
#include "files/import/godot/parts.hpp"
#include "files/import/text.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

namespace motes::detail::godot {
namespace {

/// What does nothing to the particles or their picture, or is read only where it does something.
constexpr auto ignored_in_nodes = std::to_array<std::string_view>({"visibility_",
                                                                   "fract_delta",
                                                                   "fixed_fps",
                                                                   "interpolate",
                                                                   "cast_shadow",
                                                                   "gi_",
                                                                   "use_in_baked_light",
                                                                   "extra_cull_margin",
                                                                   "layers",
                                                                   "light_mask",
                                                                   "lod_",
                                                                   "process_",
                                                                   "pause_mode",
                                                                   "physics_interpolation",
                                                                   "unique_name_in_owner",
                                                                   "collision_base_size",
                                                                   "trail_",
                                                                   "sub_emitter",
                                                                   "seed",
                                                                   "use_fixed_seed",
                                                                   "transform_align_",
                                                                   "draw_passes",
                                                                   "texture_repeat",
                                                                   "z_",
                                                                   "y_sort",
                                                                   "ignore_occlusion",
                                                                   "rotation_"});
constexpr auto ignored_in_settings = std::to_array<std::string_view>(
    {"emission_", "scale", "anim_", "collision_", "sub_emitter_", "turbulence_", "velocity_pivot",
     "flag_", "particle_flag_align_y", "particle_flag_rotate_y", "inherit_velocity", "trail_",
     "split_scale", "initial_velocity", "render_priority"});

} // namespace

void report_unsupported(const System& system) {
    const Object& object = system.object;
    const double fps = object.number("fixed_fps");
    if (fps > 0 && fps < 24 && !(system.is_4 && system.on_gpu && object.flag("interpolate", true)))
        system.report(object.place("fixed_fps"), Topic::looks,
                      "it moves smoothly, and not at its 'fixed_fps'");
    if (system.process().number("trail_divisor", 1) > 1)
        system.report(system.process().place("trail_divisor"), Topic::motion,
                      "the particles of a trail each go their own way");
    for (const auto& [path, track] : system.node.animated) {
        const auto is_like_first = [&keys = track.keys](const auto& key) {
            return key.parts == keys[0].parts;
        };
        if (track.is_read) continue;
        const Property* saved = object.find(path);
        if (saved != nullptr && track.keys[0].parts == std::vector{saved->value->number} &&
            std::ranges::all_of(track.keys, is_like_first))
            continue;
        const bool is_of_looks = contains_any(path, {"color", "scale_"}) ||
                                 path.starts_with("material") || path.starts_with("draw_pass");
        system.report(track.place, is_of_looks ? Topic::looks : Topic::motion,
                      fmt::format("the animation of {} is not supported", quote(path)));
    }
    std::vector<std::string_view> ignored(ignored_in_nodes.begin(), ignored_in_nodes.end());
    if (!system.on_gpu)
        ignored.insert(ignored.end(), ignored_in_settings.begin(), ignored_in_settings.end());
    system.report_unread(object, Topic::other, ignored);
    if (system.on_gpu) system.report_unread(system.process(), Topic::motion, ignored_in_settings);
}

void report_other_nodes(const Scene& scene, Reader& reader) {

    std::map<std::string, std::size_t> counts;
    for (const Node* node : scene.nodes()) {
        const std::string& type = node->object.type;
        const bool is_seen =
            contains_any(type, {"Sprite", "Mesh", "Light2D", "Light3D", "OmniLight", "SpotLight",
                                "Decal", "CSG", "Line2D", "Polygon2D", "Label", "Rect", "Fog",
                                "model", "Audio", "TileMap", "AnimationTree"});
        if (is_seen && !type.starts_with("Collision") && counts.size() < 16)
            ++counts[type.substr(0, 40)];
        if (node->object.has("script")) ++counts["script"];
    }

    const Object& root = scene.nodes().front()->object;
    if (!counts.empty())
        reader.file().report(root.place(), root.name, Topic::other,
                             "what is no particle system is left out: " + list_of_counts(counts));
}

} // namespace motes::detail::godot
