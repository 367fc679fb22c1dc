#pragma once

#include "core/world/worker.hpp"

#include <algorithm>
#include <bit>

// A source describes births, in order: `open` turns to a batch, and `take` writes its next ones to
// the arrays of `Bank::birth`, but for their ids.
namespace motes::detail {

struct ScheduledBirths {
    static constexpr auto program = &ParticleProgram::spawn;
    std::span<const BirthRun> runs;
    BirthQueue& queue;

    void open(const SpawnBatch& batch) const {
        queue.open(runs.subspan(batch.sources.first, batch.sources.size()), batch.instance->span);
    }
    void take(const SpawnBatch& batch, std::size_t count, float* arrays) const {
        if (batch.emitter->program->spreads_bursts) return queue.take_numbered(count, arrays);
        queue.take(count, arrays);
    }
};

inline void describe_child(const SpawnRequest& request, std::size_t child, const Schedule& schedule,
                           float* arrays) {
    const auto write = [&](std::size_t operand, auto... parts) {
        ((arrays[operand++ * chunk_stride] = parts), ...);
    };
    const SpawnPath& path = request.path;
    const float span = request.instance->span_steps();
    const float share =
        std::clamp(path.first + path.interval * static_cast<float>(child), 0.0F, 1.0F);
    const float time = std::clamp(path.time + path.steps * share, 0.0F, span);
    const Vec3 p = path.place + path.way * share;
    const Quat q = request.rotation;
    const Vec3 v = request.velocity;
    const Color c = request.color;
    write(birth::rest, span - time);
    write(birth::progress, request.instance->progress_at(schedule, time));
    write(birth::key,
          std::bit_cast<float>(static_cast<std::uint32_t>(combine(request.key, child))));
    write(birth::lineage, std::bit_cast<float>(request.lineage));
    write(birth::pose, p.x, p.y, p.z, q.x, q.y, q.z, q.w, request.scale);
    write(birth::given + slot::velocity, v.x, v.y, v.z);
    write(birth::given + slot::size, request.size);
    write(birth::given + slot::color, c.r, c.g, c.b, c.a);
    write(birth::placing, static_cast<float>(request.placing));
    for (std::size_t i = 0; request.has_frame && i < request.frame.size(); ++i)
        write(birth::frame + i, request.frame[i]);
}

struct Children {
    static constexpr auto program = &ParticleProgram::child;
    std::span<const QueuedRequest> queue;
    std::size_t next = 0;
    std::size_t taken = 0; ///< Of that request.

    void open(const SpawnBatch& batch) {
        batch.emitter->children += batch.admitted;
        next = batch.sources.first;
        taken = 0;
    }
    void take(const SpawnBatch& batch, std::size_t count, float* arrays) {
        const bool is_numbered = batch.emitter->program->spreads_bursts;
        for (const float* end = arrays + count; arrays != end; ++arrays) {
            const SpawnRequest& request = *queue[next].request;
            describe_child(request, taken, batch.emitter->schedule, arrays);
            if (is_numbered) {
                arrays[birth::burst_index * chunk_stride] = static_cast<float>(taken);
                arrays[birth::burst_size * chunk_stride] =
                    request.path.is_one_moment() ? static_cast<float>(request.count) : 0;
            }
            if (++taken != request.count) continue;
            taken = 0;
            ++next;
        }
    }
};

struct GivenBirths {
    static constexpr auto program = &ParticleProgram::add;
    std::span<const NewParticle> given;

    void open(const SpawnBatch& /*batch*/) const {}
    void take(const SpawnBatch& batch, std::size_t count, float* arrays) {
        const auto array = [&](std::size_t operand) { return arrays + operand * chunk_stride; };
        std::fill_n(array(birth::rest), count, 0.0F);
        std::fill_n(array(birth::along), count, 1.0F);
        std::fill_n(array(birth::progress), count,
                    batch.instance->progress_at(batch.emitter->schedule, 0));
        for (std::size_t i = 0; i < count; ++i) {
            const auto give = [&](std::size_t first, bool is_given,
                                  std::initializer_list<float> parts) {
                array(birth::is_given + first)[i] = is_given ? 1 : 0;
                for (const float part : parts) array(birth::given + first++)[i] = part;
            };
            const NewParticle& particle = given[i];
            const Vec3 p = particle.position.value_or(Vec3{});
            const Vec3 v = particle.velocity.value_or(Vec3{});
            const Color c = particle.color.value_or(Color{});
            give(slot::position, particle.position.has_value(), {p.x, p.y, p.z});
            give(slot::velocity, particle.velocity.has_value(), {v.x, v.y, v.z});
            give(slot::life, particle.life.has_value(), {particle.life.value_or(0)});
            give(slot::size, particle.size.has_value(), {particle.size.value_or(0)});
            give(slot::color, particle.color.has_value(), {c.r, c.g, c.b, c.a});
            const auto [low, high] = halves_of(particle.user_data.value_or(0));
            array(birth::user_data)[i] = low;
            array(birth::user_data + 1)[i] = high;
        }
        given = given.subspan(count);
    }
};

} // namespace motes::detail
