#include "core/geometry/pose.hpp"
#include "core/world/execution_context.hpp"

#include <algorithm>
#include <bitset>

// The part of an execution context that sweeps the particles of a spawned effect. Each play has
// that effect's colliders in its own frame, which its particles store.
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

void ExecutionContext::collide_in_plays(const Operand* operands, const Segment& segment) {
    const Chunk& chunk = *chunk_;
    const EmitterState& emitter = *segment.emitter;
    const Range rows = chunk.rows_of(segment);
    const Operand began_in = operands[swept_path::began];
    const auto began = [&](std::size_t row) {
        const Memory& memory = interpreter_.memory();
        return varies(began_in.bank) ? *memory.array(began_in).row(row) : memory.scalars[began_in];
    };
    const float step_seconds = inputs_[input::step_seconds];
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

} // namespace motes::detail
