#pragma once

#include "core/collide/contacts.hpp"
#include "core/memory/array.hpp"
#include "core/memory/stable_sort.hpp"
#include "core/program/job_runner.hpp"
#include "core/world/birth_queue.hpp"
#include "core/world/event_collector.hpp"
#include "core/world/execution_context.hpp"
#include "core/world/instances.hpp"
#include "core/world/parent_table.hpp"
#include "core/world/profiling.hpp"

#include <cstdint>
#include <memory>
#include <span>

namespace motes::detail {

/// The births that one emitter of one instance is asked for at once.
struct SpawnBatch {
    InstanceState* instance = nullptr;
    EmitterState* emitter = nullptr;
    std::uint64_t wanted = 0;
    Range sources{}; ///< Among the worker's `runs`, or for children its `queue`.
    std::uint32_t flow_switches = emitter->schedule.flow_switches; ///< Of the schedule that asks.
    ParticleList* into = &emitter->list; ///< Or another, if they are only to be drawn.
    std::uint64_t admitted = std::min(wanted, emitter->room()); ///< `admit` may lower it.
    std::uint32_t first_id = 0;
    std::uint32_t kept = 0; ///< After `spawn`: those that did not die at once.
};

/// A particle that has died, and is still in its list.
struct Hole {
    EmitterState* emitter = nullptr;
    std::size_t row = 0;
    bool is_finite = true;
};

/// A spawn request, and what it is sorted by.
struct QueuedRequest {
    std::uint64_t list = 0; ///< The children's emitter, and then their instance.
    std::uint64_t order = 0;
    float time = 0;
    const SpawnRequest* request = nullptr;
};

/// The dense copies of particles that a callback is given.
struct CallbackArrays {
    AlignedFloats columns;
    Array<std::uint64_t> ids;
    Array<std::uint64_t> user_data;
    Array<AttributeSpan> attributes;
};

/// All that one thread writes to during the stages, besides the instances of its task.
struct Worker {
    Worker(const Kernels& kernels, const StepContext& step, const JobRunner& jobs);

    /// Adds a change to the counts of the emitter, and to those that the world has yet to take.
    void count(EmitterState& emitter, const Counts& change) {
        accumulate(emitter.counts, change);
        accumulate(counts, change);
    }

    /// Forgets what earlier tasks have left, and the programs that they ran.
    void clear();

    /// The rows of the chunk that has just moved that have no life left, rising.
    std::span<const std::uint16_t> find_dead(const Chunk& chunk, bool has_gaps);

    std::size_t index = 0; ///< Among the `Workers`.
    ExecutionContext context;
    ExecutionContext secondary; ///< For what runs while the other's results are read.
    WorkList list;
    EventCollector collector{context, secondary};
    BirthQueue births;
    Contacts contacts;
    AlignedFloats contact_arrays;
    CallbackArrays callback_arrays;
    ParentTable parents;
    StableSort<QueuedRequest> queue_sort;
    std::array<std::uint16_t, chunk_size + 2> dead{};

    // What its tasks leave for later stages.
    Array<Hole> holes;
    Array<BirthRun> runs;
    Array<SpawnBatch> batches;
    Array<SpawnRequest> requests; ///< Of the generation that is being born.
    Array<QueuedRequest> queue;   ///< Those of any workers, in order of birth.

    // What it leaves for the world.
    FreeBlocks freed;
    Counts counts;
};

/// A task's part of one of the lists of the worker that had it in an earlier stage.
struct Output {
    Worker* worker = nullptr;
    Range range{};

    template <class T>
    [[nodiscard]] std::span<T> in(Array<T> Worker::* list) const {
        if (range.size() == 0) return {};
        return std::span(worker->*list).subspan(range.first, range.size());
    }
};

/// What a worker takes at a time in a stage: some instances of one effect.
///
/// A large instance is alone in its task, which is repeated in parts. Each part moves or packs a
/// share of the rows, and the first does all else. The parts stand side by side in their list.
struct Task {
    static constexpr auto time = &EffectTimes::step;

    std::span<InstanceState* const> instances{};
    std::uint32_t part = 0;
    std::uint32_t parts = 1;
    bool on_caller = false; ///< It runs the host's code, or shares its own work among the threads.
    Output holes{};
    Output batches{};
    Output requests_of_moves{};
    Output requests_of_births{};

