#include "graphics/gpu/gpu_backend.hpp"

#include "graphics/gpu/suitability.hpp"

#include <algorithm>
#include <bit>
#include <limits>

namespace motes::detail {
namespace {

bool is_success(const Status& status) {
    return static_cast<bool>(status);
}

/// The float that has this `sort_key`.
float float_of_key(std::uint32_t key) {
    constexpr float largest = std::numeric_limits<float>::max();
    const auto value = std::bit_cast<float>(key >> 31U != 0 ? key & 0x7fffffffU : ~key);
    return std::clamp(value, -largest, largest);
}

} // namespace

GpuBackend::GpuBackend(std::shared_ptr<Gpu> gpu, Simulation& simulation, Instances& instances)
    : simulation_(simulation), gpu_context_{Device(std::move(gpu)), simulation, instances} {}

std::vector<Status> GpuBackend::first_verdicts(const EffectProgram& effect,
                                               std::span<const EmitterState> states) {
    std::vector<Status> suitabilities;
    suitabilities.reserve(effect.emitters.size());
    for (std::size_t i = 0; i < effect.emitters.size(); ++i) {
        suitabilities.push_back(check_suitability(
            effect.emitters[i], states.empty() ? Features{} : states[i].particles->features));
    }
    keep_sub_emitters_with_parents(effect, suitabilities);
    return suitabilities;
}

std::vector<Status> GpuBackend::prepare(const std::shared_ptr<const EffectProgram>& effect) {
    std::vector<Status> suitabilities = first_verdicts(*effect);
    Device& device = gpu_context_.device;
    const Device::Session session(device);
    for (std::size_t i = 0; i < suitabilities.size(); ++i) {
        const EmitterProgram& emitter = effect->emitters[i];
        Status& suitability = suitabilities[i];
        std::vector<std::pair<Role, const Style*>> roles;
        for (const Role role : stepping_roles(*effect, i)) roles.emplace_back(role, &emitter.style);
        std::vector utilities{UtilityKernel::compact, UtilityKernel::admit};
        emitter.for_each_style(false, [&](const Style& style) {
            roles.insert(roles.end(), {{Role::draw_now, &style}, {Role::draw_ahead, &style}});
            if (style.phase == Phase::by_depth)
                utilities.insert(utilities.end(), sort_utilities.begin(), sort_utilities.end());
        });
        if (suitability) suitability = session.status();
        for (const UtilityKernel utility : utilities) {
            if (suitability) suitability = device.prepare(utility);
        }
        for (const auto& [role, style] : roles) {
            if (!suitability) break;
            const auto kernel = device.kernel(effect, emitter, emitter.lean, role, *style);
            if (!kernel) suitability = kernel.error();
        }
    }
    keep_sub_emitters_with_parents(*effect, suitabilities);
    return suitabilities;
}

DeviceInstance* GpuBackend::find(const InstanceState& instance) const {
    const auto found =
        instance.backend == Backend::gpu ? records_.find(instance.handle.id) : records_.end();
    return found != records_.end() ? found->second.device.get() : nullptr;
}

void GpuBackend::move_to_gpu(InstanceState& instance) {
    if (instance.backend != Backend::gpu) return;
    const auto [entry, is_new] = records_.try_emplace(instance.handle.id);
    auto& [suitabilities, there, measurement] = entry->second;
    if (is_new) suitabilities = first_verdicts(*instance.effect, instance.emitters);
    if (there || std::ranges::none_of(suitabilities, is_success)) return;
    const Device::Session session(gpu_context_.device);
    if (!session.status()) std::ranges::replace_if(suitabilities, is_success, session.status());
    gpu_context_.device.sweep();
    while (std::ranges::any_of(suitabilities, is_success)) {
        auto moved = std::make_unique<DeviceInstance>(instance, gpu_context_);
        const std::optional<Fallback> fallback = moved->upload(suitabilities);
        if (!fallback) {
            there = std::move(moved);
            return;
        }
        suitabilities[fallback->emitter] = fallback->reason;
        keep_sub_emitters_with_parents(*instance.effect, suitabilities);
    }
}

void GpuBackend::move_to_cpu(InstanceState& instance) {
    DeviceInstance* there = find(instance);
    if (there == nullptr) return;
    const Device::Session session(gpu_context_.device);
    InstanceRecord& record = records_[instance.handle.id];
    for (EmitterState& emitter : instance.emitters) {
        if (!std::exchange(emitter.on_gpu, false)) continue;
        const std::size_t index = instance.index_of(emitter);
        if (session.status() && there->download(index)) continue;
        simulation_.count(emitter, {.died = emitter.counts.live});
        record.suitabilities[index] =
            Error{"its particles were lost, as " +
                  (session.status() ? "there was no memory to read them back into"
                                    : session.status().error().message)};
    }
    keep_sub_emitters_with_parents(*instance.effect, record.suitabilities);
    record.device.reset();
    record.measurement = {};
}

void GpuBackend::forget(InstanceState& instance) {
    if (instance.backend != Backend::gpu) return;
    for (EmitterState& emitter : instance.emitters) {
        if (std::exchange(emitter.on_gpu, false))
            simulation_.count(emitter, {.died = emitter.counts.live});
    }
    records_.erase(instance.handle.id);
}

void GpuBackend::reset_placement(InstanceState& instance) {
    move_to_cpu(instance);
    records_.erase(instance.handle.id);
}

void GpuBackend::refuse(InstanceState& instance, const Fallback& fallback) {
    move_to_cpu(instance);
    std::vector<Status>& suitabilities = records_[instance.handle.id].suitabilities;
    suitabilities[fallback.emitter] = fallback.reason;
    keep_sub_emitters_with_parents(*instance.effect, suitabilities);
    move_to_gpu(instance);
}

/// Gives up the instance's particles if the GPU cannot be reached.
bool GpuBackend::is_lost(InstanceState& instance, const Device::Session& session) {
    if (!session.status()) move_to_cpu(instance);
    return !session.status();
}

void GpuBackend::step(InstanceState& instance, BodyView view) {
    move_to_gpu(instance);
    if (find(instance) == nullptr) return;
    const Device::Session session(gpu_context_.device);
    if (is_lost(instance, session)) return;
    while (DeviceInstance* there = find(instance)) {
        there->catch_up(false);
        InstanceState* const only = &instance;
        simulation_.prepare_collision({&only, 1}, view);
        const std::optional<Fallback> fallback = there->step();
        if (!fallback) return;
        refuse(instance, *fallback);
    }
}

void GpuBackend::begin_frame() {
    ++frame_;
    if (!records_.empty()) frame_session_.emplace(gpu_context_.device);
    catch_up(false);
}

void GpuBackend::catch_up(bool waits) {
    if (records_.empty()) return;
    const Device::Session session(gpu_context_.device);
    if (!session.status()) return;
    for (const auto& [id, record] : records_) {
        if (record.device) record.device->catch_up(waits);
    }
}

void GpuBackend::shift(InstanceState& instance, std::size_t emitter, std::uint32_t column,
                       float amount) {
    const Device::Session session(gpu_context_.device);
    const bool can = session.status() && gpu_context_.device.prepare(UtilityKernel::shift);
    if (can) find(instance)->shift(emitter, column, amount);
    if (!can) move_to_cpu(instance);
    // The last answer is about the old origin.
    records_[instance.handle.id].measurement.asked_in.reset();
}

std::span<const DeviceBatch> GpuBackend::draw(std::span<InstanceState* const> listed,
                                              const Frustum& frustum, bool with_motion,
                                              double remainder) {
    std::optional<Device::Session> session;
    if (!records_.empty() && !session.emplace(gpu_context_.device).status()) return {};
    simulation_.context().view = frustum.inputs();
    for (;;) {
        packed_.clear();
        for (const InstanceState* instance : listed) {
            if (DeviceInstance* there = find(*instance)) packed_.push_back(there);
        }
        const auto failure = packer_.pack_all(packed_, with_motion, remainder);
        if (!failure) return packer_.batches();
        refuse(failure->instance->instance(), failure->fallback);
    }
}

void GpuBackend::read_box(Measurement& measurement) const {
    std::array<std::uint32_t, 6> keys{};
    gpu_context_.device.gpu().read(*measurement.report.buffer,
                                   std::as_writable_bytes(std::span(keys)));
    const auto corner = [&](std::size_t first) {
        return Vec3{float_of_key(keys[first]), float_of_key(keys[first + 1]),
                    float_of_key(keys[first + 2])};
    };
    measurement.latest =
        keys[0] <= keys[3] ? std::optional(Bounds{corner(0), corner(3)}) : std::nullopt;
    measurement.is_pending = false;
}

std::optional<Bounds> GpuBackend::measure(InstanceState& instance, double remainder) {
    DeviceInstance* there = find(instance);
    if (there == nullptr) return std::nullopt;
    Device& device = gpu_context_.device;
    const Device::Session session(device);
    if (!session.status()) return std::nullopt;
    Measurement& m = records_[instance.handle.id].measurement;
    constexpr std::size_t box_bytes = 6 * sizeof(float);
    if (!device.reserve(m.box, box_bytes) ||
        !device.reserve(m.report, box_bytes, Gpu::Use::report)) {
        move_to_cpu(instance);
        return std::nullopt;
    }
    const bool is_followed = m.asked_in && *m.asked_in + 1 >= frame_;
    if (is_followed && m.is_pending && device.gpu().has_arrived(*m.report.buffer)) read_box(m);
    if (!is_followed || !m.is_pending) {
        simulation_.context().view = Frustum().inputs();
        if (const auto failure = packer_.measure(*there, remainder, *m.box.buffer)) {
            refuse(instance, failure->fallback);
            return measure(instance, remainder);
        }
        device.gpu().copy(*m.box.buffer, *m.report.buffer, box_bytes);
        m.is_pending = true;
    }
    if (!is_followed) read_box(m);
    m.asked_in = frame_;
    return m.latest;
}

void GpuBackend::copy_back(InstanceState& instance, std::optional<std::size_t> only) {
    if (find(instance) == nullptr) return;
    const Device::Session session(gpu_context_.device);
    for (std::size_t i = 0; i < instance.emitters.size(); ++i) {
        if (!instance.emitters[i].on_gpu || only.value_or(i) != i) continue;
        if (session.status() && find(instance)->download(i)) continue;
        for (EmitterState& emitter : instance.emitters) {
            if (emitter.on_gpu) emitter.list.clear(simulation_.pool());
        }
        move_to_cpu(instance); // It tries again, and says so if the particles are lost.
    }
}

Status GpuBackend::status_of(const InstanceState& instance, std::size_t emitter) const {
    const auto found = records_.find(instance.handle.id);
    return found != records_.end() ? found->second.suitabilities[emitter]
                                   : first_verdicts(*instance.effect, instance.emitters)[emitter];
}

bool GpuBackend::may_have_particles(const InstanceState& instance) const {
    const DeviceInstance* there = find(instance);
    return there != nullptr && !there->is_empty();
}

std::size_t GpuBackend::bytes() const {
    std::size_t sum = 0;
    for (const auto& [id, record] : records_) sum += record.device ? record.device->bytes() : 0;
    return sum;
}

namespace {

std::unique_ptr<Accelerator> make_backend(std::shared_ptr<Gpu> gpu, Simulation& simulation,
                                          Instances& instances) {
    return std::make_unique<GpuBackend>(std::move(gpu), simulation, instances);
}

} // namespace
} // namespace motes::detail

motes::Gpu::Gpu() : accelerate_(detail::make_backend) {}
