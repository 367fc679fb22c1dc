#include "files/import/godot/godot.hpp"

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

/// Each may become two emitters.
constexpr std::size_t most_systems = limits::emitters / 2;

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
        report_unsupported(system);
    }
    for (std::size_t i = 0; i < systems.size(); ++i) {
        if (children[i] != nullptr) link_sub_emitter(systems[i], *children[i]);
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
