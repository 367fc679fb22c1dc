#pragma once

#include "collide/collision.hpp"
#include "program/interpreter.hpp"
#include "world/work_list.hpp"

#include <array>
#include <bit>
#include <cmath>
#include <cstdint>
#include <cstring>
#include <map>
#include <span>
#include <string>
#include <vector>

namespace motes::detail {

/// What the workers are told of a step, or of a drawing. It does not change while they work.
struct StepContext : WorldInputs {
    std::array<float, input::span - input::view> view{}; ///< The camera's inputs.
    Scene bodies{};
    const Sweeper* sweeper = nullptr;
    bool reports = false;     ///< Whether the host hears of its events.
    std::uint64_t steps = 0;  ///< The world's.
    std::uint64_t serial = 0; ///< Counts the spans that have been simulated.
    std::map<std::string, Callback, std::less<>> callbacks{};
    std::uint64_t births_left = 0; ///< That the world's limit allows in the rest of the step.
};

/// What a program of the emission or of the colliders is asked about.
struct Sample {
    std::uint32_t seed = 0;
    std::uint32_t key = 0;
    double time = 0; ///< In steps from the span's start.
    double progress = 0;
};

[[nodiscard]] inline float finite_or_zero(float value) {
    return std::isfinite(value) ? value : 0;
}

/// The interpreter, with the banks that the world fills in for it. One thread uses it at a time.
class ExecutionContext final : CollisionHandler {
public:
    ExecutionContext(const Kernels& kernels, const StepContext& step);

    /// Runs a program of the particles.
    void run(const Program& program, const Chunk& chunk, Stores stores = Stores::cached);

    /// Computes only what is the same for all of an emitter's particles.
    void begin(const Program& program, const InstanceState& instance, const EmitterState& emitter);

    /// Runs a program that has no particles, for at most `chunk_size` instances, each with its
    /// `sample_of(instance)`. Its results are read with `amount`.
    template <class SampleOf>
    void evaluate(const Program& program, std::span<const InstanceState* const> instances,
                  SampleOf sample_of) {
        enter(program, *instances[0], sample_of(*instances[0]));
        interpreter_.begin(program, instances.size(), [&](Operand scalar, float* lanes) {
            const auto each = [&](auto read) {
                return gather(instances.size(), lanes, [&](std::size_t i) {
                    return read(*instances[i], sample_of(*instances[i]));
                });
            };
            switch (scalar.bank == Bank::input ? scalar.index : 0) {
            case input::seed: return each([](auto&, const Sample& it) { return it.seed; });
            case input::key: return each([](auto&, const Sample& it) { return it.key; });
            case input::moment:
                return each([&](auto& instance, const Sample& it) {
                    return instance.age_at(it.time, step_);
                });
            case input::progress:
                return each(
                    [](auto&, const Sample& it) { return static_cast<float>(it.progress); });
            default:
                return gather_of_instances(scalar, instances.size(), lanes,
                                           [&](std::size_t i) { return instances[i]; });
            }
        });
    }

    /// The same for one instance.
    void evaluate(const Program& program, const InstanceState& instance, const Sample& sample);

    /// A result of `evaluate` for a sample; 0 if it is not finite.
    [[nodiscard]] float amount(std::size_t result = 0, std::size_t sample = 0) const {
        return finite_or_zero(amounts(result)[sample]);
    }

    /// For all the samples, finite or not.
    [[nodiscard]] Values amounts(std::size_t result) const {
        return interpreter_.instance_result(result);
    }

    /// A result of `run`, by the chunk's rows.
    [[nodiscard]] Values result(std::size_t index) const { return interpreter_.result(index); }

    /// The arrays of the first results, which all vary.
    template <std::size_t count>
    [[nodiscard]] std::array<const float*, count> result_arrays() const {
        std::array<const float*, count> arrays{};
        for (std::size_t i = 0; i < count; ++i) arrays[i] = result(i).data;
        return arrays;
    }

    /// Of the last chunk that collided, with its rows as their indices.
    [[nodiscard]] std::span<const Impact> impacts() const { return impacts_; }

    /// What an instance's particles meet, if they have this value of `swept_path::layers`.
    [[nodiscard]] Scene scene(const InstanceState& instance, float layers) const;

    /// Blocks for a chunk of a dense work list.
    [[nodiscard]] float* const* scratch_blocks(std::size_t columns);

    /// The arrays of `Bank::birth`, which are `chunk_stride` apart.
    [[nodiscard]] float* birth_arrays();

    [[nodiscard]] Interpreter& interpreter() { return interpreter_; }
    [[nodiscard]] const StepContext& step() const { return step_; }

private:
    template <class Read>
    static bool gather(std::size_t count, float* lanes, Read read) {
        const auto first = std::bit_cast<std::uint32_t>(read(0));
        std::uint32_t differences = 0;
        for (std::size_t i = 0; i < count; ++i) {
            const auto bits = std::bit_cast<std::uint32_t>(read(i));
            lanes[i] = std::bit_cast<float>(bits);
            differences |= bits ^ first;
        }
        return differences != 0;
    }

    template <class InstanceAt>
    bool gather_of_instances(Operand scalar, std::size_t count, float* lanes,
                             InstanceAt instance_at) const {
        const auto each = [&](auto read) {
            return gather(count, lanes, [&](std::size_t i) { return read(*instance_at(i)); });
        };
        if (scalar.bank == Bank::parameter)
            return each([&](const InstanceState& it) { return it.parameters[scalar.index]; });
        if (scalar.index < input::span) return false;
        switch (scalar.index) {
        case input::span: return each([](const InstanceState& it) { return it.span_steps(); });
        case input::part:
            return each([](const InstanceState& it) { return static_cast<float>(it.part); });
        case input::time:
            return each([&](const InstanceState& it) { return it.age_at(it.span, step_); });
        case input::stopped_for:
            return each([](const InstanceState& it) { return it.stopped_for(); });
        case input::detail:
            return each([&](const InstanceState& it) { return it.detail * step_.detail; });
        default:
            return each(
                [at = (scalar.index - input::teleports) * sizeof(float)](const InstanceState& it) {
                    std::uint32_t bits = 0;
                    std::memcpy(&bits, reinterpret_cast<const std::byte*>(&it.motion->inputs) + at,
                                sizeof bits);
                    return bits;
                });
        }
    }

    void enter(const Program& program, const InstanceState& instance, const EmitterState& emitter);
    void enter(const Program& program, const InstanceState& instance, const Sample& sample);
    std::span<const Broadcast> plan_broadcasts(const Chunk& chunk);
    void collide(const Operand* operands) override;
    void sweep(const Operand* operands, const InstanceState& instance, std::size_t first);

    Interpreter interpreter_;
    const StepContext& step_;
    std::array<float, input::count> inputs_{};
    std::array<Broadcast, chunk_size + chunk_blocks> broadcasts_{};
    AlignedFloats births_;
    AlignedFloats scratch_;
    std::array<float*, chunk_blocks> scratch_blocks_{};
    const Chunk* chunk_ = nullptr; ///< That is being run.
    SweptPaths paths_;
    Collision collision_;
    std::vector<Impact> impacts_;
};

} // namespace motes::detail
