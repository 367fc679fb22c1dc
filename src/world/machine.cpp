#include "world/machine.hpp"

#include "geometry/pose.hpp"
#include "world/instance.hpp"

#include <algorithm>
#include <bit>
#include <cmath>

namespace motes::detail {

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

    Transform before = instance.stepped;
    Vec3 velocity = span.steps > 0 ? Vec3{} : instance.velocity;
    distance_ = 0;
    if (span.steps > 0 && before.position != span.end_pose.position) {
        distance_ = detail::distance(before.position, span.end_pose.position);
        velocity = (span.end_pose.position - before.position) *
                   static_cast<float>(step_rate_ / span.steps);
    }
    if (before.rotation != span.end_pose.rotation)
        before.rotation = nearest(before.rotation, span.end_pose.rotation);
    first_pose_ = before;
    last_pose_ = span.end_pose;
    set_pose(input::pose_before, before);
    set_pose(input::pose, span.end_pose);
    set_vector(input::velocity, velocity);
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
    interpreter_.run(count, static_cast<std::ptrdiff_t>(next_row - row), stores);
}

Vec3 Machine::velocity() const {
    return {inputs_[input::velocity], inputs_[input::velocity + 1], inputs_[input::velocity + 2]};
}

Transform Machine::pose_at(double time) const {
    return between(first_pose_, last_pose_, time < span_ ? time / span_ : 1);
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
    inputs_[first] = value.x;
    inputs_[first + 1] = value.y;
    inputs_[first + 2] = value.z;
}

void Machine::set_pose(std::size_t first, const Transform& pose) {
    set_vector(first, pose.position);
    set_vector(first + 3, {pose.rotation.x, pose.rotation.y, pose.rotation.z});
    inputs_[first + 6] = pose.rotation.w;
    inputs_[first + 7] = pose.scale;
}

} // namespace motes::detail
