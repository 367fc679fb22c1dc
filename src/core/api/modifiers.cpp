#include "core/api/state.hpp"
#include "core/world/host_mesh.hpp"
#include "core/world/variants.hpp"

#include <algorithm>

// The calls by which the host modifies any instance.
namespace motes {
namespace {

using detail::InstanceState;

/// Makes a change in the instance's `Motion`, and gives it the variants that it then needs. If
/// either cannot be done, the instance is as it was.
bool change_motion(auto& state, InstanceState& instance, auto change) {
    detail::Motion& motion = *instance.motion;
    const detail::ExternalForces& forces = state.simulation.context().forces;
    bool is_done = false;
    const detail::Finally undo(
        [&, before = std::tuple(motion.modifiers, motion.has_been_mirrored, motion.mesh)] {
            if (!is_done)
                std::tie(motion.modifiers, motion.has_been_mirrored, motion.mesh) = before;
        });
    change(motion);
    if (detail::has_its_variants(instance, forces)) return is_done = true;
    detail::prepare_variants(instance, forces);
    state.accelerator->reset_placement(instance);
    return is_done = detail::use_variants(instance, forces, state.simulation.pool());
}

template <class Member>
bool set_one(World& world, Instance instance, Member Modifiers::* member, const Member& value) {
    std::optional<Modifiers> all = world.modifiers(instance);
    if (all) *all.*member = value;
    return all && world.set_modifiers(instance, *all);
}

void copy_mesh(const EmissionMesh& given, const detail::Mapping& in, detail::HostMesh& mesh) {
    mesh.positions.resize(given.positions.size());
    std::ranges::transform(given.positions, mesh.positions.begin(), in);
    mesh.indices.assign(given.indices.begin(), given.indices.end());
    for (std::size_t i = 0; in.mirrors() && i < mesh.indices.size(); i += 3)
        std::swap(mesh.indices[i + 1], mesh.indices[i + 2]);
    mesh.measure();
}

} // namespace

bool World::State::modify(InstanceState& instance, Modifiers modifiers) {
    if (!detail::is_valid(modifiers)) return false;
    modifiers.axis_scale = conventions.in.per_axis(modifiers.axis_scale);
    const Modifiers& old = instance.motion->modifiers;
    if (modifiers == old) return true;
    // Its own colliders are placed again.
    if (modifiers.mirror != old.mirror || modifiers.axis_scale != old.axis_scale)
        instance.is_settled = false;
    return change_motion(*this, instance, [&](detail::Motion& motion) {
        motion.modifiers = modifiers;
        motion.has_been_mirrored = motion.has_been_mirrored || modifiers.mirror;
    });
}

bool World::set_modifiers(Instance instance, const Modifiers& modifiers) {
    const auto call = state_->enter();
    InstanceState* found = state_->find(instance);
    return found != nullptr && state_->modify(*found, modifiers);
}

std::optional<Modifiers> World::modifiers(Instance instance) const {
    const InstanceState* found = state_->find(instance);
    if (found == nullptr) return std::nullopt;
    Modifiers modifiers = found->motion->modifiers;
    modifiers.axis_scale = state_->conventions.out.per_axis(modifiers.axis_scale);
    return modifiers;
}

bool World::set_tint(Instance instance, Color tint) {
    return set_one(*this, instance, &Modifiers::tint, tint);
}

bool World::set_opacity(Instance instance, float opacity) {
    return set_one(*this, instance, &Modifiers::opacity, opacity);
}

bool World::set_mirror(Instance instance, bool mirror) {
    return set_one(*this, instance, &Modifiers::mirror, mirror);
}

bool World::set_axis_scale(Instance instance, Vec3 scale) {
    return set_one(*this, instance, &Modifiers::axis_scale, scale);
}

bool World::set_emission_mesh(Instance instance, const EmissionMesh& mesh) {
    const auto call = state_->enter();
    InstanceState* found = state_->find(instance);
    if (found == nullptr) return false;
    if (mesh.indices.empty())
        return change_motion(*state_, *found, [](detail::Motion& motion) { motion.mesh.reset(); });
    if (!detail::HostMesh::is_usable(mesh.positions, mesh.indices)) return false;

    // All memory is taken before anything changes.
    std::shared_ptr<detail::HostMesh> own = found->motion->mesh;
    if (!own)
        own = std::allocate_shared<detail::HostMesh>(detail::HeapAllocator<detail::HostMesh>());
    own->positions.reserve(mesh.positions.size());
    own->indices.reserve(mesh.indices.size());
    own->area_up_to.reserve(mesh.indices.size() / 3);
    if (!change_motion(*state_, *found, [&](detail::Motion& motion) { motion.mesh = own; }))
        return false;
    copy_mesh(mesh, state_->conventions.in, *own);
    return true;
}

} // namespace motes
