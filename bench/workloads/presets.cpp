#include "stopwatch.hpp"
#include "workloads/instances.hpp"
#include "workloads/released.hpp"
#include "workloads/workloads.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <memory>

namespace motes::bench {
namespace {

void multiply(Value& value, std::uint32_t factor) {
    if (value.form == Value::Form::number) value.number *= static_cast<float>(factor);
    if (value.form == Value::Form::text) value.text = fmt::format("({}) * {}", value.text, factor);
    for (Value& part : value.parts) multiply(part, factor);
}

/// Rules stay as they are, since children multiply with their parents.
CompiledEffect multiplied(const CompiledEffect& preset, std::uint32_t factor) {
    if (factor == 1) return preset;
    Effect effect = preset.source();
    for (Emitter& emitter : effect.emitters) {
        multiply(emitter.emit.rate, factor);
        multiply(emitter.emit.per_distance, factor);
        for (Burst& burst : emitter.emit.bursts) multiply(burst.count, factor);
        if (emitter.capacity) *emitter.capacity *= factor;
    }
    return value_or_throw(compile(std::move(effect)));
}

/// Repeats a call, which returns its count of particles, for long enough to time it.
template <class Call>
Span span_of_calls(const Call& call) {
    constexpr double enough_seconds = 0.004;
    Span span;
    const double start = processor_seconds();
    for (std::size_t batch = 1; span.seconds < enough_seconds; batch *= 2) {
        for (std::size_t i = 0; i < batch; ++i) span.particles += call();
        span.frames += batch;
        span.seconds = processor_seconds() - start;
    }
    return span;
}

Playback load_repeatedly(std::string_view text, const std::string& /*simd*/) {
    return [text] {
        return span_of_calls(
            [text] { return value_or_throw(read_effect(text)).source().emitters.size(); });
    };
}

/// Each instance plays for a step, so that no work can be put off.
Playback play_repeatedly(const CompiledEffect& effect, const std::string& simd) {
    const auto world = std::make_shared<World>(value_or_throw(World::create({.simd = simd})));
    return [world, effect] {
        return span_of_calls([&] {
            const Instance instance = world->play(effect);
            world->step();
            const std::uint64_t live = world->counts().live;
            world->kill(instance);
            return live;
        });
    };
}

} // namespace

Playback play_preset(const std::string& name, std::size_t instances, std::uint32_t factor,
                     const std::string& simd) {
    const Camera sees_all = perspective_camera({.eye{0, 40, 65}, .fov_degrees = 60}, {1920, 1080});
    return play_instances(multiplied(load_released(name), factor), instances, sees_all, simd);
}

std::vector<Workload> released_presets() {
    std::vector<Workload> all;
    for (const ReleasedPreset& preset : released) {
        const std::string name(preset.name);
        all.push_back({name, std::bind_front(play_preset, name, usual_instances, 1U)});
    }
    return all;
}

std::vector<Workload> preset_loads() {
    std::vector<Workload> all;
    all.reserve(released.size());
    for (const ReleasedPreset& preset : released)
        all.push_back({std::string(preset.name), std::bind_front(load_repeatedly, preset.text)});
    return all;
}

std::vector<Workload> prewarmed_plays() {
    std::vector<Workload> all;
    for (const ReleasedPreset& preset : released) {
        const CompiledEffect effect = load_released(preset.name);
        const auto prewarms = [](const Emitter& emitter) { return emitter.prewarm > 0; };
        if (std::ranges::any_of(effect.source().emitters, prewarms))
            all.push_back({std::string(preset.name), std::bind_front(play_repeatedly, effect)});
    }
    return all;
}

} // namespace motes::bench
