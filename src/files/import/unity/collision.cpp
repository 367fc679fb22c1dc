#include "files/import/convert/values.hpp"
#include "files/import/unity/parts.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace motes::detail::unity {
namespace {

/// The references of a list, or of the six numbered members that it replaced.
std::vector<Node> listed_references(const Node& module, std::string_view list,
                                    std::string_view old_name) {
    const std::span<const Node> listed = module[list].items(limits::colliders);
    std::vector<Node> all(listed.begin(), listed.end());
    for (int i = 0; i < 6; ++i) all.push_back(module[fmt::format("{}{}", old_name, i)]);
    std::erase_if(all, [](const Node& each) { return each.reference().is_null(); });
    return all;
}

void add_planes(System& system, const Node& module) {
    for (const Node& reference : listed_references(module, "m_Planes", "plane")) {
        const Node& transform = system.hierarchy.settings_of(reference.reference());
        if (!transform) {
            system.report(reference, Topic::motion,
                          "a collision plane is not in the prefab, and is left out");
            continue;
        }
        const Placement placement = system.hierarchy.placement_of(transform);
        Collider plane;
        put(plane.settings, "point", (placement.pose.origin * system.unit()).to_value(), {0, 0, 0});
        put(plane.settings, "normal", placement.turn.axes[1].to_value(), {0, 1, 0});
        if (std::ranges::count(system.planes, plane) == 0)
            system.planes.push_back(std::move(plane));
    }
}

void set_response(System& system, const Node& module, std::vector<NamedValue>& settings) {
    const CurveRange loss =
        read_curve(module["m_EnergyLossOnCollision"].or_else(module["energyLossOnCollision"]));
    if (loss.least() >= 1) return put(settings, "response", "kill");
    const CurveRange bounce = read_curve(module["m_Bounce"].or_else(module["bounce"]), 1);
    if (bounce.most() > 1.001)
        system.report(module["m_Bounce"], Topic::motion, "a bounce above 1 is played as 1");
    put(settings, "bounce", bounce.within(0, 1).to_value(), 0.5F);
    put(settings, "damping",
        read_curve(module["m_Dampen"].or_else(module["dampen"])).within(0, 1).to_value(), 0);
    put(settings, "life_loss", loss.within(0, 1).to_value(), 0);
    put(settings, "min_speed", tidy(std::max(module["minKillSpeed"].number(), 0.0)), 0);
    put(settings, "max_speed", tidy(std::max(module["maxKillSpeed"].number(10000), 1e-5)), 10000);
}

void report_triggers(const System& system) {
    const Node& module = system.module("TriggerModule");
    const bool acts = std::ranges::any_of(std::array{"inside", "outside", "enter", "exit"},
                                          [&](const char* event) { return module[event].flag(); });
    if (acts && !listed_references(module, "primitives", "collisionShape").empty())
        system.report(module, Topic::motion,
                      "triggers are not supported; a 'kill' module can end particles in a region");
}

} // namespace

void set_collision(System& system) {
    report_triggers(system);
    const Node& module = system.module("CollisionModule");
    if (!module) return;
    const bool meets_world = module["type"].flag();
    if (!meets_world) add_planes(system, module);
    if (!meets_world && system.planes.empty()) return;
    Module collide{"collide"};
    set_response(system, module, collide.settings);
    const Value radius =
        module["particleRadius"]
            ? Value(tidy(std::abs(module["particleRadius"].number())))
            : scaled(system.size_now(), std::abs(module["radiusScale"].number(1)) / 2);
    put(collide.settings, "radius", radius, 0);
    constexpr std::int64_t our_layers = 1 << 24;
    const std::int64_t layers =
        meets_world ? std::abs(module["collidesWith"]["m_Bits"].whole(our_layers - 1) % our_layers)
                    : 0;
    put(collide.settings, "layers", layers, our_layers - 1);
    system.emitter.update.push_back(std::move(collide));
    if (module["colliderForce"].number() != 0)
        system.report(module["colliderForce"], Topic::other,
                      "particles do not push what they hit; the game can, with \"report\": true");
}

} // namespace motes::detail::unity
