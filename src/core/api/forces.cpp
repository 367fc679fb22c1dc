#include "core/api/state.hpp"
#include "core/world/variants.hpp"

#include <algorithm>

// The calls for the wind and the force fields of the whole world.
namespace motes {
namespace {

using detail::ExternalForces;
using detail::InstanceState;

/// The variants for forces keep their emitters' layouts, so only compiling them takes memory.
bool replace_forces(auto& state, const ExternalForces& forces) {
    ExternalForces& present = state.simulation.context().forces;
    if (state.busy || !forces.is_valid()) return false;
    const bool needs_other_variants = (forces.wind == Vec3{}) != (present.wind == Vec3{}) ||
                                      forces.field_room() != present.field_room();
    if (needs_other_variants) {
        state.instances.for_each([&](InstanceState& it) { detail::prepare_variants(it, forces); });
        state.instances.for_each([&](InstanceState& instance) {
            if (detail::has_its_variants(instance, forces)) return;
            state.accelerator->reset_placement(instance);
            static_cast<void>(detail::use_variants(instance, forces, state.simulation.pool()));
        });
    }
    present = forces;
    return true;
}

} // namespace

bool World::set_wind(Vec3 velocity) {
    const auto call = state_->enter();
    ExternalForces forces = state_->simulation.context().forces;
    forces.wind = state_->conventions.in(velocity);
    return replace_forces(*state_, forces);
}

Vec3 World::wind() const {
    return state_->conventions.out(state_->simulation.context().forces.wind);
}

bool World::set_force_fields(std::span<const ForceField> fields) {
    const auto call = state_->enter();
    if (fields.size() > limits::force_fields) return false;
    const detail::Mapping& in = state_->conventions.in;
    ExternalForces forces{state_->simulation.context().forces.wind,
                          static_cast<std::uint32_t>(fields.size())};
    const Vec3 up = state_->conventions.out.direction({0, 1, 0});
    std::ranges::transform(fields, forces.all_fields.begin(), [&](const ForceField& field) {
        const Vec3 axis = field.axis == Vec3{} ? up : field.axis;
        return ForceField{in(field.position),      in.length(field.radius),
                          field.falloff,           in.length(field.attraction),
                          in.length(field.vortex), in.axis(axis),
                          in(field.acceleration),  field.drag};
    });
    return replace_forces(*state_, forces);
}

} // namespace motes
