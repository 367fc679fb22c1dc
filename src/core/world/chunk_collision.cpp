#include "core/world/chunk_collision.hpp"

#include "core/collide/collision.hpp"
#include "core/world/execution_context.hpp"
#include "core/world/play_colliders.hpp"

#include <algorithm>
#include <bitset>

namespace motes::detail {
namespace {

std::span<const Placed> own_colliders(const InstanceState& instance,
                                      const EmitterProgram& emitter) {
    return instance.motion->colliders.subspan(emitter.first_collider, emitter.collider_count);
}

} // namespace

class ChunkCollision::Runner {
public:
    explicit Runner(const ChunkCollision& owner)
        : owner_(owner), step_(owner.step_), collision_(collide_kernels(owner.target_)) {}

    void run(const Operand* operands, const Memory& memory, const Chunk& chunk) {
        bind(operands, memory, chunk);
        const EmitterProgram& emitter = *chunk.segments[0].emitter->program;
        collision_.begin(operands_, *step_.sweeper, emitter.is_watched());
        if (emitter.meets_spawned_colliders) {
            for (const Segment& segment : chunk.segments) sweep_plays(chunk, segment);
        } else {
            for (std::span left = chunk.segments; !left.empty();)
                left = left.subspan(sweep_alike(chunk, left));
        }
        collision_.finish();
    }

    [[nodiscard]] std::span<const Impact> impacts() const { return collision_.impacts(); }

private:
    void bind(const Operand* operands, const Memory& memory, const Chunk& chunk) {
        const auto bind_input = [&](std::size_t input) {
            const Operand operand = operands[input];
            if (!varies(operand.bank)) return operands_.repeat(input, memory.scalars[operand]);
            operands_.in[input] = memory.array(operand);
        };
        bind_input(swept_path::layers);
        bind_input(swept_path::response);
        const float response =
            operands_.at(swept_path::response, chunk.rows_of(chunk.segments[0]).first);
        operands_.response = static_cast<Response>(static_cast<int>(response));
        operands_.rows = chunk.rows;
        for (std::size_t i = 0, count = operands_.inputs(); i < count; ++i) bind_input(i);
        for (std::size_t i = 0, count = operands_.outputs(); i < count; ++i)
            operands_.out[i] = memory.array(operands[swept_path::count + i]);
    }

    [[nodiscard]] float layers_of(const Chunk& chunk, const Segment& segment) const {
        return operands_.at(swept_path::layers, chunk.rows_of(segment).first);
    }

    [[nodiscard]] Scene scene_of(const Chunk& chunk, const Segment& segment) const {
        return owner_.scene(*segment.instance, *segment.emitter->program,
                            layers_of(chunk, segment));
    }

    [[nodiscard]] PathTiming timing_of(const InstanceState& instance) const {
        return {instance.span_steps(), static_cast<float>(1 / step_.step_rate), step_.time_lapse,
                instance.body_step()};
    }

    /// Sweeps the first segments, as many as meet the same bodies in the same time, and returns
    /// their number.
    std::size_t sweep_alike(const Chunk& chunk, std::span<const Segment> segments) {
        const InstanceState& first = *segments[0].instance;
        const EmitterProgram& emitter = *segments[0].emitter->program;
        const float layers = layers_of(chunk, segments[0]);
        const auto is_alike = [&](const Segment& it) {
            return it.instance->span == first.span && it.instance->time_scale == first.time_scale &&
                   layers_of(chunk, it) == layers;
        };
        const auto end = std::ranges::find_if_not(segments.subspan(1), is_alike);
        const Scene scene = scene_of(chunk, segments[0]);
        collision_.set_scene(scene);
        // An instance that has a few particles is not worth a search of its own.
        const auto joins = [&](const Segment& it) {
            return scene.own.empty() && (!scene.meets_bvh() || it.count < block_rows);
        };
        for (auto next = segments.begin(); next != end;) {
            const Segment& start = *next;
            RowSet rows;
            rows.add(chunk.rows_of(start));
            for (++next; next != end && joins(start) && joins(*next); ++next)
                rows.add(chunk.rows_of(*next));
            collision_.add(rows, own_colliders(*start.instance, emitter), start.count);
        }
        collision_.sweep(timing_of(first));
        return static_cast<std::size_t>(end - segments.begin());
    }

    /// Sweeps one segment of a spawned effect's particles, a play at a time.
    void sweep_plays(const Chunk& chunk, const Segment& segment) {
        const EmitterState& emitter = *segment.emitter;
        const auto [first_row, end] = chunk.rows_of(segment);
        const auto began = [&](std::size_t row) { return operands_.at(swept_path::began, row); };
        const PathTiming timing = timing_of(*segment.instance);
        std::bitset<chunk_size> swept;
        for (std::size_t first = first_row; first < end; ++first) {
            if (swept[first]) continue;
            const PlayMotion play = motion_of_play(
                emitter, chunk[first], (began(first) - timing.span) * timing.step_seconds,
                began(first) * timing.step_seconds);
            const bool stands = play[0] == play[1];
            RowSet rows;
            rows.add({first, first + 1});
            for (std::size_t row = first + 1; row < end; ++row) {
                if (swept[row] || !are_of_one_play(emitter, chunk[first], chunk[row]) ||
                    (!stands && began(row) != began(first)))
                    continue;
                swept[row] = true;
                rows.add({row, row + 1});
            }
            place_for_play(segment, play, play_colliders_);
            collision_.set_scene(scene_of(chunk, segment));
            collision_.add(rows, play_colliders_, rows.extent.size());
            collision_.sweep(timing);
        }
    }

    const ChunkCollision& owner_;
    const StepContext& step_;
    PathOperands operands_;
    Collision collision_;
    Array<Placed> play_colliders_;
};

ChunkCollision::ChunkCollision(SimdTarget target, const StepContext& step)
    : target_(target), step_(step) {}

ChunkCollision::~ChunkCollision() = default;

void ChunkCollision::run(const Operand* operands, const Memory& memory, const Chunk& chunk) {
    if (!runner_) runner_ = make_owned<Runner>(*this);
    runner_->run(operands, memory, chunk);
}

std::span<const Impact> ChunkCollision::impacts() const {
    return runner_ ? runner_->impacts() : std::span<const Impact>();
}

Scene ChunkCollision::scene(const InstanceState& instance, const EmitterProgram& emitter,
                            float layers) const {
    Scene scene = step_.bodies;
    scene.layers =
        layers < swept_path::every_layer ? static_cast<std::uint32_t>(layers) : all_layers;
    scene.own = own_colliders(instance, emitter);
    scene.flat = emitter.is_flat;
    return scene;
}

} // namespace motes::detail
