#pragma once

#include "commands.hpp"

#include <motes/world.hpp>

#include <cstdint>
#include <span>
#include <vector>

namespace motes::cli {

/// A world that is driven as a game would drive it, frame by frame.
class Simulation {
public:
    /// Plays the command's instances. The effect must accept the command's parameters.
    Simulation(World world, CompiledEffect effect, const SimulateCommand& command);

    /// Runs frames until `time`, and cuts short the one that would pass it. The counts are then
    /// exact.
    void run_to(double time);

    /// Runs the next of those frames.
    void run_frame_toward(double time);

    /// Those of the instance that has most.
    [[nodiscard]] std::vector<Error> fallbacks() const;

    /// Whether any emitter is on the GPU.
    [[nodiscard]] bool uses_gpu() const;

    [[nodiscard]] double time() const { return time_; }
    [[nodiscard]] const World& world() const { return world_; }
    [[nodiscard]] const CompiledEffect& effect() const { return effect_; }
    [[nodiscard]] std::span<const Instance> instances() const { return instances_; }

private:
    void advance_to(double time);

    World world_;
    CompiledEffect effect_;
    std::string name_;
    std::vector<Instance> instances_;
    double fps_;
    Vec3 velocity_;
    std::uint64_t whole_frames_ = 0;
    double time_ = 0;
    bool has_warned_ = false;
};

} // namespace motes::cli
