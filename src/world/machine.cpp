#include "world/machine.hpp"

#include "geometry/pose.hpp"
#include "world/instance.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstring>

namespace motes::detail {

Machine::Succession::Succession(Machine& machine, const Store& store, const Store* next)
    : machine_(machine) {
    // Past this, most chunks of a store have one before them that can fetch them.
    constexpr std::size_t most_rows = 8 * chunk_size;
    if (next == nullptr || store.size() > most_rows) return;
    machine.leader_ = &store;
    machine.follower_ = next;
}

Machine::Machine(const Kernels& kernels, double step_rate, Surroundings& surroundings)
    : interpreter_(kernels, &surroundings), surroundings_(surroundings), step_rate_(step_rate) {
    inputs_[input::step_seconds] = static_cast<float>(1 / step_rate);
    inputs_[input::step_rate] = static_cast<float>(step_rate);
}

bool Machine::prepare(const EffectProgram& effect) {
    if (births_.size() == 0) {
        if (!births_.reserve(birth::count * Interpreter::chunk_stride)) return false;
        std::fill_n(births_.data(), births_.size(), 0.0F);
    }
    interpreter_.memory().bind(Bank::input, inputs_.data());
    interpreter_.memory().bind(Bank::birth, births_.data(), Interpreter::chunk_stride);
    return interpreter_.reserve(effect.uniforms, effect.temporaries);
}

void Machine::enter(const InstanceState& instance, const Span& span) {
    interpreter_.memory().bind(Bank::parameter, instance.parameters.data());
    interpreter_.memory().bind(Bank::table, instance.effect->tables.data());
    inputs_[input::stopped_for] =
        instance.stopped
            ? static_cast<float>(static_cast<double>(instance.steps - instance.stopped_at) +
                                 span.steps)
            : -1;
    inputs_[input::detail] = instance.detail * detail_;
    inputs_[input::teleports] = std::bit_cast<float>(instance.teleports);
    first_step_ = instance.steps;
    span_ = span.steps;
    inputs_[input::span] = static_cast<float>(span.steps);

    const Transform& before = instance.stepped;
    const Transform& after = span.end_pose;
    set_pose(input::pose_before, before);
    set_pose(input::pose, after);
    rate_ = span.steps > 0 ? PoseRate{} : instance.rate;
    distance_ = 0;
    if (span.steps > 0 && before != after) {
        const auto per_second = static_cast<float>(step_rate_ / span.steps);
        distance_ = detail::distance(before.position, after.position);
        rate_.velocity = (after.position - before.position) * per_second;
        rate_.scale_rate = (after.scale - before.scale) / after.scale * per_second;
        if (before.rotation != after.rotation)
            rate_.angular_velocity = rotation_between(before.rotation, after.rotation) * per_second;
    }
    if (before.rotation != after.rotation) {
        set_pose(input::pose_before,
                 {before.position, nearest(before.rotation, after.rotation), before.scale});
    }
    set_vector(input::velocity, rate_.velocity);
    set_vector(input::angular_velocity, rate_.angular_velocity);
    inputs_[input::scale_rate] = rate_.scale_rate;
    set_vector(input::home, instance.home);
    set_vector(input::shift, instance.shift);
}

void Machine::set_view(std::span<const float, input::count - input::view> view) {
    std::ranges::copy(view, inputs_.begin() + input::view);
}

void Machine::evaluate(const Program& program, std::uint32_t key, double time, double progress) {
    set_time(time);
    inputs_[input::key] = std::bit_cast<float>(key);
    inputs_[input::progress] = static_cast<float>(progress);
    interpreter_.begin(program);
}

float Machine::amount(std::size_t result) const {
    const float value = interpreter_.result(result);
    return std::isfinite(value) ? value : 0;
}

void Machine::begin(const Program& program) {
    if (program.footprint.collides) surroundings_.approach();
    set_time(span_);
    interpreter_.begin_again(program);
}

const Memory& Machine::memory_at(const Store& store, std::size_t row) {
    set_time(span_);
    interpreter_.memory().bind(Bank::column, store.data() + row, store.stride());
    return interpreter_.memory();
}

void Machine::run(const Store& store, std::size_t row, std::size_t count, std::size_t next_row,
                  Stores stores) {
    interpreter_.memory().bind(Bank::column, store.data() + row, store.stride());
    interpreter_.run(count, upcoming(store, row, count, next_row), stores);
}

Upcoming Machine::upcoming(const Store& store, std::size_t row, std::size_t count,
                           std::size_t next_row) const {
    if (&store == leader_) {
        const std::size_t same_row =
            follower_->first() + (std::max(row, store.first()) - store.first());
        if (same_row < follower_->end()) return {follower_->data() + same_row, follower_->stride()};
    }
    const bool is_last = next_row == row || (next_row > row && count < chunk_size);
    return is_last ? Upcoming{} : Upcoming{store.data() + next_row, store.stride()};
}

Transform Machine::pose_at(double time) const {
    return between(pose(input::pose_before), pose(input::pose), time < span_ ? time / span_ : 1);
}

float Machine::progress_at(const Schedule& schedule, double time) const {
    const double elapsed = static_cast<double>(first_step_) + time - schedule.cycle_start;
    return static_cast<float>(schedule.cycle_length > 0 ? elapsed / schedule.cycle_length : 0);
}

void Machine::set_time(double steps) {
    inputs_[input::time] =
        static_cast<float>((static_cast<double>(first_step_) + steps) / step_rate_);
}

void Machine::set_vector(std::size_t first, Vec3 value) {
    std::memcpy(&inputs_[first], &value, sizeof value);
}

void Machine::set_pose(std::size_t first, const Transform& pose) {
    static_assert(sizeof pose == pose_size * sizeof(float));
    std::memcpy(&inputs_[first], &pose, sizeof pose);
}

Transform Machine::pose(std::size_t first) const {
    const float* at = &inputs_[first];
    return {{at[0], at[1], at[2]}, {at[3], at[4], at[5], at[6]}, at[7]};
}

} // namespace motes::detail
