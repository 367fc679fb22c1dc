#include "core/world/chunk_collision.hpp"

#include "core/collide/collision.hpp"
#include "core/geometry/pose.hpp"
#include "core/world/execution_context.hpp"

#include <algorithm>
#include <bitset>

namespace motes::detail {
namespace {

/// A play's pose at the start of a span and at its end.
using PlayMotion = std::array<Transform, 2>;

/// The span starts and ends so many seconds after the frame that a particle stores.
PlayMotion motion_of_play(const EmitterState& emitter, ParticleRow row, float start, float end) {
    const auto at = [&](std::size_t part) { return *emitter.find(slot::frame + part, row); };
    const auto vector = [&](std::size_t i) { return Vec3{at(i), at(i + 1), at(i + 2)}; };
    const auto after = [&](float seconds) {
        const Vec3 turn = vector(attached::angular_velocity) * (seconds / 2);
        const Transform turned = composed({.rotation = {at(3), at(4), at(5), at(6)}},
                                          {.rotation = {turn.x, turn.y, turn.z, 1}});
        const Transform pose{vector(attached::pose) + vector(attached::velocity) * seconds,
                             turned.rotation,
                             at(7) * std::max(1 + at(attached::scale_rate) * seconds, 0.1F)};
        return checked(pose).value_or(Transform{});
    };
    return {after(start), after(end)};
}

/// Whether two particles store the same frame.
bool are_of_one_play(const EmitterState& emitter, ParticleRow a, ParticleRow b) {
    for (std::size_t part = slot::frame; part < slot::frame + attached::epoch; ++part) {
        if (*emitter.find(part, a) != *emitter.find(part, b)) return false;
    }
    return true;
}

/// Lists the colliders that one play's particles meet. Those of a play further out, whose frame
/// they do not know, are at the instance.
void place_for_play(const Segment& segment, PlayMotion play, Array<Placed>& placed) {
    const InstanceState& instance = *segment.instance;
    const EmitterProgram& emitter = *segment.emitter->program;
    const EffectProgram& effect = *instance.effect;
    const EmitterTraits& traits = effect.traits[instance.index_of(*segment.emitter)];
    // A play's scale has the median of the instance's axis scale, and so has each collider already.
    const auto [x, y, z] = instance.motion->modifiers.axis_scale;
    for (Transform& pose : play) pose.scale /= std::clamp(x, std::min(y, z), std::max(y, z));
    const PlayMotion outer{instance.pose_at(0), instance.pose_at(instance.span)};
    placed.clear();
    for (std::size_t i = 0; i < emitter.collider_count; ++i) {
        const std::optional<std::size_t>& root = effect.colliders[emitter.first_collider + i].root;
        Placed& body = placed.emplace_back(instance.motion->colliders[emitter.first_collider + i]);
        if (!root) continue;
        const bool is_own =
            traits.attachment == Attachment::spawn && root == effect.nests[traits.nest].root;
        const auto& [from, to] = is_own ? play : outer;
        const Transform within = body.to;
        place(body, {from, within}, {to, within});
    }
}

} // namespace

class ChunkCollision::Runner {
public:
    explicit Runner(const ChunkCollision& owner)
        : owner_(owner), step_(owner.step_), collision_(collide_kernels(owner.target_)) {}

    void run(const Operand* operands, const Memory& memory, const Chunk& chunk) {
        memory_ = &memory;
        chunk_ = &chunk;
        collide(operands);
    }

    [[nodiscard]] std::span<const Impact> impacts() const { return impacts_; }

private:
    void collide(const Operand* operands);
    void collide_in_plays(const Operand* operands, const Segment& segment);
    void sweep(const Operand* operands, const InstanceState& instance, std::size_t first,
               std::span<const Placed> own = {});

