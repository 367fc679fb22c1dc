#include "core/c/handles.hpp"

namespace motes::detail::c {
namespace {

SaveOptions save_options_of(const motes_save_options* given) {
    return {.checksum = !read_struct(given).no_checksum};
}

std::span<const std::byte> bytes_of(const void* bytes, std::size_t size) {
    return span_of(static_cast<const std::byte*>(bytes), size);
}

} // namespace

extern "C" {

motes_status motes_world_save(motes_world* world, const motes_save_options* options,
                              motes_buffer* bytes, motes_error* error) {
    return with_world(world, error, [&](World& own) {
        return status_of(own.save(required(bytes)->bytes, save_options_of(options)), error);
    });
}

motes_status motes_instance_save(motes_world* world, motes_instance instance,
                                 const motes_save_options* options, motes_buffer* bytes,
                                 motes_error* error) {
    return with_instance(world, instance, error, [&](World& own) {
        return status_of(own.save({instance}, required(bytes)->bytes, save_options_of(options)),
                         error);
    });
}

motes_status motes_world_restore(motes_world* world, const void* bytes, size_t size,
                                 motes_effect* const* effects, size_t effect_count,
                                 motes_error* error) {
    return with_world(world, error, [&](World& own) {
        std::vector<CompiledEffect> known;
        known.reserve(effect_count);
        for (const motes_effect* effect : span_of(effects, effect_count))
            known.push_back(required(effect)->compiled);
        return status_of(own.restore(bytes_of(bytes, size), known), error, MOTES_BAD_SNAPSHOT);
    });
}

motes_status motes_instance_restore(motes_world* world, motes_instance instance, const void* bytes,
                                    size_t size, motes_error* error) {
    return with_instance(world, instance, error, [&](World& own) {
        return status_of(own.restore(Instance{instance}, bytes_of(bytes, size)), error,
                         MOTES_BAD_SNAPSHOT);
    });
}

motes_status motes_instance_seek(motes_world* world, motes_instance instance, double seconds,
                                 motes_error* error) {
    return with_instance(world, instance, error, [&](World& own) {
        return status_of(own.seek({instance}, seconds), error);
    });
}

motes_status motes_instance_swap_effect(motes_world* world, motes_instance instance,
                                        const motes_effect* effect, motes_error* error) {
    return with_instance(world, instance, error, [&](World& own) {
        return status_of(own.swap_effect(Instance{instance}, required(effect)->compiled), error);
    });
}

motes_status motes_world_swap_effect(motes_world* world, const motes_effect* old,
                                     const motes_effect* effect, motes_error* error) {
    return with_world(world, error, [&](World& own) {
        return status_of(own.swap_effect(required(old)->compiled, required(effect)->compiled),
                         error);
    });
}

} // extern "C"

} // namespace motes::detail::c
