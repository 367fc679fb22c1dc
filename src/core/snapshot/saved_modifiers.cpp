#include "core/snapshot/saved_modifiers.hpp"

#include "core/world/host_mesh.hpp"
#include "core/world/variants.hpp"

namespace motes::detail {
namespace {

void transfer_modifiers(auto& io, auto& it) {
    io(it.tint.r, it.tint.g, it.tint.b, it.tint.a, it.opacity, it.mirror, it.axis_scale,
       it.scale_forces);
}

void transfer_field(auto& io, auto& it) {
    io(it.position, it.radius, it.falloff, it.attraction, it.vortex, it.axis, it.acceleration,
       it.drag);
}

} // namespace

void write_modifiers(ByteWriter& out, const Motion& motion) {
    const bool is_modified = motion.modifiers != Modifiers{};
    out(is_modified, motion.has_been_mirrored, motion.mesh != nullptr);
    if (is_modified) transfer_modifiers(out, motion.modifiers);
    if (motion.mesh) out(motion.mesh->positions, motion.mesh->indices);
}

void read_modifiers(ByteReader& in, Motion& motion) {
    if (in.version() < 2) return;
    bool is_modified = false;
    bool has_mesh = false;
    in(is_modified, motion.has_been_mirrored, has_mesh);
    if (is_modified) transfer_modifiers(in, motion.modifiers);
    in.require(is_valid(motion.modifiers) && (motion.has_been_mirrored || !motion.modifiers.mirror),
               "an instance's modifiers are out of range");
    if (!has_mesh) return;
    auto mesh = std::allocate_shared<HostMesh>(HeapAllocator<HostMesh>());
    in(mesh->positions, mesh->indices);
    if (!in.require(HostMesh::is_usable(mesh->positions, mesh->indices),
                    "an instance's mesh is not whole"))
        return;
    mesh->measure();
    motion.mesh = std::move(mesh);
}

void write_forces(ByteWriter& out, const ExternalForces& forces) {
    out(forces.wind, forces.field_count);
    for (const ForceField& field : forces.fields()) transfer_field(out, field);
}

void read_forces(ByteReader& in, ExternalForces& forces) {
    forces.wind = {};
    forces.field_count = 0;
    if (in.version() < 2) return;
    in(forces.wind, forces.field_count);
    for (std::size_t i = 0; i < forces.field_count && i < forces.all_fields.size(); ++i)
        transfer_field(in, forces.all_fields[i]);
    if (!in.require(forces.is_valid(), "the world's forces are out of range"))
        forces.field_count = 0;
}

} // namespace motes::detail
