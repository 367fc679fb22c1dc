#include "core/world/variants.hpp"

#include "core/world/host_mesh.hpp"

#include <algorithm>
#include <array>

namespace motes::detail {
namespace {

/// Gets the blocks that the emitter's particles would need in another layout, if they need any.
bool reserve_for(const EmitterState& emitter, const BlockLayout& layout, ParticleList& list,
                 BlockPool& pool) {
    list = ParticleList(layout.block_columns);
    return layout.stored == emitter.particles->layout.stored ||
           list.reserve(emitter.list.size(), pool);
}

/// What was not stored gets its old constant.
void move_to_variant(EmitterState& emitter, const ParticleProgram& variant, ParticleList& list,
                     BlockPool& pool) {
    const BlockLayout& from = std::exchange(emitter.particles, &variant)->layout;
    const BlockLayout& to = variant.layout;
    if (from.stored == to.stored) return;
    const ParticleRows rows = list.append(emitter.list.size());
    for (std::size_t column = 0; column < to.columns; ++column) {
        const auto [old_column, constant] = from.slots[to.stored[column]];
        for (std::size_t i = 0; i < rows.count; ++i)
            rows[i][column] = old_column ? emitter.list[i][*old_column] : constant;
    }
    emitter.list.clear(pool);
    emitter.list = list;
}

} // namespace

bool is_valid(const Modifiers& modifiers) {
    const auto is_within = [](std::initializer_list<float> parts, float least, float most) {
        return std::ranges::all_of(parts,
                                   [=](float part) { return part >= least && part <= most; });
    };
    const auto [r, g, b, a] = modifiers.tint;
    const auto [x, y, z] = modifiers.axis_scale;
    return is_within({r, g, b, a}, 0, std::numeric_limits<float>::max()) &&
           is_within({modifiers.opacity}, 0, 1) && is_within({x, y, z}, 0.001F, 1000);
}

std::uint64_t hash_modifiers(std::uint64_t hash, const InstanceState& instance) {
    const auto add = [&](auto... parts) {
        ((hash = combine(hash, std::bit_cast<std::uint32_t>(parts))), ...);
    };
    if (const Modifiers& it = instance.motion->modifiers; it != Modifiers{}) {
        add(it.tint.r, it.tint.g, it.tint.b, it.tint.a, it.opacity, it.axis_scale.x,
            it.axis_scale.y, it.axis_scale.z, int{it.mirror}, int{it.scale_forces});
    }
    if (const HostMesh* mesh = instance.motion->mesh.get()) {
        for (const Vec3 p : mesh->positions) add(p.x, p.y, p.z);
        for (const std::uint32_t index : mesh->indices) add(index);
    }
    return hash;
}

Features features_of(const InstanceState& instance, const EmitterState& emitter,
                     const ExternalForces& forces) {
    const Motion& motion = *instance.motion;
    const Modifiers& modifiers = motion.modifiers;
    const bool takes_forces = emitter.program->takes_external_forces;
    return {.open = emitter.is_open(),
            .tinted = modifiers.tint != Color{} || modifiers.opacity != 1,
            .mirrored = motion.has_been_mirrored,
            .stretched = modifiers.axis_scale != Vec3{1, 1, 1},
            .scales_forces = modifiers.scale_forces,
            .host_mesh = motion.mesh && emitter.program->takes_host_mesh,
            .wind = takes_forces && forces.wind != Vec3{},
            .force_fields = takes_forces ? forces.field_room() : std::uint8_t{0}};
}

const ParticleProgram& variant_for(const InstanceState& instance, const EmitterState& emitter,
                                   const ExternalForces& forces, bool is_open) {
    Features features = features_of(instance, emitter, forces);
    features.open = is_open;
    return emitter.program->variant(features);
}

bool has_its_variants(const InstanceState& instance, const ExternalForces& forces) {
    return std::ranges::all_of(instance.emitters, [&](const EmitterState& emitter) {
        return emitter.particles->features == features_of(instance, emitter, forces);
    });
}

void prepare_variants(const InstanceState& instance, const ExternalForces& forces) {
    for (const EmitterState& emitter : instance.emitters)
        static_cast<void>(variant_for(instance, emitter, forces, emitter.is_open()));
}

bool use_variants(InstanceState& instance, const ExternalForces& forces, BlockPool& pool) {
    const auto variant = [&](const EmitterState& emitter) -> const ParticleProgram& {
        return variant_for(instance, emitter, forces, emitter.is_open());
    };
    const std::span emitters = instance.emitters;
    const bool keeps_layouts = std::ranges::all_of(emitters, [&](const EmitterState& emitter) {
        return variant(emitter).layout.stored == emitter.particles->layout.stored;
    });
    if (keeps_layouts) {
        for (EmitterState& emitter : emitters) emitter.particles = &variant(emitter);
        return true;
    }
    std::array<ParticleList, limits::emitters> lists;
    for (std::size_t i = 0; i < emitters.size(); ++i) {
        if (reserve_for(emitters[i], variant(emitters[i]).layout, lists[i], pool)) continue;
        for (ParticleList& list : std::span(lists).first(i)) list.clear(pool);
        return false;
    }
    for (std::size_t i = 0; i < emitters.size(); ++i)
        move_to_variant(emitters[i], variant(emitters[i]), lists[i], pool);
    return true;
}

bool use_variant(EmitterState& emitter, const ParticleProgram& variant, BlockPool& pool) {
    ParticleList list;
    if (!reserve_for(emitter, variant.layout, list, pool)) return false;
    move_to_variant(emitter, variant, list, pool);
    return true;
}

} // namespace motes::detail
