#include "c/handles.hpp"
#include "c/plain_data.hpp"

#include <algorithm>
#include <cmath>

namespace motes::detail::c {
namespace {

Value value_of(const motes_parameter& parameter) {
    const auto [x, y, z, w] = parameter.value;
    switch (parameter.parts) {
    case 1: return x;
    case 3: return Vec3{x, y, z};
    case 4: return Color{x, y, z, w};
    default: throw Misuse{"a parameter must have 1, 3 or 4 parts"};
    }
}

PlayOptions options_of(const motes_play_options& given) {
    PlayOptions options{.position = from_c(given.position),
                        .rotation = or_no_rotation(given.rotation),
                        .scale = or_default(given.scale, 1.0F),
                        .keep_alive = given.keep_alive,
                        .user_data = given.user_data};
    if (given.has_seed) options.seed = given.seed;
    if (given.has_detail) options.detail = given.detail;
    if (given.has_velocity) options.velocity = from_c(given.velocity);
    options.parameters.reserve(given.parameter_count);
    for (const motes_parameter& parameter : span_of(given.parameters, given.parameter_count))
        options.parameters.push_back({required(parameter.name), value_of(parameter)});
    return options;
}

Error why_not_played(const CompiledEffect& effect, const PlayOptions& options) {
    for (const auto& [name, value] : options.parameters) {
        if (const Status fits = effect.check_parameter(name, value); !fits) return fits.error();
    }
    return {"the position, rotation, scale and velocity must be finite, the scale greater than 0, "
            "and the detail from 0 to 1"};
}

/// A finite value is refused only if the effect has no such parameter.
template <class Set>
motes_status set_finite(motes_world* world, motes_instance instance,
                        std::initializer_list<float> parts, Set set) {
    return with_instance(world, instance, [&](World& own) {
        if (!std::ranges::all_of(parts, [](float part) { return std::isfinite(part); }))
            return MOTES_INVALID_ARGUMENT;
        return set(own) ? MOTES_OK : MOTES_NOT_FOUND;
    });
}

} // namespace

extern "C" {

motes_status motes_world_play(motes_world* world, const motes_effect* effect,
                              const motes_play_options* options, motes_instance* instance,
                              motes_error* error) {
    if (instance != nullptr) *instance = 0;
    return with_world(world, error, [&](World& own) -> motes_status {
        const CompiledEffect& compiled = required(effect)->compiled;
        const PlayOptions chosen = options_of(read_struct(options));
        const Instance played = own.play(compiled, chosen);
        if (!played) return fail(MOTES_INVALID_ARGUMENT, why_not_played(compiled, chosen), error);
        if (instance != nullptr) *instance = played.id;
        return MOTES_OK;
    });
}

motes_status motes_instance_stop(motes_world* world, motes_instance instance) {
    return with_instance(world, instance, [&](World& own) { return own.stop({instance}); });
}

motes_status motes_instance_kill(motes_world* world, motes_instance instance) {
    return with_instance(world, instance, [&](World& own) { return own.kill({instance}); });
}

motes_status motes_instance_restart(motes_world* world, motes_instance instance) {
    return with_instance(world, instance, [&](World& own) { return own.restart({instance}); });
}

motes_status motes_instance_set_paused(motes_world* world, motes_instance instance, bool paused) {
    return with_instance(world, instance,
                         [&](World& own) { return own.set_paused({instance}, paused); });
}

motes_status motes_instance_set_time_scale(motes_world* world, motes_instance instance,
                                           double scale) {
    return with_instance(world, instance,
                         [&](World& own) { return own.set_time_scale({instance}, scale); });
}

motes_status motes_instance_set_detail(motes_world* world, motes_instance instance, float detail) {
    return with_instance(world, instance,
                         [&](World& own) { return own.set_detail({instance}, detail); });
}

motes_status motes_instance_move(motes_world* world, motes_instance instance,
                                 const motes_transform* to) {
    return with_instance(world, instance,
                         [&](World& own) { return own.move({instance}, from_c(*required(to))); });
}

motes_status motes_instance_move_to(motes_world* world, motes_instance instance,
                                    motes_vec3 position) {
    return with_instance(world, instance,
                         [&](World& own) { return own.move_to({instance}, from_c(position)); });
}

motes_status motes_instance_teleport(motes_world* world, motes_instance instance,
                                     const motes_transform* to) {
    return with_instance(world, instance, [&](World& own) {
        return own.teleport({instance}, from_c(*required(to)));
    });
}

motes_status motes_instance_teleport_to(motes_world* world, motes_instance instance,
                                        motes_vec3 position) {
    return with_instance(world, instance,
                         [&](World& own) { return own.teleport_to({instance}, from_c(position)); });
}

motes_status motes_instance_set_velocity(motes_world* world, motes_instance instance,
                                         motes_vec3 velocity) {
    return with_instance(world, instance, [&](World& own) {
        return own.set_velocity({instance}, from_c(velocity));
    });
}

motes_status motes_instance_clear_velocity(motes_world* world, motes_instance instance) {
    return with_instance(world, instance,
                         [&](World& own) { return own.clear_velocity({instance}); });
}

motes_status motes_instance_set_number(motes_world* world, motes_instance instance,
                                       const char* name, float value) {
    return set_finite(world, instance, {value}, [&](World& own) {
        return own.set_parameter({instance}, required(name), value);
    });
}

motes_status motes_instance_set_vector(motes_world* world, motes_instance instance,
                                       const char* name, motes_vec3 value) {
    return set_finite(world, instance, {value.x, value.y, value.z}, [&](World& own) {
        return own.set_vector_parameter({instance}, required(name), from_c(value));
    });
}

motes_status motes_instance_set_color(motes_world* world, motes_instance instance, const char* name,
                                      motes_color value) {
    return set_finite(world, instance, {value.r, value.g, value.b, value.a}, [&](World& own) {
        return own.set_color_parameter({instance}, required(name), from_c(value));
    });
}

bool motes_instance_is_playing(const motes_world* world, motes_instance instance) {
    return with_instance(world, instance, [](const World&) {}) == MOTES_OK;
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
    std::uint64_t hash = 0;
    with_instance(world, instance, [&](const World& own) { hash = own.hash({instance}); });
    return hash;
}

} // extern "C"

} // namespace motes::detail::c
