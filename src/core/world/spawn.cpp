#include "core/world/birth_sources.hpp"
#include "core/world/host_mesh.hpp"
#include "core/world/stages.hpp"

#include <hwy/cache_control.h>

#include <algorithm>
#include <cmath>
#include <tuple>

namespace motes::detail {
namespace {

/// Gives birth to batches of one layout.
class Spawner {
public:
    Spawner(std::span<SpawnBatch> batches, bool is_preview, Worker& worker)
        : batches_(batches), emitter_(*batches[0].emitter->program),
          layout_(*batches[0].emitter->particles), is_preview_(is_preview), worker_(worker) {}

    template <class Source>
    void run(Source& source) {
        worker_.list.clear();
        for (SpawnBatch& batch : batches_) {
            batch.first_id = static_cast<std::uint32_t>(batch.emitter->next_id());
            hwy::Prefetch(&batch.instance->motion->inputs.before);
            hwy::Prefetch(&batch.instance->motion->inputs.home);
            if (batch.admitted != 0)
                worker_.list.add_dense(*batch.instance, *batch.emitter, batch.admitted,
                                       batch.into->size());
        }
        SpawnBatch* batch = batches_.data();
        worker_.list.for_each_chunk(
            WorkList::Order::forward,
            [&](const Chunk& chunk) {
                describe(chunk, batch, source);
                compute(chunk, layout_.*Source::program);
                batch = keep_living(chunk, batch);
            },
            worker_.context.scratch_blocks(layout_.layout.block_columns));
        if (is_preview_) return;
        for (const SpawnBatch& each : batches_) {
            worker_.count(*each.emitter, {.spawned = each.admitted,
                                          .died = each.admitted - each.kept,
                                          .dropped = each.wanted - each.admitted});
            if (each.kept != each.admitted) each.into->release_spare(worker_.freed);
        }
    }

private:
    static SpawnBatch* batch_of(const Segment& segment, SpawnBatch* from) {
        while (from->emitter != segment.emitter) ++from;
        return from;
    }

    template <class Source>
    void describe(const Chunk& chunk, SpawnBatch* batch, Source& source) {
        float* arrays = worker_.context.birth_arrays();
        for (const Segment& segment : chunk.segments) {
            batch = batch_of(segment, batch);
            const Range rows = chunk.rows_of(segment);
            const std::size_t before = chunk.first + rows.first - segment.first;
            if (before == 0) source.open(*batch);
            const ParticleRow next = (*batch->into)[batch->into->size()];
            for (std::size_t column = 0; column < layout_.layout.columns; ++column)
                hwy::Prefetch(&next[column]);
            source.take(*batch, rows.size(), arrays + rows.first);
            if (Source::program != &ParticleProgram::child &&
                emitter_.style.type == DrawType::ribbon) {
                std::fill_n(arrays + birth::lineage * chunk_stride + rows.first, rows.size(),
                            std::bit_cast<float>(batch->flow_switches));
            }
            auto id = static_cast<std::uint32_t>(batch->first_id + before);
            for (std::size_t row = rows.first; row < rows.end; ++row)
                arrays[birth::id * chunk_stride + row] = std::bit_cast<float>(id++);
            if (layout_.features.host_mesh)
                batch->instance->motion->mesh->sample(batch->emitter->seed, rows.size(),
                                                      arrays + rows.first);
        }
    }

    void compute(const Chunk& chunk, const Program& program) {
        worker_.context.run(program, chunk);
        if (!emitter_.pauses_at_birth()) return;
        if (!is_preview_) {
            for (const std::string& name : emitter_.spawn_callbacks)
                run_callback(name, chunk, worker_);
            worker_.collector.after_births(chunk);
        }
        worker_.context.run(layout_.first_move, chunk);
    }

    /// Returns the batch of the chunk's last row.
    SpawnBatch* keep_living(const Chunk& chunk, SpawnBatch* batch) {
        const std::span<const std::uint16_t> dead = worker_.find_dead(chunk, false);
        if (!is_preview_ && emitter_.is_watched()) worker_.collector.after_moves(chunk, dead);
        const Values lives_left = worker_.context.result(stepped::life_left);
        auto next_dead = dead.begin();
        for (const Segment& segment : chunk.segments) {
            batch = batch_of(segment, batch);
            Range rows = chunk.rows_of(segment);
            for (; next_dead != dead.end() && *next_dead < rows.end; ++next_dead) {
                keep(chunk.view({std::exchange(rows.first, *next_dead + 1), *next_dead}), *batch);
                if (!is_preview_ && std::isnan(lives_left[*next_dead]))
                    worker_.count(*batch->emitter, {.non_finite = 1});
            }
            keep(chunk.view(rows), *batch);
        }
        return batch;
    }

    void keep(ParticleRows rows, SpawnBatch& batch) const {
        const ParticleRows to = batch.into->append(rows.count);
        rows.count == 1 ? rows[0].copy_to(to[0], layout_.layout.columns)
                        : copy_rows(rows, to, layout_.layout.columns);
        batch.kept += static_cast<std::uint32_t>(rows.count);
    }

    std::span<SpawnBatch> batches_;
    const EmitterProgram& emitter_;
    const ParticleProgram& layout_;
    bool is_preview_;
    Worker& worker_;
};

/// So that a mix of an emitter's variants still fills its chunks. Each batch has its own list.
void group_by_variant(std::span<SpawnBatch> batches) {
    const auto is_mix = [](const SpawnBatch& a, const SpawnBatch& b) {
        return a.emitter->particles != b.emitter->particles &&
               a.emitter->program == b.emitter->program;
    };
    if (std::ranges::adjacent_find(batches, is_mix) == batches.end()) return;
    std::ranges::sort(batches, {}, [](const SpawnBatch& it) {
        return std::tuple(it.emitter->program,
                          std::bit_cast<std::uint64_t>(it.emitter->particles->features),
                          it.instance);
    });
}

void spawn_from(auto source, Task& task, bool is_preview, Worker& worker) {
    const std::span<SpawnBatch> batches = task.batches.in(&Worker::batches);
    if (!is_preview) group_by_variant(batches);
    worker.collector.open_requests();
    for (auto first = batches.begin(), end = first; first != batches.end(); first = end) {
        while (end != batches.end() && end->emitter->particles == first->emitter->particles) ++end;
        Spawner({first, end}, is_preview, worker).run(source);
    }
    task.requests_of_births = {&worker, worker.collector.close_requests()};
}

} // namespace

void spawn(Task& task, SpawnSource source, Worker& worker) {
    if (task.batches.range.size() == 0) return;
    const Worker& planner = *task.batches.worker;
    if (source == SpawnSource::parents)
        return spawn_from(Children{planner.queue}, task, false, worker);
    spawn_from(ScheduledBirths{planner.runs, worker.births}, task, source == SpawnSource::preview,
               worker);
}

void spawn(Task& task, std::span<const NewParticle> given, Worker& worker) {
    spawn_from(GivenBirths{given}, task, false, worker);
}

} // namespace motes::detail
