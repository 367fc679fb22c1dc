#include "files/import/godot/godot.hpp"

#include "core/effect/suggest.hpp"
#include "files/import/convert/names.hpp"
#include "files/import/convert/values.hpp"
#include "files/import/godot/parts.hpp"
#include "files/import/text.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <deque>

namespace motes::detail {
namespace godot {
namespace {

using Systems = std::deque<System>;

/// Each may become two emitters.
constexpr std::size_t most_systems = limits::emitters / 2;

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

/// Those of the dimensions that most have.
Systems systems_in(const Scene& scene, Reader& reader) {
    std::vector<Node*> nodes;
    std::ranges::copy_if(scene.nodes(), std::back_inserter(nodes),
                         [](const Node* node) { return is_particle_node(node->object.type); });
    const auto is_2d_node = [](const Node* node) { return node->object.type.ends_with("2D"); };
    const bool is_2d =
        static_cast<std::size_t>(2 * std::ranges::count_if(nodes, is_2d_node)) > nodes.size();
    std::map<std::string_view, int> uses;
    for (const Node* node : nodes) ++uses[node->object.name];
    UniqueNames names;
    Systems systems;
    for (Node* node : nodes) {
        const Object& object = node->object;
        if (is_2d_node(node) != is_2d) {
            reader.file().report(object.place(), object.name, Topic::emission,
                                 "it is left out: an effect is all 2D or all 3D");
        } else if (systems.size() == most_systems) {
            reader.file().report(
                object.place(), object.name, Topic::emission,
                fmt::format(
                    "it and those after it are past the limit of {} systems, and are left out",
                    most_systems));
            break;
        } else {
            // A name that many have says less than their parents' do.
            const bool is_shared = uses[object.name] > 1 && node->parent != nullptr;
            systems.emplace_back(
                *node, names.take(is_shared ? node->parent->object.name + " " + object.name
                                            : object.name));
        }
    }
    return systems;
}

System* sub_emitter_of(System& parent, Systems& systems) {
    const int mode = parent.process().choice("sub_emitter_mode");
    const std::string path = parent.object.text("sub_emitter");
    if (mode <= 0 || mode > 4 || path.empty()) return nullptr;
    const Node* node = parent.node.find(path);
    const auto child =
        std::ranges::find(systems, node, [](const System& each) { return &each.node; });
    if (child != systems.end() && &*child != &parent && child->on_gpu) return &*child;
    parent.report(parent.object.place("sub_emitter"), Topic::emission,
                  "its sub-emitter is not in the scene");
    return nullptr;
}

void link(System& parent, System& child) {
    constexpr std::array events{Trigger::flight, Trigger::death, Trigger::hit, Trigger::birth};
    constexpr std::array counts{"sub_emitter_frequency", "sub_emitter_amount_at_end",
                                "sub_emitter_amount_at_collision", "sub_emitter_amount_at_start"};
    const Object& from = parent.process();
    const auto mode = static_cast<std::size_t>(from.choice("sub_emitter_mode") - 1);
    Rule rule{events.at(mode), child.emitter.name};
    const bool in_flight = rule.event == Trigger::flight;
    (in_flight ? rule.rate : rule.count) =
        tidy(std::max(from.number(counts.at(mode), in_flight ? 4 : 1), 0.0));
    if (from.flag("sub_emitter_keep_velocity")) {
        rule.inherit_velocity = 1;
        Start& start = child.emitter.start;
        const Start still;
        std::tie(start.direction, start.spread, start.vertical_spread, start.speed,
                 start.velocity) = std::tie(still.direction, still.spread, still.vertical_spread,
                                            still.speed, still.velocity);
    }
    if (rule.event != Trigger::hit || has_module(parent.emitter, "collide"))
        parent.emitter.on.push_back(std::move(rule));
}

void run_over(Value& value, const std::string& time) {
    if (value.form == Value::Form::curve && value.text.empty()) value.text = time;
    for (Value& part : value.parts) run_over(part, time);
}

/// Up to 3.2, a particle that dies early gets through only a part of its curves.
void time_curves_by_cycle(System& system) {
    Emitter& emitter = system.emitter;
    if (system.is_from(3, 3) || emitter.start.life.form == Value::Form::number) return;
    const std::string time = "age / " + term(system.lifetime);
    auto& [size, color, alpha, spin, rotation] = emitter.over_life;
    for (Value* value : {&size, &color, &alpha, &spin, &rotation, &emitter.draw.width,
                         &emitter.draw.height, &emitter.draw.depth})
        run_over(*value, time);
    for (Module& module : emitter.update) {
        for (NamedValue& setting : module.settings) run_over(setting.value, time);
    }
}

void report_rest(const System& system) {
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

/// One line for the nodes that show or do something that an effect cannot.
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

Effect convert_scene(const Scene& scene, Systems& systems, Reader& reader) {
    std::vector<Node*> attractors;
    std::ranges::copy_if(scene.nodes(), std::back_inserter(attractors), [](const Node* node) {
        return node->object.type.starts_with("GPUParticlesAttractor") && is_shown(*node);
    });
    std::vector<System*> children;
    for (System& system : systems) {
        if (System* child = children.emplace_back(sub_emitter_of(system, systems)))
            child->become_sub_emitter();
    }
    // If all are hidden, a script shows them.
    const bool has_shown =
        std::ranges::any_of(systems, [](const System& each) { return is_shown(each.node); });
    for (System& system : systems) {
        system.emitter.enabled = system.is_processed && (!has_shown || is_shown(system.node));
        convert_emission(system);
        convert_shape(system);
        convert_launch(system);
        convert_forces(system);
        convert_interaction(system, attractors);
        convert_looks(system);
        time_curves_by_cycle(system);
        report_rest(system);
    }
    for (std::size_t i = 0; i < systems.size(); ++i) {
        if (children[i] != nullptr) link(systems[i], *children[i]);
    }
    Effect effect{.dimensions = systems.front().is_2d ? 2U : 3U};
    UniqueNames names;
    for (const System& system : systems) (void)names.take(system.emitter.name);
    for (const System& system : systems) {
        effect.emitters.push_back(system.emitter);
        if (std::optional<Emitter> more = replacements_of(system)) {
            more->name = names.take(more->name);
            effect.emitters.push_back(*std::move(more));
        }
    }
    const auto collides = [](const Emitter& each) { return has_module(each, "collide"); };
    if (std::ranges::any_of(effect.emitters, collides))
        effect.colliders = colliders_of(scene, effect.dimensions == 2, reader);
    report_other_nodes(scene, reader);
    return effect;
}

} // namespace
} // namespace godot

bool is_godot(std::string_view bytes) {
    return godot::is_text_resource(bytes) || godot::is_binary_resource(bytes);
}

bool is_godot_effect(const SourceFile& file) {
    if (!contains_any(file.bytes, {"PackedScene", "[gd_scene"})) return false;
    if (!contains_any(file.bytes, {"Particles", "instance="})) return false;
    const Result<godot::Document> document =
        godot::parse_document(file.bytes, file.path_in_project, {});
    if (!document) return contains(file.bytes, "Particles");
    SourceFile copy = file;
    godot::Reader reader(copy);
    return godot::is_effect_scene(*document, reader);
}

Result<Effect> convert_godot(SourceFile& file) {
    const Result<godot::Document> document =
        godot::parse_document(file.bytes, file.path_in_project, to_utf8(file.path));
    if (!document) return document.error();
    godot::Reader reader(file);
    const godot::Scene scene(*document, reader);
    godot::apply_animations(scene, reader);
    godot::Systems systems = godot::systems_in(scene, reader);
    Effect effect = systems.empty() ? Effect{} : godot::convert_scene(scene, systems, reader);
    if (const std::optional<Error>& error = reader.error()) return *error;
    if (!systems.empty()) return effect;
    return document->at(document->blocks.front().place,
                        file.warnings.empty()
                            ? "the scene has no particle node"
                            : "the scene has no particle node; " + file.warnings[0].message);
}

} // namespace motes::detail