    const ChunkCollision& owner_;
    const StepContext& step_;
    const Memory* memory_ = nullptr;
    const Chunk* chunk_ = nullptr;
    SweptPaths paths_;
    Collision collision_;
    Array<Impact> impacts_;
    Array<Placed> play_colliders_;
};

// Instances are swept together unless they meet different things, or in different times.
void ChunkCollision::Runner::collide(const Operand* operands) {
    const Chunk& chunk = *chunk_;
    const Operand of_layers = operands[swept_path::layers];
    const Numbers layers = varies(of_layers.bank) ? Numbers{memory_->array(of_layers)}
                                                  : Numbers{{}, memory_->scalars[of_layers]};
    impacts_.clear();
    if (chunk.segments[0].emitter->program->meets_spawned_colliders) {
        for (const Segment& segment : chunk.segments) collide_in_plays(operands, segment);
        return;
    }
    for (auto segment = chunk.segments.begin(); segment != chunk.segments.end();) {
        const InstanceState& instance = *segment->instance;
        const std::size_t first = chunk.rows_of(*segment).first;
        const std::size_t skipped = first - first % block_rows;
        const auto goes_with = [&](const Segment& next) {
            return instance.motion->colliders.empty() && next.instance->span == instance.span &&
                   next.instance->time_scale == instance.time_scale &&
                   layers[chunk.rows_of(next).first] == layers[first];
        };
        paths_.rows = {};
        for (const auto end = std::find_if_not(segment + 1, chunk.segments.end(), goes_with);
             segment != end; ++segment) {
            const Range rows = chunk.rows_of(*segment);
            paths_.add_rows(rows.first - skipped, rows.end - skipped);
        }
        sweep(operands, instance, first);
    }
}

// The paths start with the block of their `first` row.
void ChunkCollision::Runner::sweep(const Operand* operands, const InstanceState& instance,
                                   std::size_t first, std::span<const Placed> own) {
    const Memory& memory = *memory_;
    const auto array = [&](Operand operand) {
        return Memory::Varying{memory.array(operand).blocks + first / block_rows,
                               memory.array(operand).offset};
    };
    for (Numbers& input : paths_.in) {
        const Operand operand = *operands++;
        input =
            varies(operand.bank) ? Numbers{array(operand)} : Numbers{{}, memory.scalars[operand]};
    }
    for (Memory::Varying& output : paths_.out) output = array(*operands++);
    const auto of_all = [&](std::size_t input) { return paths_.in[input][first % block_rows]; };
    paths_.span = instance.span_steps();
    paths_.step_seconds = static_cast<float>(1 / step_.step_rate);
    paths_.time_lapse = step_.time_lapse;
    paths_.body_step = instance.body_step();
    paths_.response = static_cast<Response>(static_cast<int>(of_all(swept_path::response)));
    const EmitterProgram& emitter = *chunk_->segments[0].emitter->program;
    Scene met = owner_.scene(instance, emitter, of_all(swept_path::layers));
    if (!own.empty()) met.own = own;
    collision_.run(paths_, met, *step_.sweeper);
    for (const Impact& impact : collision_.impacts())
        impacts_.emplace_back(impact).index +=
            static_cast<std::uint32_t>(first - first % block_rows);
}

void ChunkCollision::Runner::collide_in_plays(const Operand* operands, const Segment& segment) {
    const Chunk& chunk = *chunk_;
    const EmitterState& emitter = *segment.emitter;
    const Range rows = chunk.rows_of(segment);
    const Operand began_in = operands[swept_path::began];
    const auto began = [&](std::size_t row) {
        const Memory& memory = *memory_;
        return varies(began_in.bank) ? *memory.array(began_in).row(row) : memory.scalars[began_in];
    };
    const float step_seconds = static_cast<float>(1 / step_.step_rate);
    std::bitset<chunk_size> swept;
    for (std::size_t first = rows.first; first < rows.end; ++first) {
        if (swept[first]) continue;
        const PlayMotion play = motion_of_play(
            emitter, chunk[first], (began(first) - segment.instance->span_steps()) * step_seconds,
            began(first) * step_seconds);
        const bool stands = play[0] == play[1];
        const std::size_t skipped = first - first % block_rows;
        paths_.rows = {};
        paths_.add_rows(first - skipped, first - skipped + 1);
        for (std::size_t row = first + 1; row < rows.end; ++row) {
            if (swept[row] || !are_of_one_play(emitter, chunk[first], chunk[row]) ||
                (!stands && began(row) != began(first)))
                continue;
            swept[row] = true;
            paths_.add_rows(row - skipped, row - skipped + 1);
        }
        place_for_play(segment, play, play_colliders_);
        sweep(operands, *segment.instance, first, play_colliders_);
    }
}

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
    scene.own = instance.motion->colliders.subspan(emitter.first_collider, emitter.collider_count);
    scene.flat = emitter.is_flat;
    return scene;
}

} // namespace motes::detail