    /// Its part of an emitter's rows.
    [[nodiscard]] Range rows_of(const ParticleList& list) const {
        if (parts == 1) return {0, list.size()};
        // Parts meet between blocks, since ops write whole ones.
        const std::size_t lead = list.rows().first % block_rows;
        const auto start = [&](std::size_t of) {
            const std::size_t row = blocks_for(lead + list.size()) * of / parts * block_rows;
            return std::clamp(row, lead, lead + list.size()) - lead;
        };
        return {start(part), start(part + 1)};
    }
};

/// A worker for each of the host's threads. What a task gives does not depend on which one takes
/// it, nor on how instances are divided among tasks.
class Workers {
public:
    Workers(const Kernels& kernels, const StepContext& step, const WorldSettings& settings);

    [[nodiscard]] const Profiler& profiler() const { return profiler_; }
    void set_measuring(bool measures) { measures_ = measures; }

    [[nodiscard]] std::size_t size() const { return workers_.size(); }
    [[nodiscard]] Worker& operator[](std::size_t index) { return *workers_[index]; }
    [[nodiscard]] std::span<const Owned<Worker>> all() { return workers_; }

    /// Frees their memory. They have left nothing for the world.
    void shrink();

    /// Adds tasks for instances of one effect, as copies of `like`. `rows_in(instance)` is its
    /// work, and `total` about that of all the tasks to come.
    template <class AnyTask, class RowsIn>
    void divide(std::span<InstanceState* const> instances, AnyTask like, std::size_t total,
                RowsIn rows_in, Array<AnyTask>& tasks) const {
        const std::size_t share = std::max(total / jobs_.max_pieces(), min_shared / 2);
        const bool is_shared = size() > 1 && total >= min_shared && !like.on_caller;
        for (std::size_t first = 0, end = 0; first < instances.size(); first = end) {
            std::size_t work = 0;
            if (!is_shared) end = std::min(first + max_task_instances, instances.size());
            for (; is_shared && end < instances.size() && end - first < max_task_instances; ++end) {
                const std::size_t rows = rows_in(*instances[end]);
                if (end != first && work + rows > share) break;
                work += rows;
            }
            like.instances = instances.subspan(first, end - first);
            like.parts = static_cast<std::uint32_t>(
                work < min_split ? 1 : std::min((work + share - 1) / share, jobs_.max_pieces()));
            for (like.part = 0; like.part < like.parts; ++like.part) tasks.push_back(like);
        }
    }

    /// Calls `stage(task, worker)` for each task. `work` is about how many particles that takes.
    template <class AnyTask, class Stage>
    void run(const char* zone, Array<AnyTask>& tasks, std::size_t work, Stage stage) {
        const auto take = [&](AnyTask& task, Worker& worker) {
            if (!measures_ && profiler_.begin == nullptr) return stage(task, worker);
            InstanceTable& table = *task.instances[0]->table;
            const Zone open(profiler_, zone, table.effect()->file_name.c_str());
            const Timer timer(measures_ ? &(table.times.*AnyTask::time) : nullptr);
            stage(task, worker);
        };
        const bool is_shared = size() > 1 && tasks.size() > 1 && work >= min_shared;
        for (AnyTask& task : tasks) {
            if (task.on_caller || !is_shared) take(task, *workers_[0]);
        }
        if (!is_shared) return;
        jobs_.run(tasks.size(), [&](std::size_t worker, std::size_t task) {
            if (!tasks[task].on_caller) take(tasks[task], *workers_[worker]);
        });
    }

    /// An emitter of an instance, and a birth, are as much work as moving so many particles.
    static constexpr std::size_t emitter_work = 64;
    static constexpr std::size_t birth_work = 8;
    /// With less work, waking a thread costs more than it gains.
    static constexpr std::size_t min_shared = 4096;
    /// An instance with so many particles is split.
    static constexpr std::size_t min_split = 16384;
    /// In a task, so that their state stays in the cache, and one chunk has a lane for each.
    static constexpr std::size_t max_task_instances = 256;

private:
    const Kernels& kernels_;
    const StepContext& step_;
    JobRunner jobs_;
    Profiler profiler_;
    bool measures_ = false;
    Array<Owned<Worker>> workers_;
};

} // namespace motes::detail
