#include "api/state.hpp"
#include "effect/suggest.hpp"
#include "geometry/pose.hpp"
#include "program/float_mode.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace motes {
namespace {

using detail::Kernels;

Status check_range(std::string_view name, double value, double least, double most) {
    if (value >= least && value <= most) return {};
    return Error{fmt::format("{} is {}; it must be from {} to {}", name, value, least, most)};
}

void shift_columns(detail::InstanceState& instance, detail::EmitterState& emitter,
                   std::size_t first_slot, Vec3 offset, detail::Accelerator& accelerator) {
    std::size_t slot = first_slot;
    for (const float part : {offset.x, offset.y, offset.z}) {
        const auto column = emitter.particles->layout.slots[slot++].column;
        if (column && emitter.on_gpu)
            accelerator.shift(instance, instance.index_of(emitter), *column, part);
        if (!column || emitter.store.size() == 0) continue;
        for (float& value : emitter.store.column(*column)) value += part;
    }
}

} // namespace

std::vector<std::string_view> simd_targets() {
    std::vector<std::string_view> names;
    for (const Kernels* kernels : detail::supported_kernels()) names.push_back(kernels->name);
    return names;
}

World::World() : World(*create({})) {}
World::World(std::unique_ptr<State> state) : state_(std::move(state)) {}
World::World(World&& other) noexcept = default;
World& World::operator=(World&& other) noexcept = default;
World::~World() = default;

Result<World> World::create(const WorldSettings& settings) {
    for (const Status& status :
         {check_range("step_rate", settings.step_rate, 1, 10'000),
          check_range("max_frame_seconds", settings.max_frame_seconds, 1e-4, 60),
          check_range("jobs.threads", static_cast<double>(settings.jobs.threads), 1, 256)}) {
        if (!status) return status.error();
    }
    for (const Kernels* kernels : detail::supported_kernels()) {
        if (settings.simd != "best" && settings.simd != kernels->name) continue;
        WorldSettings chosen = settings;
        chosen.simd = kernels->name;
        return World(std::make_unique<State>(std::move(chosen), *kernels));
    }
    std::string known = "best";
    for (const std::string_view name : simd_targets()) known += fmt::format(", {}", name);
    return Error{fmt::format("this processor has no SIMD target {}; choose from {}",
                             detail::quote(settings.simd), known)};
}

bool World::set_time_scale(double scale) {
    if (state_->busy || !(scale >= 0 && scale <= 100)) return false;
    state_->time_scale = scale;
    return true;
}

bool World::shift_origin(Vec3 offset) {
    using detail::operator+;
    const detail::StandardFloatMode mode;
    const auto overflows = [&](const detail::InstanceState* instance) {
        return instance->effect && !detail::is_finite(instance->target.position + offset);
    };
    if (state_->busy || !detail::is_finite(offset) || !state_->bodies.can_shift(offset) ||
        std::ranges::any_of(state_->roster.all(), overflows)) {
        return false;
    }
    const auto gpu = state_->accelerator.hold();
    state_->bodies.shift(offset);
    state_->simulator.events().shift(offset);
    for (detail::InstanceState* instance : state_->roster.all()) {
        if (!instance->effect) continue;
        for (Vec3* point : {&instance->stepped.position, &instance->shown.position,
                            &instance->target.position, &instance->home, &instance->shift}) {
            *point = *point + offset;
        }
        for (detail::EmitterState& emitter : instance->emitters) {
            if (emitter.program->local) continue;
            const auto shift = [&](std::size_t first_slot) {
                shift_columns(*instance, emitter, first_slot, offset, state_->accelerator);
            };
            shift(detail::slot::position);
            shift(detail::slot::birth_pose);
            for (std::size_t i = 0; i < emitter.program->style.trail_points; ++i)
                shift(detail::slot::trail + 3 * i);
        }
    }
    return true;
}

Bodies& World::bodies() {
    return state_->bodies.bodies();
}

const Bodies& World::bodies() const {
    return state_->bodies.bodies();
}

bool World::set_callback(std::string_view name, Callback callback) {
    if (!state_->busy) state_->simulator.callbacks().set(name, std::move(callback));
    return !state_->busy;
}

std::uint64_t World::step_count() const {
    return state_->steps;
}

const WorldSettings& World::settings() const {
    return state_->settings;
}

} // namespace motes
