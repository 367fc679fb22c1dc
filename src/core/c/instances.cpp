#include "core/c/handles.hpp"
#include "core/c/plain_data.hpp"

// Playing instances, and what the host sets in them and reads of them.
namespace motes::detail::c {
namespace {

Value value_of(const motes_parameter& parameter) {
    const auto [x, y, z, w] = parameter.value;
    switch (parameter.parts) {
    case 1: return x;
    case 3: return Vec3{x, y, z};
    case 4: return Color{x, y, z, w};
    default: misuse("a parameter must have 1, 3 or 4 parts");
    }
}

Modifiers modifiers_of(const motes_modifiers* modifiers) {
    const motes_modifiers given = read_struct(modifiers);
    Modifiers own{.mirror = given.mirror, .scale_forces = given.scale_forces};
    if (given.has_tint) own.tint = from_c(given.tint);
    if (given.has_opacity) own.opacity = given.opacity;
    own.axis_scale = or_default(from_c(given.axis_scale), own.axis_scale);
    return own;
}

PlayOptions options_of(const motes_play_options& given) {
    PlayOptions options{.position = from_c(given.position),
                        .rotation = or_no_rotation(given.rotation),
                        .scale = or_default(given.scale, 1.0F),
                        .keep_alive = given.keep_alive,
                        .user_data = given.user_data,
                        .modifiers = modifiers_of(given.modifiers),
                        .prewarm = !given.skip_prewarm,
                        .priority = given.priority,
                        .visible = !given.hidden,
                        .emitting = !given.not_emitting,
                        .layer = given.layer,
                        .sort_key = given.sort_key};
    options.camera_mask = or_default(given.camera_mask, options.camera_mask);
    if (given.has_seed) options.seed = given.seed;
    if (given.has_detail) options.detail = given.detail;
    if (given.has_velocity) options.velocity = from_c(given.velocity);
    options.parameters.reserve(given.parameter_count);
    for (const motes_parameter& parameter : span_of(given.parameters, given.parameter_count))
        options.parameters.push_back({required(parameter.name), value_of(parameter)});
    return options;
}

/// Makes a call of `World` that takes an instance and no more.
motes_status call(motes_world* world, motes_instance instance, bool (World::*member)(Instance)) {
    return with_instance(world, instance, [&](World& own) { return (own.*member)({instance}); });
}

/// Makes one that also takes a value.
template <class T>
motes_status call(motes_world* world, motes_instance instance, bool (World::*member)(Instance, T),
                  T value) {
    return with_instance(world, instance,
                         [&](World& own) { return (own.*member)({instance}, value); });
}

} // namespace

extern "C" {

motes_status motes_world_play(motes_world* world, const motes_effect* effect,
                              const motes_play_options* options, motes_instance* instance,
                              motes_error* error) {
    if (instance != nullptr) *instance = 0;
    return with_world(world, error, [&](World& own) -> motes_status {
        const Result<Instance> played =
            own.try_play(required(effect)->compiled, options_of(read_struct(options)));
        if (!played) {
            const bool is_budget = played.error().field == "budget";
            return status_of(played.error(), error,
                             is_budget ? MOTES_OVER_BUDGET : MOTES_INVALID_ARGUMENT);
        }
        if (instance != nullptr) *instance = played->id;
        return MOTES_OK;
    });
}

motes_status motes_instance_stop(motes_world* world, motes_instance instance) {
    return call(world, instance, &World::stop);
}

motes_status motes_instance_kill(motes_world* world, motes_instance instance) {
    return call(world, instance, &World::kill);
}

motes_status motes_instance_restart(motes_world* world, motes_instance instance) {
    return call(world, instance, &World::restart);
}

motes_status motes_instance_set_paused(motes_world* world, motes_instance instance, bool paused) {
    return call(world, instance, &World::set_paused, paused);
}

motes_status motes_instance_set_time_scale(motes_world* world, motes_instance instance,
                                           double scale) {
    return call(world, instance, &World::set_time_scale, scale);
}

motes_status motes_instance_set_detail(motes_world* world, motes_instance instance, float detail) {
    return call(world, instance, &World::set_detail, detail);
}

motes_status motes_instance_set_emitting(motes_world* world, motes_instance instance,
                                         bool emitting) {
    return call(world, instance, &World::set_emitting, emitting);
}

motes_status motes_instance_set_priority(motes_world* world, motes_instance instance,
                                         int32_t priority) {
    return call(world, instance, &World::set_priority, priority);
}

motes_status motes_instance_set_asleep(motes_world* world, motes_instance instance, bool asleep) {
    return call(world, instance, &World::set_asleep, asleep);
}

motes_status motes_instance_set_visible(motes_world* world, motes_instance instance, bool visible) {
    return call(world, instance, &World::set_visible, visible);
}

motes_status motes_instance_set_layer(motes_world* world, motes_instance instance, int32_t layer) {
    return call(world, instance, &World::set_layer, layer);
}

motes_status motes_instance_set_sort_key(motes_world* world, motes_instance instance, float key) {
    return call(world, instance, &World::set_sort_key, key);
}

motes_status motes_instance_set_camera_mask(motes_world* world, motes_instance instance,
                                            uint32_t mask) {
    return call(world, instance, &World::set_camera_mask, mask);
}

motes_status motes_instance_set_tint(motes_world* world, motes_instance instance,
                                     motes_color tint) {
    return call(world, instance, &World::set_tint, from_c(tint));
}

motes_status motes_instance_set_opacity(motes_world* world, motes_instance instance,
                                        float opacity) {
    return call(world, instance, &World::set_opacity, opacity);
}

motes_status motes_instance_set_mirror(motes_world* world, motes_instance instance, bool mirror) {
    return call(world, instance, &World::set_mirror, mirror);
}

motes_status motes_instance_set_axis_scale(motes_world* world, motes_instance instance,
                                           motes_vec3 scale) {
    return call(world, instance, &World::set_axis_scale, from_c(scale));
}

motes_status motes_instance_move_to(motes_world* world, motes_instance instance,
                                    motes_vec3 position) {
    return call(world, instance, &World::move_to, from_c(position));
}

motes_status motes_instance_teleport_to(motes_world* world, motes_instance instance,
                                        motes_vec3 position) {
    return call(world, instance, &World::teleport_to, from_c(position));
}

motes_status motes_instance_set_velocity(motes_world* world, motes_instance instance,
                                         motes_vec3 velocity) {
    return call(world, instance, &World::set_velocity, from_c(velocity));
}

motes_status motes_instance_clear_velocity(motes_world* world, motes_instance instance) {
    return call(world, instance, &World::clear_velocity);
}

motes_status motes_instance_move(motes_world* world, motes_instance instance,
                                 const motes_transform* to) {
    return with_instance(world, instance,
                         [&](World& own) { return own.move({instance}, from_c(*required(to))); });
}

motes_status motes_instance_teleport(motes_world* world, motes_instance instance,
                                     const motes_transform* to) {
    return with_instance(world, instance, [&](World& own) {
        return own.teleport({instance}, from_c(*required(to)));
    });
}

motes_status motes_instance_set_modifiers(motes_world* world, motes_instance instance,
                                          const motes_modifiers* modifiers) {
    return with_instance(world, instance, [&](World& own) {
        return own.set_modifiers({instance}, modifiers_of(modifiers));
    });
}

motes_status motes_instance_modifiers(const motes_world* world, motes_instance instance,
                                      motes_modifiers* modifiers) {
    return with_instance(world, instance, [&](const World& own) {
        const Modifiers set = *own.modifiers({instance});
        write_struct(modifiers, {0, to_c(set.tint), set.opacity, to_c(set.axis_scale), true, true,
                                 set.mirror, set.scale_forces});
    });
}

motes_status motes_instance_set_emission_mesh(motes_world* world, motes_instance instance,
                                              const motes_vec3* positions, size_t position_count,
                                              const uint32_t* indices, size_t index_count) {
    return with_instance(world, instance, [&](World& own) {
        return own.set_emission_mesh(
            {instance},
            {in_place<Vec3>(span_of(positions, position_count)), span_of(indices, index_count)});
    });
}

motes_status motes_world_instances(const motes_world* world, const motes_effect* effect,
                                   motes_instance* instances, size_t capacity, size_t* count) {
    if (count != nullptr) *count = 0;
    return with_world(world, [&](const World& own) {
        auto& found = world->scratch.instances;
        effect != nullptr ? own.instances(effect->compiled, found) : own.instances(found);
        write_items(found, instances, capacity, count, [](Instance one) { return one.id; });
    });
}

motes_status motes_instance_info(const motes_world* world, motes_instance instance,
                                 motes_info* info) {
    return with_instance(world, instance, [&](const World& own) {
        const InstanceInfo is = *own.info({instance});
        write_struct(info, {0, to_c(is.effect.name()), is.seed, is.user_data, is.time_scale,
                            is.detail, is.priority, is.layer, is.sort_key, is.camera_mask,
                            is.visible, is.emitting, is.paused, is.stopped, is.asleep});
    });
}

bool motes_instance_is_playing(const motes_world* world, motes_instance instance) {
    return read_world(world, [&](const World& own) { return own.is_playing({instance}); });
}

motes_status motes_instance_transform(const motes_world* world, motes_instance instance,
                                      motes_transform* transform) {
    return with_instance(world, instance, [&](const World& own) {
        *required(transform) = to_c(*own.transform({instance}));
    });
}

motes_status motes_instance_age(const motes_world* world, motes_instance instance,
                                double* seconds) {
    return with_instance(world, instance,
                         [&](const World& own) { *required(seconds) = *own.age({instance}); });
}

motes_status motes_instance_bounds(const motes_world* world, motes_instance instance,
                                   motes_bounds* bounds) {
    return with_instance(world, instance, [&](const World& own) {
        const std::optional<Bounds> found = own.bounds({instance});
        if (found) *required(bounds) = std::bit_cast<motes_bounds>(*found);
        return found ? MOTES_OK : MOTES_NOT_FOUND;
    });
}

motes_status motes_instance_counts(const motes_world* world, motes_instance instance,
                                   motes_counts* counts) {
    return with_instance(world, instance, [&](const World& own) {
        write_struct(counts, to_c(own.counts({instance})));
    });
}

uint64_t motes_instance_hash(const motes_world* world, motes_instance instance) {
    return read_world(world, [&](const World& own) { return own.hash({instance}); });
}

} // extern "C"

} // namespace motes::detail::c
