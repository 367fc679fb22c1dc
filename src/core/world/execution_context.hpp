#pragma once

#include "core/conventions/converter.hpp"
#include "core/memory/array.hpp"
#include "core/program/interpreter.hpp"
#include "core/world/chunk_collision.hpp"
#include "core/world/external_forces.hpp"
#include "core/world/work_list.hpp"

#include <hwy/base.h>

#include <array>
#include <bit>
#include <cmath>
#include <cstdint>
#include <cstring>
#include <map>
#include <span>
#include <string>

namespace motes::detail {

/// What the workers are told of a step, or of a drawing. It does not change while they work.
struct StepContext : WorldInputs {
    std::array<float, input::span - input::view> view{}; ///< The camera's inputs.
    Converter conventions{};
    ExternalForces forces{};
    std::uint64_t frames = 0; ///< Counts the calls of `advance` and `step`.
    double frame_seconds = 0; ///< That the last frame simulated.
    Scene bodies{};
    const Sweeper* sweeper = nullptr;
    bool reports = false;     ///< Whether the host hears of its events.
    std::uint64_t steps = 0;  ///< The world's.
    std::uint64_t serial = 0; ///< Counts the spans that have been simulated.
    std::map<std::string, Callback, std::less<>,
             HeapAllocator<std::pair<const std::string, Callback>>>
        callbacks{};
    std::uint64_t births_left = 0; ///< That the world's limit allows in the rest of the step.
};

/// What a program is run for: an instance, and an emitter's inputs or those of its emission.
struct Sample {
    const InstanceState* instance = nullptr;
    std::uint32_t seed = 0;
    std::uint32_t key = 0;
    double time = 0; ///< In steps from the span's start.
    double progress = 0;
    std::array<double, 2> scrolled{};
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
    void begin(const Program& program, const InstanceState& instance, const EmitterState& emitter) {
        evaluate(program, {&instance, emitter.seed, 0, 0, 0, emitter.scrolled});
    }

    /// Does that for each `sample_at(i)`, of at most `chunk_size`. For a program that has no
    /// particles that is all, and its results are read with `amount`.
    template <class SampleAt>
    void evaluate(const Program& program, std::size_t count, SampleAt sample_at) {
        if (count == 1) return evaluate(program, sample_at(0));
        enter(program, sample_at(0));
        interpreter_.begin(program, count, [&](Operand scalar, float* lanes) {
            return with_reader(scalar,
                               [&](auto read) { return gather(count, sample_at, read, lanes); });
        });
    }

    void evaluate(const Program& program, const Sample& sample) {
        enter(program, sample);
        interpreter_.begin(program);
    }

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
    [[nodiscard]] std::span<const Impact> impacts() const { return collision_.impacts(); }

    /// What an emitter's particles meet, if they have this value of `swept_path::layers`.
    [[nodiscard]] Scene scene(const InstanceState& instance, const EmitterProgram& emitter,
                              float layers) const {
        return collision_.scene(instance, emitter, layers);
    }

    /// Blocks for a chunk of a dense work list.
    [[nodiscard]] float* const* scratch_blocks(std::size_t columns);

    /// The arrays of `Bank::birth`, which are `chunk_stride` apart.
    [[nodiscard]] float* birth_arrays() { return births_.data(); }

    [[nodiscard]] Interpreter& interpreter() { return interpreter_; }
    [[nodiscard]] const StepContext& step() const { return step_; }

private:
    /// Returns whether the lanes differ. Inlined whole, it makes only the part of a sample that it
    /// reads.
    HWY_FLATTEN static bool gather(std::size_t count, auto sample_at, auto read, float* lanes) {
        const auto first = std::bit_cast<std::uint32_t>(read(sample_at(0)));
        std::uint32_t differences = 0;
        for (std::size_t i = 0; i < count; ++i) {
            const auto bits = std::bit_cast<std::uint32_t>(read(sample_at(i)));
            lanes[i] = std::bit_cast<float>(bits);
            differences |= bits ^ first;
        }
        return differences != 0;
    }

    /// Gives `use` the function that reads a parameter or an input from a sample, and returns what
    /// that does. False for an input that is the whole world's.
    template <class Use>
    MOTES_INLINE bool with_reader(Operand scalar, Use use) const {
        using It = const Sample&;
        const std::size_t at = scalar.index;
        if (scalar.bank == Bank::parameter)
            return use([=](It it) { return it.instance->parameters[at]; });
        switch (at) {
        case input::span: return use([](It it) { return it.instance->span_steps(); });
        case input::part: return use([](It it) { return static_cast<float>(it.instance->part); });
        case input::time:
            return use([&](It it) { return it.instance->age_at(it.instance->span, step_); });
        case input::stopped_for: return use([](It it) { return it.instance->stopped_for(); });
        case input::detail: return use([&](It it) { return it.instance->detail * step_.detail; });
        case input::frame_seconds:
            return use([&](It it) {
                return static_cast<float>(it.instance->pace() * step_.frame_seconds);
            });
        case input::seed: return use([](It it) { return it.seed; });
        case input::scrolled:
        case input::scrolled + 1:
            return use(
                [=](It it) { return static_cast<float>(it.scrolled[at - input::scrolled]); });
        case input::key: return use([](It it) { return it.key; });
        case input::moment: return use([&](It it) { return it.instance->age_at(it.time, step_); });
        case input::progress: return use([](It it) { return static_cast<float>(it.progress); });
        case input::instance_seed:
            return use([](It it) { return static_cast<std::uint32_t>(it.instance->seed); });
        default:
            if (at >= input::previous_pose && at < input::wind)
                return use([=](It it) {
                    return it.instance->drawing.previous[at - input::previous_pose];
                });
            if (at >= input::tint)
                return at < input::wind && use([=](It it) { return modifier(*it.instance, at); });
            return at >= input::teleports &&
                   use([=](It it) { return it.instance->motion->inputs.word(at); });
        }
    }

    /// One of the inputs from `input::tint` to `input::handedness`.
    static float modifier(const InstanceState& instance, std::size_t input);

    void enter(const Program& program, const Sample& sample);
    void read_input(std::uint32_t index, const Sample& sample);
    void read_last_inputs(const Program& program, const Sample& sample);
    void gather_columns(const Program& program, const Chunk& chunk);
    std::span<const Broadcast> plan_broadcasts(const Chunk& chunk);
    void collide(const Operand* operands) override {
        collision_.run(operands, interpreter_.memory(), *chunk_);
    }

    Interpreter interpreter_;
    const StepContext& step_;
    std::array<float, input::count> inputs_{};
    std::array<Broadcast, chunk_size + chunk_blocks> broadcasts_{};
    alignas(64) std::array<float, birth::count * chunk_stride> births_{};
    std::span<const Segment> evaluated_; ///< By `run`. Each has a lane in the interpreter.
    std::array<BlockPart, chunk_size> parts_{};
    AlignedFloats gathered_;
    AlignedFloats scratch_;
    std::array<float*, chunk_blocks> scratch_blocks_{};
    const Chunk* chunk_ = nullptr; ///< That is being run.
    ChunkCollision collision_;
};

} // namespace motes::detail
