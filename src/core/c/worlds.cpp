#include "core/c/handles.hpp"
#include "core/c/plain_data.hpp"

#include <limits>

// Worlds: their settings, clocks, forces, budgets and costs.
namespace motes::detail::c {
namespace {

Budget budget_of(const motes_budget* budget) {
    const motes_budget given = read_struct(budget);
    return {given.max_instances, enum_from_c<AtCap::refuse, MOTES_AT_CAP_REFUSE>(given.at_cap),
            given.full_detail_distance, given.sleep_distance, given.sleep_unseen};
}

WorldSettings settings_of(const motes_world_settings& given) {
    if (given.max_particles > std::numeric_limits<std::uint32_t>::max())
        misuse("max_particles must be below 2^32");
    WorldSettings settings;
    settings.step_rate = or_default(given.step_rate, settings.step_rate);
    settings.max_frame_seconds = or_default(given.max_frame_seconds, settings.max_frame_seconds);
    settings.max_particles =
        or_default(static_cast<std::uint32_t>(given.max_particles), settings.max_particles);
    settings.seed = given.seed;
    if (given.simd != nullptr) settings.simd = given.simd;
    settings.jobs.threads = or_default(given.threads, settings.jobs.threads);
    if (given.run_jobs != nullptr) {
        settings.jobs.run = [run = given.run_jobs, user = given.jobs_user](std::size_t count,
                                                                           const Jobs::Task& task) {
            const motes_task call = [](void* context, std::size_t index) {
                (*static_cast<const Jobs::Task*>(context))(index);
            };
            run(user, count, call, const_cast<Jobs::Task*>(&task));
        };
    }
    settings.units_per_meter = or_default(given.units_per_meter, settings.units_per_meter);
    settings.axes = axes_from_c(given.axes);
    settings.color_space = color_space_from_c(given.color_space);
    settings.depth_range = depth_range_from_c(given.depth_range);
    settings.budget = budget_of(given.budget);
    settings.allocator = {given.allocator.allocate, given.allocator.free, given.allocator.user};
    settings.profiler = {given.profiler.begin, given.profiler.end, given.profiler.user};
    return settings;
}

motes_effect_cost cost_of(const EffectCost& cost) {
    return {0,
            to_c(cost.effect.name()),
            cost.instances,
            cost.asleep,
            cost.particles,
            cost.particle_bytes,
            cost.step_seconds,
            cost.draw_seconds};
}

} // namespace

extern "C" {

motes_status motes_world_create(const motes_world_settings* settings, motes_world** world,
                                motes_error* error) {
    return create(world, error, [&](motes_world*& made) -> motes_status {
        Result<World> own = World::create(settings_of(read_struct(settings)));
        if (!own) return status_of(own.error(), error);
        Heap::Owner heap = Heap::make(own->settings().allocator);
        const HeapScope scope(heap.get());
        made = make_owned<motes_world>(motes_world{*std::move(own), std::move(heap)}).release();
        return MOTES_OK;
    });
}

void motes_world_destroy(motes_world* world) {
    if (world != nullptr) HeapDelete()(world);
}

motes_status motes_world_advance(motes_world* world, double dt, motes_advanced* advanced) {
    return with_world(world, [&](World& own) {
        // A wrong size must be found before time passes.
        if (advanced != nullptr) write_struct(advanced, {});
        const auto [steps, skipped] = own.advance(dt);
        if (advanced != nullptr) write_struct(advanced, {0, steps, skipped});
    });
}

motes_status motes_world_step(motes_world* world) {
    return with_world(world, [](World& own) { own.step(); });
}

motes_status motes_world_set_time_scale(motes_world* world, double scale) {
    return with_world(world, [&](World& own) { return own.set_time_scale(scale); });
}

motes_status motes_world_set_detail(motes_world* world, float detail) {
    return with_world(world, [&](World& own) { return own.set_detail(detail); });
}

motes_status motes_world_shift_origin(motes_world* world, motes_vec3 offset) {
    return with_world(world, [&](World& own) { return own.shift_origin(from_c(offset)); });
}

motes_status motes_world_set_wind(motes_world* world, motes_vec3 velocity) {
    return with_world(world, [&](World& own) { return own.set_wind(from_c(velocity)); });
}

motes_status motes_world_wind(const motes_world* world, motes_vec3* velocity) {
    return with_world(world, [&](const World& own) { *required(velocity) = to_c(own.wind()); });
}

motes_status motes_world_set_force_fields(motes_world* world, const motes_force_field* fields,
                                          size_t count) {
    return with_world(world, [&](World& own) {
        return own.set_force_fields(in_place<ForceField>(span_of(fields, count)));
    });
}

motes_status motes_world_set_budget(motes_world* world, const motes_effect* effect,
                                    const motes_budget* budget) {
    return with_world(world, [&](World& own) {
        return own.set_budget(required(effect)->compiled, budget_of(budget));
    });
}

motes_status motes_world_set_viewers(motes_world* world, const motes_camera* viewers,
                                     size_t count) {
    return with_world(world, [&](World& own) {
        const std::span given = span_of(viewers, count);
        return own.set_viewers(fill_array(*world, world->scratch.viewers, count,
                                          [&](std::size_t i) { return from_c(given[i]); }));
    });
}

motes_status motes_world_counts(const motes_world* world, motes_counts* counts) {
    return with_world(world, [&](const World& own) { write_struct(counts, to_c(own.counts())); });
}

uint64_t motes_world_hash(const motes_world* world) {
    return read_world(world, [](const World& own) { return own.hash(); });
}

uint64_t motes_world_step_count(const motes_world* world) {
    return read_world(world, [](const World& own) { return own.step_count(); });
}

size_t motes_world_particle_bytes(const motes_world* world) {
    return read_world(world, [](const World& own) { return own.particle_bytes(); });
}

motes_status motes_world_memory(const motes_world* world, motes_memory_stats* stats) {
    return with_world(world, [&](const World& own) {
        const MemoryStats a = own.memory();
        const MemoryStats b = world->heap->stats();
        write_struct(stats, {0, a.bytes + b.bytes, a.peak_bytes + b.peak_bytes, a.blocks + b.blocks,
                             a.allocations + b.allocations});
    });
}

motes_status motes_world_trim(motes_world* world) {
    return with_world(world, [&](World& own) {
        world->drawn = {};
        world->scratch = {};
        return own.trim();
    });
}

motes_status motes_world_set_measuring(motes_world* world, bool measures) {
    return with_world(world, [&](World& own) { return own.set_measuring(measures); });
}

motes_status motes_world_take_costs(motes_world* world, motes_effect_cost* costs, size_t capacity,
                                    size_t* count) {
    return with_world(world, [&](World& own) {
        // A wrong argument must be found before the times are lost.
        *required(count) = 0;
        if (capacity != 0) write_struct(costs, {});
        own.take_costs(world->scratch.costs);
        write_items(world->scratch.costs, costs, capacity, count, cost_of);
    });
}

} // extern "C"

} // namespace motes::detail::c
