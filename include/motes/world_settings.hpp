#pragma once

#include <motes/budget.hpp>
#include <motes/conventions.hpp>
#include <motes/gpu.hpp>
#include <motes/jobs.hpp>
#include <motes/memory.hpp>
#include <motes/profiler.hpp>

#include <cstdint>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

namespace motes {

/// How a world is set up. The settings are fixed for the world's life.
struct WorldSettings {
    double step_rate = 60; ///< Steps a second, from 1 to 10,000.
    /// The longest frame that `World::advance` simulates, up to 60. The rest of a longer one is
    /// skipped.
    double max_frame_seconds = 0.25;
    /// The most particles that are live at once, and that are born in one step. Further births are
    /// dropped and counted.
    std::uint32_t max_particles = 16'000'000;
    std::uint64_t seed = 0; ///< Gives seeds to instances played without one.
    /// The instruction set: "best", or one of `simd_targets()`. All give the same results.
    std::string simd = "best";
    /// The host's job system, to share the work. Callbacks and sweepers stay on the thread that
    /// calls the world.
    Jobs jobs{};
    std::shared_ptr<Gpu> gpu{}; ///< For instances with `Backend::gpu`. See docs/how-to/gpu.md.

    /// The host's unit of length, from 0.001 to 10,000: 100 for centimetres. Every position and
    /// length that goes into the world or comes out of it is in this unit. Effects are always
    /// written in metres.
    float units_per_meter = 1;
    /// The host's axes. Every position, direction and rotation that goes into the world or comes
    /// out of it is in these. Effects are always written with y up.
    Axes axes = Axes::y_up;
    /// The colour space of draw lists. All other colours are sRGB.
    ColorSpace color_space = ColorSpace::srgb;
    /// The clip-space depths of the host's cameras, for culling by the near and far planes.
    DepthRange depth_range = DepthRange::any;

    Budget budget{}; ///< The budget of each effect that `World::set_budget` has not named.
    Allocator allocator{};
    Profiler profiler{};
};

/// The SIMD targets that this processor can run, from the best to "scalar".
[[nodiscard]] std::vector<std::string_view> simd_targets();

} // namespace motes
