#include "core/world/follow.hpp"

#include "core/world/stages.hpp"

#include <algorithm>
#include <bit>

namespace motes::detail {
namespace {

std::uint64_t parent_key(float rule, float id) {
    return std::uint64_t{std::bit_cast<std::uint32_t>(rule)} << 32U |
           std::bit_cast<std::uint32_t>(id);
}

/// Adds the frames that the live parents of one rule give.
void list_parents(InstanceState& instance, const RuleName& rule, Worker& worker) {
    EmitterState& parents = instance.emitters[rule.emitter];
    if (parents.list.empty()) return;
    worker.list.clear();
    worker.list.add(instance, parents, parents.list.rows(), 0);
    worker.list.for_each_chunk(WorkList::Order::forward, [&](const Chunk& chunk) {
        worker.context.run(parents.particles->rules[rule.rule], chunk);
        std::array<Values, attached::epoch> results;
        for (std::size_t i = 0; i < results.size(); ++i)
            results[i] = worker.context.result(rule_result::frame + i);
        const Range rows = chunk.rows_of(chunk.segments[0]);
        for (std::size_t row = rows.first; row < rows.end; ++row) {
            ParentFrame& frame = worker.parents.frames.emplace_back();
            frame.key = parent_key(rule.number(), chunk[row][slot::id]);
            const auto at = [&](std::size_t i) { return results[i][row]; };
            frame.pose = {{at(0), at(1), at(2)}, {at(3), at(4), at(5), at(6)}, at(7)};
            frame.velocity = {at(attached::velocity), at(attached::velocity + 1),
                              at(attached::velocity + 2)};
        }
    });
}

/// A follower's columns of `slot::frame`.
class Attached {
public:
    explicit Attached(const EmitterState& emitter) {
        for (std::size_t part = 0; part < columns_.size(); ++part)
            columns_[part] = emitter.particles->layout.slots[slot::frame + part].column.value_or(0);
    }

    void turn_to(ParticleRow row) { row_ = row; }

    [[nodiscard]] float& operator[](std::size_t part) const { return row_[columns_[part]]; }

    [[nodiscard]] std::uint64_t parent() const {
        return parent_key((*this)[attached::rule], (*this)[attached::parent]);
    }

    /// It has come to the frame in so many seconds.
    void move_to(const ParentFrame& frame, float seconds) const {
        const auto& self = *this;
        const Transform& to = frame.pose;
        const Quat before{self[3], self[4], self[5], self[6]};
        PoseRate rate{frame.velocity};
        if (seconds > 0) {
            if (before != to.rotation)
                rate.angular_velocity = rotation_between(before, to.rotation) * (1 / seconds);
            rate.scale_rate = (1 - self[7] / to.scale) / seconds;
        }
        write(attached::pose, std::bit_cast<std::array<float, pose_size>>(to));
        set_rate(rate);
    }

    void let_go() const {
        set_rate({});
        (*this)[attached::rule] = -1;
    }

private:
    void write(std::size_t first, std::span<const float> parts) const {
        for (const float part : parts) (*this)[first++] = finite_or_zero(part);
    }

    void set_rate(const PoseRate& rate) const {
        const auto [v, w, growth] = rate;
        write(attached::velocity, std::array{v.x, v.y, v.z});
        write(attached::angular_velocity, std::array{w.x, w.y, w.z, growth});
    }

    std::array<std::uint32_t, attached::count> columns_{};
    ParticleRow row_;
};

/// Moves the living followers of one instance's dead parents to where those have died.
void move_to_last_frames(std::span<const QueuedRequest> deaths, ParentTable& parents) {
    parents.frames.clear();
    for (const QueuedRequest& death : deaths) {
        const auto& at = death.request->frame;
        parents.frames.push_back({parent_key(at[attached::rule], at[attached::parent]),
                                  {{at[0], at[1], at[2]}, {at[3], at[4], at[5], at[6]}, at[7]}});
    }
    parents.index();
    const InstanceState& instance = *deaths[0].request->instance;
    for (const std::size_t index : instance.effect->followers) {
        const EmitterState& emitter = instance.emitters[index];
        const ParticleRows rows = emitter.list.rows();
        Attached own(emitter);
        for (std::size_t row = 0; row < rows.count; ++row) {
            if (emitter.program->style.runs_out && *emitter.find(slot::dead_for, rows[row]) >= 0)
                continue;
            own.turn_to(rows[row]);
            if (const ParentFrame* frame = parents.find(own.parent())) own.move_to(*frame, 0);
        }
    }
}

void follow_emitter(InstanceState& instance, const EmitterState& emitter, Worker& worker) {
    ParentTable& parents = worker.parents;
    parents.frames.clear();
    for (const RuleName& rule : emitter.program->follows) list_parents(instance, rule, worker);
    parents.index();
    const auto step_seconds = static_cast<float>(1 / worker.context.step().step_rate);
    const ParticleRows rows = emitter.list.rows();
    Attached own(emitter);
    for (std::size_t row = 0; row < rows.count; ++row) {
        own.turn_to(rows[row]);
        if (!(own[attached::rule] > 0)) continue;
        const ParentFrame* found = parents.find(own.parent());
        if (found == nullptr) {
            own.let_go();
            continue;
        }
        // A newborn's frame is of no exact moment, so how that turns is measured from its next
        // step.
        const float span = instance.span_steps();
        own.move_to(*found, rows[row][slot::age] > span ? span * step_seconds : 0);
    }
}

} // namespace

// A last frame waits for the followers that were asked for with it, and for the particles that
// those emit if they are root particles.
void take_last_frames(Task& task, std::size_t first, Worker& worker) {
    constexpr std::uint32_t generations = 2;
    Array<QueuedRequest>& queue = worker.queue;
    std::size_t end = queue.size();
    while (end > first && queue[end - 1].request->emitter == SpawnRequest::last_frame) --end;
    worker.collector.open_requests();
    std::size_t due = end;
    for (std::size_t i = end; i < queue.size(); ++i) {
        SpawnRequest later = *queue[i].request;
        if (later.key++ == generations) {
            queue[due++] = queue[i];
        } else {
            worker.collector.requests.push_back(later);
        }
    }
    task.requests_of_moves = {&worker, worker.collector.close_requests()};
    for (std::size_t begin = end, next = end; begin < due; begin = next) {
        while (next < due && queue[next].list == queue[begin].list) ++next;
        move_to_last_frames(std::span(queue).subspan(begin, next - begin), worker.parents);
    }
    queue.resize(end);
}

void follow_parents(const Task& task, Worker& worker) {
    if (task.part != 0) return;
    for (const std::size_t index : task.instances[0]->effect->followers) {
        for (InstanceState* instance : task.instances) {
            if (!instance->emitters[index].list.empty() &&
                instance->is_stepping(instance->emitters[index]))
                follow_emitter(*instance, instance->emitters[index], worker);
        }
    }
}

} // namespace motes::detail
