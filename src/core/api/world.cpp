#include "core/api/state.hpp"
#include "core/effect/suggest.hpp"
#include "core/geometry/pose.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <chrono>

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
        if (!column) continue;
        if (emitter.on_gpu) accelerator.shift(instance, instance.index_of(emitter), *column, part);
        const detail::ParticleRows rows = emitter.list.rows();
        for (std::size_t i = 0; i < rows.count; i += rows.in_block_from(i)) {
            for (float& value : std::span(&rows[i][*column], rows.in_block_from(i))) value += part;
        }
    }
}

void shift_instance(detail::InstanceState& instance, Vec3 offset,
                    detail::Accelerator& accelerator) {
    using detail::operator+;
    for (Vec3* point : {&instance.motion->stepped.position, &instance.motion->shown.position,
                        &instance.motion->target.position, &instance.motion->inputs.home,
                        &instance.motion->inputs.shift}) {
        *point = *point + offset;
    }
    instance.is_settled = false;
    for (detail::EmitterState& emitter : instance.emitters) {
        const auto shift = [&](std::size_t first_slot) {
            shift_columns(instance, emitter, first_slot, offset, accelerator);
        };
        shift(detail::slot::frame);
        if (emitter.program->local) continue;
        shift(detail::slot::position);
        shift(detail::slot::birth_pose);
        for (std::size_t i = 0; i < emitter.program->style.trail_points; ++i)
            shift(detail::slot::trail + 3 * i);
    }
}

/// No other world that lives has this address, and none that had it was made at this time.
std::uint64_t new_tag(const void* world) {
    const auto now = std::chrono::steady_clock::now().time_since_epoch().count();
    return detail::combine(reinterpret_cast<std::uintptr_t>(world),
                           static_cast<std::uint64_t>(now)) |
           1U;
}

} // namespace

std::vector<std::string_view> simd_targets() {
    std::vector<std::string_view> names;
    for (const Kernels* kernels : detail::supported_kernels()) names.emplace_back(kernels->name());
    return names;
}

World::State::State(detail::Heap::Owner own, WorldSettings chosen, const detail::Kernels& kernels)
    : heap(std::move(own)), settings(std::move(chosen)), tag(new_tag(this)),
      bodies(detail::collide_kernels(kernels.target), busy, tag, heap.get(), conventions),
      simulation(kernels, settings, bodies),
      gpu_backend(settings.gpu && conventions.in.is_identity() &&
                          settings.color_space == ColorSpace::srgb
                      ? settings.gpu->accelerate_(settings.gpu, simulation, instances)
                      : nullptr) {}

World::World() : World(*create({})) {}
World::World(std::unique_ptr<State> state) : state_(std::move(state)) {}
World::World(World&& other) noexcept = default;
World& World::operator=(World&& other) noexcept = default;
World::~World() = default;

Result<World> World::create(const WorldSettings& settings) {
    for (const Status& status :
         {check_range("step_rate", settings.step_rate, 1, 10'000),
          check_range("max_frame_seconds", settings.max_frame_seconds, 1e-4, 60),
          check_range("units_per_meter", settings.units_per_meter, 1e-3F, 10'000),
          check_range("axes", static_cast<int>(settings.axes), 0,
                      static_cast<int>(Axes::z_up_left_handed)),
          check_range("color_space", static_cast<int>(settings.color_space), 0,
                      static_cast<int>(ColorSpace::linear)),
          check_range("depth_range", static_cast<int>(settings.depth_range), 0,
                      static_cast<int>(DepthRange::one_to_zero)),
          check_range("jobs.threads", static_cast<double>(settings.jobs.threads), 1,
                      detail::JobRunner::max_workers)}) {
        if (!status) return status.error();
    }
    if (!State::checked(settings.budget, {}))
        return Error{"the budget has a negative distance, or an unknown at_cap"};
    if ((settings.allocator.allocate == nullptr) != (settings.allocator.free == nullptr))
        return Error{"the allocator needs both of its functions"};
    if ((settings.profiler.begin == nullptr) != (settings.profiler.end == nullptr))
        return Error{"the profiler needs both of its functions"};
    for (const Kernels* kernels : detail::supported_kernels()) {
        if (settings.simd != "best" && settings.simd != kernels->name()) continue;
        WorldSettings chosen = settings;
        chosen.simd = kernels->name();
        detail::Heap::Owner heap = detail::Heap::make(settings.allocator);
        const detail::CallScope call(heap.get());
        return World(std::make_unique<State>(std::move(heap), std::move(chosen), *kernels));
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
    const auto call = state_->enter();
    offset = state_->conventions.in(offset);
    if (state_->busy || !detail::is_finite(offset) || !state_->bodies.can_shift(offset))
        return false;
    bool overflows = !state_->simulation.context().forces.can_shift(offset);
    state_->instances.for_each([&](const detail::InstanceState& instance) {
        overflows = overflows || !detail::is_finite(instance.motion->target.position + offset);
    });
    if (overflows) return false;
    state_->bodies.shift(offset);
    state_->budgets.shift_viewers(offset, state_->settings.depth_range);
    state_->simulation.context().forces.shift(offset);
    state_->simulation.events().shift(offset);
    state_->instances.for_each([&](detail::InstanceState& instance) {
        shift_instance(instance, offset, *state_->accelerator);
    });
    return true;
}

Bodies& World::bodies() {
    return state_->bodies.bodies();
}

const Bodies& World::bodies() const {
    return state_->bodies.bodies();
}

bool World::set_callback(std::string_view name, Callback callback) {
    const auto call = state_->enter();
    if (state_->busy) return false;
    auto& callbacks = state_->simulation.context().callbacks;
    if (callback) {
        callbacks.insert_or_assign(std::string(name), std::move(callback));
    } else {
        callbacks.erase(std::string(name));
    }
    return true;
}

std::vector<Status> World::prepare_for_gpu(const CompiledEffect& effect) {
    const auto& program = detail::EffectProgram::of(effect);
    if (state_->busy || !program) return {};
    return state_->accelerator->prepare(program);
}

Status World::runs_on_gpu(Instance instance, std::size_t emitter) const {
    const detail::InstanceState* found = state_->find(instance);
    if (found == nullptr) return Error{"the instance is not playing"};
    if (emitter >= found->emitters.size()) return Error{"the effect has no such emitter"};
    if (found->backend != Backend::gpu) return Error{"the instance was played on the CPU"};
    if (state_->settings.gpu && !state_->gpu_backend)
        return Error{"the GPU backend works only in the default units, axes and colour space"};
    return state_->accelerator->status_of(*found, emitter);
}

void World::wait_for_gpu() {
    if (!state_->busy) state_->accelerator->wait();
}

std::uint64_t World::step_count() const {
    return state_->simulation.context().steps;
}

const WorldSettings& World::settings() const {
    return state_->settings;
}

} // namespace motes
