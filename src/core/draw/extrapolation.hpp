#pragma once

#include "core/draw/batcher.hpp"
#include "core/draw/frustum.hpp"
#include "core/memory/array.hpp"
#include "core/world/simulation.hpp"

#include <array>
#include <cstddef>
#include <span>

namespace motes::detail {

struct DrawTask;

/// The records of one of a task's instances.
struct DrawPiece {
    const DrawTask* task = nullptr;
    const InstanceState* instance = nullptr;
    std::size_t words = 0;
    std::size_t output = 0;
    Bounds box{};                    ///< Round them, or for billboards round their middles,
    float radius = 0;                ///< and then the farthest that they reach from those.
    const DrawPiece* next = nullptr; ///< In its batch.
};

/// One emitter of some instances, as it is at the present moment.
struct DrawTask : Task {
    static constexpr auto time = &EffectTimes::draw;

    std::size_t emitter = 0;
    const Style* style = nullptr;
    ScaledStyle look{};           ///< As in its first instance.
    std::size_t serial = 0;       ///< Counts the tasks as they are added.
    std::size_t style_serial = 0; ///< That of the first with its style.
    ParticleList unborn{}; ///< The births since their last steps, of all the instances in turn.
    std::size_t count = 0; ///< Its particles, with those.

    std::span<DrawPiece> pieces{}; ///< One for each instance, or none.
    bool is_interleaved = false;
    bool is_measured = false; ///< Its pieces need their bounds.
    std::uint32_t lane = 0;

    // Where its results go.
    std::size_t output = 0;
    std::size_t unsorted = 0;
    std::size_t first_key = 0;
    std::size_t strip_worker = 0;
    Range strip_words{};
    Range sorted_strips{};

    [[nodiscard]] bool is_sorted() const { return style->phase == Phase::by_depth; }
    [[nodiscard]] bool draws_strips() const { return style->is_strip(); }
    [[nodiscard]] std::size_t words() const {
        return draws_strips() ? strip_words.size() : count * style->words();
    }
};

[[nodiscard]] inline std::int32_t layer_of(const Style& style, const InstanceState& instance) {
    using Limits = std::numeric_limits<std::int32_t>;
    const std::int64_t sum = std::int64_t{style.layer} + instance.drawing.layer;
    return static_cast<std::int32_t>(std::clamp<std::int64_t>(sum, Limits::min(), Limits::max()));
}

[[nodiscard]] inline bool has_layer(const DrawListOptions& options, std::int32_t layer) {
    return layer >= options.min_layer && layer <= options.max_layer;
}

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
void for_each_source(const DrawTask& task, Drawing DrawPrograms::* drawing, Visit visit) {
    std::span<const SpawnBatch> births = task.batches.in(&Worker::batches);
    std::size_t first_unborn = 0;
    for (std::size_t i = 0; i < task.instances.size(); ++i) {
        InstanceState* instance = task.instances[i];
        EmitterState* emitter = &instance->emitters[task.emitter];
        const Drawing& programs =
            emitter->program->drawing(*emitter->particles, *task.style).*drawing;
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

/// A work list for each program, of the stored particles or of the unborn.
class DrawLists {
public:
    /// `sources(add)` calls `add(source, index)` with each, where `index` is as `Segment::index`.
    /// `use(program, chunk)` gets their chunks, as many at a time as share a program.
    template <class Sources, class Use>
    void run(Sources sources, Use use) {
        for (Pending& each : pending_) each.list.clear();
        std::size_t count = 0;
        const auto flush = [&] {
            for (Pending& each : std::span(pending_).first(std::exchange(count, 0))) {
                if (each.may_gather) each.list.gather_if_sparse(*each.program);
                each.list.for_each_chunk(WorkList::Order::forward,
                                         [&](const Chunk& chunk) { use(*each.program, chunk); });
                each.list.clear();
            }
        };
        sources([&](const DrawSource& source, std::size_t index) {
            Pending* own = pending_.data();
            while (own != pending_.data() + count &&
                   (own->program != source.program || own->is_unborn != source.is_unborn))
                ++own;
            if (own == pending_.data() + count) {
                if (count == pending_.size()) flush();
                own = &pending_[count++];
                own->program = source.program;
                own->is_unborn = source.is_unborn;
                own->may_gather = !source.emitter->program->meets_spawned_colliders;
            }
            own->list.add(*source.instance, *source.emitter, source.rows, index);
        });
        flush();
    }

private:
    struct Pending {
        const Program* program = nullptr;
        bool is_unborn = false;
        bool may_gather = false; ///< Nothing but the program reads its rows.
        WorkList list{};
    };

    /// Several, as an emitter's instances may run a mix of its variants.
    std::array<Pending, 8> pending_{};
};

/// Copies a result of the chunk that has just run to its rows' places in an array.
inline void keep_result(const float* result, const Chunk& chunk, float* array) {
    chunk.for_each_run([&](Range rows, std::size_t index) {
        std::copy_n(result + rows.first, rows.size(), array + index);
    });
}

/// Starts the span from the instance's last step to the present, which is `remainder` past the
/// world's last.
inline void extrapolate(InstanceState& instance, double remainder, const WorldInputs& world) {
    const double behind = instance.behind(remainder);
    instance.begin_drawn_span(behind > instance.tolerance() ? behind : 0, world);
}

} // namespace motes::detail
