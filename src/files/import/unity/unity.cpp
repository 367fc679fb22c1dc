#include "files/import/unity/unity.hpp"

#include "files/import/convert/names.hpp"
#include "files/import/convert/values.hpp"
#include "files/import/text.hpp"
#include "files/import/unity/parts.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace motes::detail {
namespace unity {
namespace {

constexpr std::string_view vfx_graph_message =
    "Unity compiles a VFX Graph to compute shaders, and it cannot be converted, in any form; only "
    "a ParticleSystem can";

bool is_vfx_graph(std::string_view bytes) {
    return contains(bytes, "VisualEffectResource");
}

Error no_systems(const SourceFile& file, const Prefab& prefab) {
    if (prefab.others.contains("VisualEffect"))
        return file.error({}, fmt::format("this prefab plays a VFX Graph. {}", vfx_graph_message));
    if (prefab.others.contains("ParticleAnimator") || prefab.others.contains("ParticleRenderer"))
        return file.error({}, "this prefab has only the legacy particle components; convert them "
                              "to a ParticleSystem in Unity 2018.2 or earlier");
    const std::string cause = file.warnings.empty() ? "" : "; " + file.warnings.front().message;
    return file.error({}, "this Unity file has no ParticleSystem" + cause);
}

/// In the order in which they are drawn.
std::vector<System> find_systems(Assets& assets, const Prefab& prefab, const Hierarchy& hierarchy) {
    using Rank = std::tuple<std::int64_t, std::int64_t, double, std::size_t, std::size_t>;
    std::multimap<Rank, System> ranked;
    for (const auto& [id, object] : prefab.objects) {
        if (object.type != class_id::particle_system) continue;
        System system(assets, hierarchy, id, object.settings);
        if (!system.placement.exists) continue;
        if (!system.initial)
            throw Refusal{system.data.error(
                "the ParticleSystem has no InitialModule; the file may be cut short")};
        if (ranked.size() == limits::emitters)
            throw Refusal{system.data.error(fmt::format("there are more particle systems than the "
                                                        "limit of {}; make a prefab of each effect",
                                                        limits::emitters))};
        const Node& renderer = system.renderer;
        ranked.emplace(Rank{renderer["m_SortingLayer"].whole(), renderer["m_SortingOrder"].whole(),
                            -renderer["m_SortingFudge"].number(), system.placement.depth,
                            object.order},
                       std::move(system));
    }
    std::vector<System> systems;
    systems.reserve(ranked.size());
    UniqueNames names;
    for (auto& [rank, system] : ranked) {
        system.emitter.name = names.take(hierarchy.name_of(system.data));
        systems.push_back(std::move(system));
    }
    return systems;
}

void mark_children(std::vector<System>& systems) {
    for (const System& parent : systems) {
        for (const SubEmitter& link : read_sub_emitters(parent)) {
            if (const auto child = std::ranges::find(systems, link.child, &System::id);
                child != systems.end())
                child->is_child = true;
        }
    }
}

/// What is switched off stays so, unless nothing would be seen: then a script switches it on.
void switch_on(std::vector<System>& systems) {
    const auto is_on = [](const System& it) {
        return it.placement.is_active && it.module("EmissionModule") &&
               it.renderer["m_Enabled"].flag(true);
    };
    const bool is_all_off = std::ranges::none_of(systems, is_on);
    for (System& system : systems) {
        system.forces_on = is_all_off;
        system.emitter.enabled = is_all_off || system.placement.is_active;
        if (is_all_off) {
            system.report({}, Topic::other,
                          "its object, emission or renderer is switched off; it is played as if a "
                          "script had switched it on");
        } else if (!system.placement.is_active) {
            system.report({}, Topic::other, "its object is inactive, so it has \"enabled\": false");
        }
    }
    if (std::ranges::all_of(
            systems, [](const System& it) { return it.is_child || read_emission(it).is_none(); }))
        systems.front().report(
            {}, Topic::other,
            "nothing emits by itself; the game is to add the particles, as a script does in Unity");
}

/// Many effects hang under a system that is only there to start the others.
bool is_empty_parent(const System& system) {
    const std::span<const Node> materials = system.renderer["m_Materials"].items();
    const bool is_unseen =
        !system.renderer["m_Enabled"].flag(true) || render_mode_of(system) == RenderMode::none ||
        std::ranges::all_of(materials, [](const Node& it) { return it.reference().is_null(); });
    const bool has_more = system.module("TrailModule") || system.module("LightsModule") ||
                          !read_sub_emitters(system).empty();
    return is_unseen && !has_more && !system.is_child && read_emission(system).is_none();
}

std::vector<System> without_empty_parents(std::vector<System> all) {
    std::vector<System> kept;
    for (System& system : all) {
        if (is_empty_parent(system)) {
            system.report({}, Topic::other, "it neither emits nor draws, and is left out");
        } else {
            kept.push_back(std::move(system));
        }
    }
    return kept;
}

void convert_system(System& system) {
    set_emission(system);
    set_shape(system);
    set_drawing(system);
    set_motion(system);
    set_collision(system);
    if (!system.keeps_cycle()) return;
    system.emitter.duration = tidy(system.duration);
    system.emitter.loop = system.loops && !system.is_child;
    if (system.is_child)
        system.report(system.initial, Topic::emission,
                      "as a sub-emitter, its start values keep the beginnings of their curves");
}

/// An effect's colliders act on all its emitters that collide.
std::vector<Collider> join_planes(const std::vector<System>& systems) {
    std::vector<Collider> all;
    for (const System& system : systems) {
        for (const Collider& plane : system.planes) {
            if (std::ranges::count(all, plane) == 0 && all.size() <= limits::colliders)
                all.push_back(plane);
        }
    }
    for (const System& system : systems) {
        if (has_module(system.emitter, "collide") && system.planes.size() != all.size())
            system.report(system.module("CollisionModule"), Topic::motion,
                          "it also hits the planes of the other systems");
    }
    return all;
}

void report_other_components(SourceFile& file, const Prefab& prefab,
                             const std::vector<System>& systems) {
    std::map<std::string, std::size_t> others = prefab.others;
    for (const auto& [id, object] : prefab.objects) {
        const bool is_seen = object.type == class_id::mesh_renderer ||
                             object.type == class_id::skinned_mesh_renderer ||
                             object.type == class_id::sprite_renderer ||
                             object.type == class_id::light;
        if (is_seen) ++others[object.settings.key];
    }
    if (auto scripts = others.extract("MonoBehaviour")) others["script"] = scripts.mapped();
    if (!others.empty())
        file.warn({}, "only particle systems are imported, and not its other components: " +
                          list_of_counts(others).substr(0, 1000));
    if (!others.contains("ParticleSystemForceField") && !others.contains("WindZone")) return;
    for (const System& system : systems) {
        if (const Node& module = system.module("ExternalForcesModule"))
            system.report(module, Topic::motion,
                          "it feels the game's wind and force fields, and not those of the prefab");
    }
}

Result<Effect> convert_prefab(SourceFile& file) {
    Assets assets(file);
    const Prefab prefab = read_prefab(assets);
    const Hierarchy hierarchy(prefab);
    std::vector<System> systems = find_systems(assets, prefab, hierarchy);
    if (systems.empty()) return no_systems(file, prefab);
    mark_children(systems);
    switch_on(systems);
    if (!std::ranges::all_of(systems, is_empty_parent))
        systems = without_empty_parents(std::move(systems));
    for (System& system : systems) {
        set_placement(system);
        convert_system(system);
    }
    for (System& system : systems) set_sub_emitters(system, systems);
    report_other_components(file, prefab, systems);
    Effect effect{.colliders = join_planes(systems)};
    for (System& system : systems) effect.emitters.push_back(std::move(system.emitter));
    return effect;
}

} // namespace
} // namespace unity

bool is_unity(std::string_view bytes) {
    return unity::is_text_asset(bytes) || unity::is_binary_asset(bytes);
}

bool is_unity_effect(const SourceFile& file) {
    const std::string path = to_utf8(file.path);
    if (unity::has_extension(path, ".vfx")) return true;
    return unity::has_extension(path, ".prefab") &&
           unity::holds_particles(*file.project, file.bytes);
}

Result<Effect> convert_unity(SourceFile& file) {
    if (unity::is_vfx_graph(file.bytes))
        return file.error({}, fmt::format("this is a VFX Graph. {}", unity::vfx_graph_message));
    if (file.bytes.starts_with("UnityFS"))
        return file.error({}, "this is a built Unity asset bundle, which cannot be saved as text; "
                              "import the prefab that it was built from");
    if (unity::is_binary_asset(file.bytes)) return file.error({}, unity::binary_asset_message());
    try {
        return unity::convert_prefab(file);
    } catch (unity::Refusal& refusal) {
        if (refusal.error.file.empty()) refusal.error.file = to_utf8(file.path);
        return refusal.error;
    }
}

} // namespace motes::detail
