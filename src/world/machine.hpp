#pragma once

#include "compile/effect_program.hpp"
#include "geometry/pose.hpp"
#include "program/interpreter.hpp"

#include <motes/math.hpp>

#include <array>
#include <bit>
#include <cstdint>
#include <span>

namespace motes::detail {

struct InstanceState;
struct Schedule;
class Store;

/// A stretch of an instance's time that starts at its last step.
struct Span {
    double steps = 0;
    Transform end_pose{};
};

/// The interpreter, with the banks that the world fills in for it.
class Machine {
public:
    /// While it lives, runs over a short store fetch the same rows of the one whose turn is next,
    /// which may be null. A long store fetches its own.
    class Succession {
    public:
        Succession(Machine& machine, const Store& store, const Store* next);
        Succession(const Succession&) = delete;
        Succession& operator=(const Succession&) = delete;
        ~Succession() { machine_.leader_ = nullptr; }

    private:
        Machine& machine_;
    };

    Machine(const Kernels& kernels, double step_rate, Surroundings& surroundings);

    /// Makes room for the effect's programs. False if there is no memory.
    [[nodiscard]] bool prepare(const EffectProgram& effect);

    /// Turns to an instance. Until the next call, programs run over this span of it.
    void enter(const InstanceState& instance, const Span& span);

    /// Turns to one of the instance's emitters.
    void set_seed(std::uint32_t seed) { inputs_[input::seed] = std::bit_cast<float>(seed); }
    [[nodiscard]] std::uint32_t seed() const {
        return std::bit_cast<std::uint32_t>(inputs_[input::seed]);
    }

    /// For the emitter's births.
    void set_flow_switches(std::uint32_t count) {
        inputs_[input::flow_switches] = std::bit_cast<float>(count);
    }

    /// For drawing the emitter.
    void set_scrolled(const std::array<double, 2>& scrolled) {
        inputs_[input::scrolled] = static_cast<float>(scrolled[0]);
        inputs_[input::scrolled + 1] = static_cast<float>(scrolled[1]);
    }

    /// The world's level of detail, which multiplies each instance's.
    void set_detail(float detail) { detail_ = detail; }
    [[nodiscard]] float detail() const { return detail_; }

    /// The inputs from `input::view` on, for drawing.
    void set_view(std::span<const float, input::count - input::view> view);

    /// Runs a program of the emission, at a time in steps from the span's start. Its results are
    /// read with `amount`.
    void evaluate(const Program& program, std::uint32_t key, double time = 0, double progress = 0);

    /// A result of `evaluate`; 0 if it is not finite.
    [[nodiscard]] float amount(std::size_t result = 0) const;

    /// Takes up a program of the particles.
    void begin(const Program& program);

    /// Runs it over at most a chunk of rows, and fetches the chunk at `next_row` meanwhile.
    void run(const Store& store, std::size_t row, std::size_t count, std::size_t next_row,
             Stores stores = Stores::cached);

    /// What a program of the particles would find, if it ran from that row.
    [[nodiscard]] const Memory& memory_at(const Store& store, std::size_t row);

    /// The arrays of `Bank::birth`, each `Interpreter::chunk_stride` long.
    [[nodiscard]] float* birth_array(std::size_t operand = 0) const {
        return births_.data() + operand * Interpreter::chunk_stride;
    }

    [[nodiscard]] Interpreter& interpreter() { return interpreter_; }
    [[nodiscard]] double step_rate() const { return step_rate_; }
    [[nodiscard]] std::int64_t first_step() const { return first_step_; }
    [[nodiscard]] double span() const { return span_; }
    [[nodiscard]] double distance() const { return distance_; }  ///< That the instance moves in it.
    [[nodiscard]] const PoseRate& rate() const { return rate_; } ///< The instance's.
    [[nodiscard]] Vec3 velocity() const { return rate_.velocity; }

    /// The instance's pose at a time in steps from the span's start.
    [[nodiscard]] Transform pose_at(double time) const;

    /// The share of an emitter's duration that has gone by at such a time.
    [[nodiscard]] float progress_at(const Schedule& schedule, double time) const;

private:
    [[nodiscard]] Upcoming upcoming(const Store& store, std::size_t row, std::size_t count,
                                    std::size_t next_row) const;
    void set_time(double steps);
    void set_vector(std::size_t first, Vec3 value);
    void set_pose(std::size_t first, const Transform& pose);
    [[nodiscard]] Transform pose(std::size_t first) const;

    Interpreter interpreter_;
    Surroundings& surroundings_;
    AlignedFloats births_;
    std::array<float, input::count> inputs_{};
    const Store* leader_ = nullptr; ///< With `follower_`, of the living `Succession`.
    const Store* follower_ = nullptr;
    double step_rate_;
    std::int64_t first_step_ = 0;
    double span_ = 0;
    double distance_ = 0;
    PoseRate rate_;
    float detail_ = 1;
};

} // namespace motes::detail
