#pragma once

#include "draw/frustum.hpp"
#include "world/simulation.hpp"

#include <array>
#include <cstddef>
#include <span>
#include <vector>

namespace motes::detail {

/// One emitter of some instances, as it is at the present moment.
struct DrawTask : Task {
    std::size_t emitter = 0;
    const Style* style = nullptr;
    ParticleList unborn{}; ///< The births since their last steps, of all the instances in turn.
    std::size_t count = 0; ///< Its particles, with those.

    // Where its results go.
    std::size_t output = 0;
    std::size_t unsorted = 0;
    std::size_t first_key = 0;
    std::size_t strip_worker = 0;
    Range strip_words{};
    Range sorted_strips{};
};

/// Particles of one instance, and the program that shows them at the present.
struct DrawSource {
    std::size_t ordinal = 0; ///< Of the instance, in its task.
    InstanceState* instance = nullptr;
    EmitterState* emitter = nullptr;
    ParticleRows rows{};
    const Program* program = nullptr;
    bool is_unborn = false;
};

/// Calls `visit` with each of the task's, oldest first.
template <class Visit>
void for_each_source(const DrawTask& task, Drawing ParticleProgram::* drawing, Visit visit) {
    std::span<const SpawnBatch> births = task.batches.in(&Worker::batches);
    std::size_t first_unborn = 0;
    for (std::size_t i = 0; i < task.instances.size(); ++i) {
        InstanceState* instance = task.instances[i];
        EmitterState* emitter = &instance->emitters[task.emitter];
        const Drawing& programs = emitter->particles->*drawing;
        if (const Range rows = task.rows_of(emitter->list); rows.size() != 0) {
            visit(DrawSource{i, instance, emitter,
                             emitter->list.rows().part(rows.first, rows.size()),
                             instance->span > 0 ? &programs.ahead : &programs.now});
        }
        if (births.empty() || births.front().emitter != emitter) continue;
        if (const std::size_t kept = births.front().kept; kept != 0) {
            visit(DrawSource{i, instance, emitter, task.unborn.rows().part(first_unborn, kept),
                             &programs.now, true});
            first_unborn += kept;
        }
        births = births.subspan(1);
    }
}

/// The work lists of the stored particles and of the unborn. Each is run when another program is
/// due on it, or by `flush`: `use(program, chunk)` then gets its chunks.
class DrawLists {
public:
    /// `index` is as `Segment::index`.
    template <class Use>
    void add(const DrawSource& source, std::size_t index, Use use) {
        Pending& pending = pending_[source.is_unborn ? 1 : 0];
        if (pending.program != source.program) run(pending, use);
        pending.program = source.program;
        pending.list.add(*source.instance, *source.emitter, source.rows, index);
    }

    template <class Use>
    void flush(Use use) {
        for (Pending& pending : pending_) run(pending, use);
    }

    void clear() {
        for (Pending& pending : pending_) pending.list.clear();
    }

private:
    struct Pending {
        const Program* program = nullptr;
        WorkList list{};
    };

    template <class Use>
    static void run(Pending& pending, Use use) {
        pending.list.for_each_chunk(WorkList::Order::forward,
                                    [&](const Chunk& chunk) { use(*pending.program, chunk); });
        pending.list.clear();
    }

    std::array<Pending, 2> pending_{};
};

/// Shows particles as they are at the present moment, which may be between two steps: those that
/// are stored, moved on, and those born since, which are not kept.
class Extrapolation {
public:
    explicit Extrapolation(Simulation& simulation) : simulation_(&simulation) {}

    /// Starts the span from the instance's last step to the present, which is `remainder` past the
    /// world's last.
    static void begin_span(InstanceState& instance, double remainder, const WorldInputs& world) {
        const double behind = instance.behind(remainder);
        instance.begin_span(behind > instance.tolerance() ? behind : 0, instance.motion->shown,
                            world);
    }

    /// Adds tasks for one emitter of instances that have begun those spans, and are of one effect.
    void add_tasks(std::span<InstanceState* const> instances, std::size_t emitter);

    /// Gives birth to the unborn, as far as the world has room, and counts each task's particles.
    void spawn_previews();

    /// Calls `stage(task, worker)` for each task.
    template <class Stage>
    void run(Stage stage) {
        simulation_->workers().run(tasks_, work_, stage);
    }

    [[nodiscard]] std::span<DrawTask> tasks() { return tasks_; }

    /// Forgets the tasks, and frees their blocks. It takes no memory.
    void clear();

private:
    Simulation* simulation_;
    std::vector<DrawTask> tasks_;
    std::size_t work_ = 0;
};

} // namespace motes::detail
